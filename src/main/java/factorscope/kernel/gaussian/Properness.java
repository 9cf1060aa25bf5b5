package factorscope.kernel.gaussian;

import factorscope.graph.FactorGraph;
import factorscope.graph.order.Elimination;
import factorscope.graph.order.EliminationTree;
import factorscope.model.ModelError;
import factorscope.model.Potential;
import factorscope.model.Template;

/**
 * Refuses a model in which a real variable has no distribution, which an iteration may not notice.
 */
public final class Properness {
  private static final int MOST_VARIABLES = 20_000;
  private static final int MOST_IN_CLIQUE = 200;

  private Properness() {}

  public static void check(FactorGraph graph) {
    boolean quadratic = graph.factors.has(Potential.Form.QUADRATIC);
    boolean threshold = graph.factors.has(Potential.Form.INTERVAL);
    int reals = 0;
    boolean allDefined = true;
    for (int variable = 0; variable < graph.states.length; variable++) {
      if (graph.states[variable] == 0 && graph.isFree(variable)) {
        if (graph.degree(variable) == 0) {
          throw improper(graph, variable);
        }
        allDefined &= graph.model.definitions()[variable] >= 0;
        reals++;
      }
    }
    // A threshold can make a slope or an upward curve proper; then the run itself has to tell.
    if ((allDefined && !quadratic) || (quadratic && threshold) || reals > MOST_VARIABLES) {
      return;
    }
    EliminationTree tree = Elimination.ofReals(graph, MOST_IN_CLIQUE);
    if (tree != null) {
      LinearGaussian.solve(graph, tree);
    }
  }

  /**
   * The same for a graph that may hold any factor. Where one is not linear, only a run can tell.
   */
  public static void checkWhereLinear(FactorGraph graph) {
    boolean isLinear = true;
    for (Template template : graph.factors.continuousTemplates()) {
      isLinear &=
          switch (template.shape().form()) {
            case TABLE, JOINT_NORMAL, GAMMA, DIRICHLET -> true;
            case NORMAL ->
                Potential.sumOf(template.shape()).degree() <= 1
                    && ((Potential.Normal) template.shape()).precision().isConstant();
            case QUADRATIC -> ((Potential.Quadratic) template.shape()).exponent().degree() <= 2;
            case CHANCE, POISSON, EQUATION, INTERVAL, MIXTURE, GENERAL -> false;
          };
    }
    for (int variable = 0; variable < graph.states.length && !graph.hasOnlyTables; variable++) {
      if (graph.states[variable] == 0 && graph.isFree(variable) && graph.degree(variable) == 0) {
        throw improper(graph, variable);
      }
      isLinear &=
          graph.states[variable] > 0
              || !graph.isFree(variable)
              || graph.variables.domain(variable).isReal();
    }
    if (isLinear) {
      check(graph);
    }
  }

  public static ModelError improper(FactorGraph graph, int variable) {
    if (isDirected(graph) && graph.variables.domain(variable).isReal()) {
      return tooWide(graph, variable);
    }
    String name = graph.variables.name(variable);
    String prior =
        graph.variables.domain(variable).isPositive()
            ? " ~ Gamma(shape=1, rate=1)"
            : " ~ Normal(0, sd=10)";
    return new ModelError(
        graph.variables.origin(variable).span(),
        ModelError.quote(name)
            + " has no proper distribution: its factors do not fall off in every direction. "
            + (graph.model.definitions()[variable] >= 0
                ? "Give it a narrower prior, or weaken the factor that grows."
                : "Give it a prior, such as " + ModelError.quote(name + prior) + "."));
  }

  /** Such a model is proper as it is written, so only the range of a double can have failed it. */
  private static boolean isDirected(FactorGraph graph) {
    boolean directed = true;
    for (int variable = 0; variable < graph.states.length; variable++) {
      directed &=
          graph.states[variable] > 0
              || !graph.isFree(variable)
              || graph.model.definitions()[variable] >= 0;
    }
    for (int factor = 0; factor < graph.factors.count(); factor++) {
      for (Potential branch : Potential.branchesOf(graph.factors.shape(factor))) {
        directed &= !(branch instanceof Potential.Quadratic);
      }
    }
    return directed;
  }

  private static ModelError tooWide(FactorGraph graph, int variable) {
    return new ModelError(
        graph.variables.origin(variable).span(),
        "The variance of "
            + graph.variables.quoted(variable)
            + ", or of a variable joined to it, goes past the limit of 1e200. Shorten the chain, lower its gain, or observe something along it.");
  }

  public static ModelError unreachable(FactorGraph graph, int variable) {
    if (isDirected(graph)) {
      return tooWide(graph, variable);
    }
    return new ModelError(
        graph.variables.origin(variable).span(),
        "No message ever tells "
            + graph.variables.quoted(variable)
            + " anything, since each waits for another. Give it a prior with `~`.");
  }
}
