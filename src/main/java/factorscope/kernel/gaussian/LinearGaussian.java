package factorscope.kernel.gaussian;

import factorscope.graph.FactorGraph;
import factorscope.graph.order.EliminationTree;
import factorscope.math.collections.Buckets;
import factorscope.model.Factors;
import factorscope.model.ModelError;
import factorscope.model.Potential;
import factorscope.model.Table;
import factorscope.model.Template;
import factorscope.term.Monomial;
import factorscope.term.Polynomial;
import java.util.List;

/** Feeds all of a graph's factors on real variables to a {@link GaussianElimination}. */
public final class LinearGaussian {
  private LinearGaussian() {}

  /**
   * Refuses an improper model. Factors that are not linear-Gaussian get stand-ins that hold the
   * same directions in place, so with them only that refusal means anything.
   */
  public static GaussianElimination solve(FactorGraph graph, EliminationTree tree) {
    GaussianElimination system = new GaussianElimination(tree);
    solve(graph, system, null);
    return system;
  }

  /** Solves in the same way, and keeps a record. */
  public static GaussianPasses watch(FactorGraph graph, EliminationTree tree) {
    GaussianElimination system = new GaussianElimination(tree);
    GaussianPasses passes = new GaussianPasses(system);
    solve(graph, system, passes);
    passes.finish();
    return passes;
  }

  private static void solve(FactorGraph graph, GaussianElimination system, GaussianPasses passes) {
    EliminationTree tree = system.tree;
    int[] positionOf = new int[graph.states.length];
    tree.recordPositions(positionOf);
    boolean[] isReal = new boolean[positionOf.length];
    for (int variable : tree.variables()) {
      isReal[variable] = true;
    }
    int[] leads = new int[graph.factors.count()];
    for (int factor = 0; factor < leads.length; factor++) {
      leads[factor] = -1;
      for (int edge = graph.firstEdge[factor]; edge < graph.firstEdge[factor + 1]; edge++) {
        int variable = graph.edgeVariable[edge];
        if (isReal[variable] && (leads[factor] < 0 || positionOf[variable] < leads[factor])) {
          leads[factor] = positionOf[variable];
        }
      }
    }
    system.clear(passes);
    for (int factor : Buckets.of(leads, tree.size()).items()) {
      if (passes != null) {
        passes.enter(factor);
      }
      List<Potential.Normal> normals = Potential.normalsOf(graph.factors.shape(factor));
      for (int i = 0; i < normals.size(); i++) {
        addNormal(system, normals.get(i), graph.factors, factor, positionOf);
      }
      if (normals.isEmpty() && !add(system, graph.factors.potential(factor), positionOf)) {
        throw new ModelError(
            graph.factors.span(factor),
            graph.quote(factor)
                + " repeats or contradicts what the other equations already fix. Remove it, or give it some noise with `Normal`.");
      }
    }
    int improper = system.solve();
    if (improper >= 0) {
      throw Properness.improper(graph, tree.variables()[improper]);
    }
  }

  /** Takes a density of a factor's shape, so that no row's potential has to be made. */
  private static void addNormal(
      GaussianElimination system,
      Potential.Normal shape,
      Factors factors,
      int factor,
      int[] positionOf) {
    double constant = shape.residual().constant();
    for (Polynomial.Summand term = shape.residual().terms(); term != null; term = term.next()) {
      double coefficient = factors.coefficient(term, factor);
      Monomial part = term.monomial();
      constant += Template.columnOf(part.variable()) < 0 ? 0 : coefficient;
      for (; part != null && Template.columnOf(part.variable()) < 0; part = part.rest()) {
        system.put(positionOf[factors.variableFor(part.variable(), factor)], coefficient);
      }
    }
    system.addRow(constant, factors.fillIn(shape.precision(), factor).scale());
  }

  /** False for an equation that only repeats or contradicts earlier ones. */
  public static boolean add(GaussianElimination system, Potential potential, int[] positionOf) {
    return potential.accept(new Rows(system, positionOf));
  }

  private record Rows(GaussianElimination system, int[] positionOf)
      implements Potential.Visitor<Boolean> {
    @Override
    public Boolean normal(Potential.Normal normal) {
      return addRow(normal.residual(), normal.precision().scale());
    }

    @Override
    public Boolean jointNormal(Potential.JointNormal joint) {
      for (int i = 0; i < joint.conditionals().size(); i++) {
        normal(joint.conditionals().get(i));
      }
      return true;
    }

    @Override
    public Boolean equation(Potential.Equation equation) {
      return addRow(equation.residual(), Double.POSITIVE_INFINITY);
    }

    @Override
    public Boolean quadratic(Potential.Quadratic quadratic) {
      for (Polynomial.Summand term = quadratic.exponent().terms();
          term != null;
          term = term.next()) {
        Monomial second = term.monomial().rest();
        system.addTerm(
            positionOf[term.monomial().variable()],
            second == null ? -1 : positionOf[second.variable()],
            term.coefficient());
      }
      return true;
    }

    @Override
    public Boolean interval(Potential.Interval interval) {
      return !interval.isBounded() || addRow(interval.expression(), 1);
    }

    @Override
    public Boolean mixture(Potential.Mixture mixture) {
      for (Potential branch : mixture.branches()) {
        if (branch instanceof Potential.Equation equation) {
          addRow(equation.residual(), 1);
        } else {
          branch.accept(this);
        }
      }
      return true;
    }

    @Override
    public Boolean general(Potential.General general) {
      throw new IllegalArgumentException("A general factor has no Gaussian stand-in.");
    }

    // The rest hold no real variable.

    @Override
    public Boolean table(Table table) {
      return true;
    }

    @Override
    public Boolean gamma(Potential.GammaDensity gamma) {
      return true;
    }

    @Override
    public Boolean dirichlet(Potential.Dirichlet dirichlet) {
      return true;
    }

    @Override
    public Boolean chance(Potential.Chance chance) {
      return true;
    }

    @Override
    public Boolean poisson(Potential.Poisson poisson) {
      return true;
    }

    private boolean addRow(Polynomial residual, double precision) {
      for (Polynomial.Summand term = residual.terms(); term != null; term = term.next()) {
        for (Monomial part = term.monomial(); part != null; part = part.rest()) {
          system.put(positionOf[part.variable()], term.coefficient());
        }
      }
      return system.addRow(residual.constant(), precision);
    }
  }
}
