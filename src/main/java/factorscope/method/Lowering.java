package factorscope.method;

import factorscope.graph.FactorGraph;
import factorscope.graph.lower.Conditioning;
import factorscope.graph.order.Elimination;
import factorscope.kernel.cutset.Cases;
import factorscope.kernel.cutset.Cutset;
import factorscope.model.MethodInfo.Trait;
import factorscope.model.Model;
import factorscope.model.ModelError;
import factorscope.model.Potential;
import factorscope.model.Settings;
import factorscope.model.Span;
import factorscope.model.Template;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes the graph that a method runs on, choosing the method where the model names none. */
public record Lowering(FactorGraph graph, Method method) {

  /**
   * The largest clique, in entries, for which exact inference is the default on a graph with loops.
   */
  private static final int EASY_CLIQUE = 1 << 20;

  /**
   * Past this many variables, finding out whether exact inference is easy takes too long itself.
   */
  private static final int EASY_VARIABLES = 5_000;

  public static Lowering of(Model model) {
    FactorGraph conditioned = Conditioning.apply(model);
    Settings settings = model.settings();
    Method asked =
        settings.method() != null
            ? Methods.named(settings.method())
            : model.proposals().count() > 0 ? Methods.IMPORTANCE : null;
    boolean hinted =
        !model.starts().isEmpty() || !settings.groups().isEmpty() || !settings.ties().isEmpty();
    boolean isOpen = asked == null && !hinted;
    Method first = asked != null ? asked : hinted ? Methods.MEAN_FIELD : Methods.BP;
    // EP has a rule for an NA in a mixture, so one is not summed out just to make BP the default.
    FactorGraph graph = (isOpen ? Methods.EP : first).lower(conditioned);
    boolean takesAnyRule = asked != null || hasGeneralFactor(conditioned);
    Obstacle obstacle = Obstacle.in(graph, first, !takesAnyRule);
    if (obstacle == null) {
      // Messages would add up a singular vector's huge precisions, and lose digits.
      return new Lowering(
          graph,
          isOpen && (graph.hasLoop() || graph.hasSingularVector()) && isEasy(graph)
              ? Methods.EXACT
              : first);
    }
    String statement = graph.quote(obstacle.factor());
    Span place = graph.factors.span(obstacle.factor());
    if (obstacle.universal()) {
      throw new ModelError(
          place, "No method can run " + statement + ": " + obstacle.reason() + ".");
    }
    Lowering other = fallback(conditioned, asked);
    if (other != null && asked == null) {
      return isOpen ? other.orByCases(conditioned) : other;
    }
    String cannot = obstacle.stopping(first, statement);
    if (other != null) {
      String word = other.method.word();
      throw new ModelError(place, cannot + " Use `infer " + word + "`.", word);
    }
    throw new ModelError(
        place,
        "No method can run all of this model. "
            + cannot
            + otherObstacles(conditioned, obstacle.factor()));
  }

  /**
   * The first method but one that can run a graph, or null. Closed forms come first. Where they
   * fail on a general factor, numerical rules come before sampling; where they fail on anything
   * else, after it. With no evidence, draws from the prior beat an approximation; with much, they
   * need a chain.
   */
  private static Lowering fallback(FactorGraph conditioned, Method excluded) {
    List<Method> order = new ArrayList<>(List.of(Methods.BP, Methods.EP, Methods.MEAN_FIELD));
    int closed = order.size();
    if (!hasGeneralFactor(conditioned)) {
      order.addAll(List.of(Methods.IMPORTANCE, Methods.HMC));
    }
    Set<Method> rest = new LinkedHashSet<>(Methods.with(Trait.FALLBACK));
    boolean isPrior = hasNoEvidence(conditioned);
    rest.removeIf(method -> isPrior || method.has(Trait.SAMPLES));
    rest.addAll(List.of(Methods.IMPORTANCE, Methods.HMC));
    order.addAll(rest);
    Map<Method, FactorGraph> graphs = new HashMap<>();
    Lowering unsuited = null;
    for (int i = 0; i < order.size(); i++) {
      Method method = order.get(i);
      if (!method.equals(excluded) && !method.has(Trait.MAXIMISES)) {
        FactorGraph graph = graphs.computeIfAbsent(method, key -> key.lower(conditioned));
        if (Obstacle.in(graph, method, i < closed) == null) {
          if (method.suits(graph)) {
            return new Lowering(graph, method);
          }
          unsuited = new Lowering(graph, method);
        }
      }
    }
    return unsuited;
  }

  private static boolean hasNoEvidence(FactorGraph graph) {
    for (int factor = 0; factor < graph.factors.count(); factor++) {
      int[] members = graph.factors.members(factor);
      if (graph.arity(factor) > 0
          && graph.child(factor) < 0
          && (members == null || !graph.isFree(members[0]))) {
        return false;
      }
    }
    return true;
  }

  /** A comparison that a variable stands for counts as one, since it has no density. */
  private static boolean hasGeneralFactor(FactorGraph graph) {
    for (Template template : graph.factors.continuousTemplates()) {
      for (Potential branch : Potential.branchesOf(template.shape())) {
        if (branch.form() == Potential.Form.GENERAL
            || (branch.form() == Potential.Form.INTERVAL
                && template.shape().form() == Potential.Form.MIXTURE)) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * Exact inference instead, if a few discrete unknowns choose among conjugate parts. Messages keep
   * a model in which each of those chooses for one factor, or there is no loop.
   */
  private Lowering orByCases(FactorGraph conditioned) {
    if (!Cases.areFew(conditioned)
        || (method.has(Trait.SENDS_MESSAGES) && !(graph.hasLoop() && hasSharedChooser()))) {
      return this;
    }
    FactorGraph exact = Methods.EXACT.lower(conditioned);
    return Cases.areQuick(exact) ? new Lowering(exact, Methods.EXACT) : this;
  }

  private boolean hasSharedChooser() {
    for (int chooser : Cutset.choosersOf(graph)) {
      int mixtures = 0;
      for (int edge : graph.edgesOf.slice(chooser)) {
        mixtures +=
            graph.factors.shape(graph.edgeFactor[edge]).form() == Potential.Form.MIXTURE ? 1 : 0;
      }
      if (mixtures > 1) {
        return true;
      }
    }
    return false;
  }

  /** What stops one method of each approximate kind, where that is another factor. */
  private static String otherObstacles(FactorGraph conditioned, int known) {
    String sentences = "";
    for (Method method : List.of(Methods.EP, Methods.MEAN_FIELD, Methods.HMC)) {
      FactorGraph graph = method.lower(conditioned);
      Obstacle obstacle = Obstacle.in(graph, method, false);
      if (obstacle.factor() != known) {
        sentences +=
            " " + obstacle.stopping(method, "line " + graph.factors.span(obstacle.factor()).line());
      }
    }
    return sentences;
  }

  /** Why a method cannot run a graph that holds the evidence, as a sentence; null if it can. */
  public static String objection(FactorGraph conditioned, Method method) {
    FactorGraph graph = method.lower(conditioned);
    Obstacle obstacle = Obstacle.in(graph, method, false);
    return obstacle == null ? null : obstacle.stopping(method, graph.quote(obstacle.factor()));
  }

  /** Another method that can run the graph, as users spell it, or null. */
  public static String alternativeTo(Method method, FactorGraph conditioned) {
    Lowering other = fallback(conditioned, method);
    return other == null ? null : other.method.word();
  }

  /** Whether exact inference would be quick, if it has rules for the graph. */
  public static boolean isEasy(FactorGraph graph) {
    return graph.variables.count() <= EASY_VARIABLES
        && Elimination.ofDiscrete(graph, EASY_CLIQUE) != null
        && Elimination.ofReals(graph, 200) != null;
  }

  /**
   * The same in a few words, for a menu. A small graph is also tried for size under exact
   * inference.
   */
  public static String briefObjection(FactorGraph conditioned, Method method) {
    if (method.has(Trait.POINTS) && conditioned.model.settings().points().isEmpty()) {
      return "needs `point(…)` on the `infer` line";
    }
    FactorGraph graph = method.lower(conditioned);
    Obstacle obstacle = Obstacle.in(graph, method, false);
    if (obstacle != null) {
      return "line " + graph.factors.span(obstacle.factor()).line() + ": " + obstacle.reason();
    }
    return method.has(Trait.EXACT)
            && graph.variables.count() <= EASY_VARIABLES
            && Elimination.ofDiscreteWithinLimits(graph) == null
        ? "the graph is too densely looped"
        : null;
  }
}
