package factorscope.graph;

import factorscope.model.Factors;
import factorscope.model.Potential;
import factorscope.model.Table;
import factorscope.model.Template;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Puts other potentials in a graph, and keeps its edges. */
public final class Rewriting {
  private Rewriting() {}

  /**
   * A factor whose replacement is null stays as it is. A replacement that is a table of one entry
   * has no edges.
   */
  public static Factors factorsOf(FactorGraph graph, IntFunction<Potential> replacement) {
    Factors factors = new Factors();
    for (int factor = 0; factor < graph.factors.count(); factor++) {
      Potential potential = replacement.apply(factor);
      if (potential == null) {
        factors.keep(graph.factors, factor);
      } else {
        int first = graph.firstEdge[factor];
        int end =
            potential instanceof Table table && table.sizes.length == 0
                ? first
                : graph.firstEdge[factor + 1];
        factors.add(
            potential,
            Arrays.copyOfRange(graph.edgeVariable, first, end),
            graph.factors.child(factor),
            graph.factors.origin(factor));
      }
    }
    return factors;
  }

  public static FactorGraph of(FactorGraph graph, IntFunction<Potential> replacement) {
    return new FactorGraph(
        graph.model, factorsOf(graph, replacement), graph.known, graph.derived, graph.gaps);
  }

  /**
   * The same for a rewriting that asks nothing of a row's numbers or discrete variables, and keeps
   * its continuous ones. Rows with the same ones stay rows.
   */
  public static FactorGraph ofShapes(
      FactorGraph graph, Predicate<Template> wanted, UnaryOperator<Potential> rewrite) {
    Factors from = graph.factors;
    Factors factors = new Factors();
    factors.reserveLike(from);
    for (int factor = 0; factor < from.count(); factor++) {
      Template template = from.template(factor);
      if (from.repeatsContinuous(factor) || !wanted.test(template)) {
        factors.keep(from, factor);
      } else if (!template.hasSlots()) {
        factors.keepAs(
            from,
            factor,
            new Template(
                template.origin(), rewrite.apply(template.shape()), template.numbers(), false));
      } else {
        factors.add(
            rewrite.apply(from.potential(factor)),
            Arrays.copyOfRange(
                graph.edgeVariable, graph.firstEdge[factor], graph.firstEdge[factor + 1]),
            from.child(factor),
            from.origin(factor));
      }
    }
    return new FactorGraph(graph.model, factors, graph.known, graph.derived, graph.gaps);
  }

  /** Rewrites a mixture's branches, or else the potential itself. */
  public static Potential ofBranches(Potential potential, UnaryOperator<Potential> rewrite) {
    List<Potential> branches = new ArrayList<>(Potential.branchesOf(potential));
    branches.replaceAll(rewrite);
    return potential instanceof Potential.Mixture mixture
        ? new Potential.Mixture(mixture.sizes(), branches)
        : branches.get(0);
  }
}
