package factorscope.method.meanfield.rules;

import factorscope.graph.FactorGraph;
import factorscope.graph.Power;
import factorscope.graph.Squares;
import factorscope.method.meanfield.approximation.Approximation;
import factorscope.model.Potential;
import factorscope.model.Table;
import factorscope.term.Monomial;
import factorscope.term.Polynomial;
import java.util.ArrayList;
import java.util.List;

/**
 * The factors, sorted once by what they give the rules, so that no update reads a potential. A form
 * that {@code ConjugacyCheck} passes has its place here.
 */
final class SortedFactors implements Potential.Visitor<Void> {
  /**
   * A Gamma density of {@code value}, a multiple of one variable, with a rate that is another.
   * Either may be -1.
   */
  record GammaFactor(
      int factor, double shape, int value, double valueScale, int rate, double rateScale) {}

  /** One term of a quadratic exponent. */
  record QuadraticTerm(int factor, double coefficient, Monomial monomial) {}

  /** The Normal densities, in mixtures or not. */
  final Squares[] squares;

  /** The counts and the draws with unknown probabilities, in mixtures or not. */
  final List<Power> powers;

  /** For each factor, the one whose powers stand for its own. */
  final int[] examples;

  final List<GammaFactor> gammas = new ArrayList<>();
  final List<QuadraticTerm> quadratics = new ArrayList<>();

  /** Those with an unknown precision matrix, which are the last of the squares. */
  final MatrixSquares matrices;

  /** The sum of the constants of the quadratic exponents. */
  double constant;

  /** For each mixture, the numbers of states of the variables that choose its branch. Else null. */
  final int[][] choosers;

  /** How many edges the scalar Normal factors have. */
  int normalEdges;

  private final FactorGraph graph;
  private int factor;

  SortedFactors(FactorGraph graph, Approximation q) {
    this.graph = graph;
    List<Squares> all = Squares.gatherByComponent(graph);
    matrices = new MatrixSquares(q, all);
    squares = all.toArray(new Squares[0]);
    examples = Power.examples(graph, q.sharesPowers);
    powers = Power.gather(graph, examples);
    choosers = new int[graph.hasOnlyTables ? 0 : graph.factors.count()][];
    for (; factor < choosers.length; factor++) {
      graph.factors.shape(factor).accept(this);
    }
  }

  @Override
  public Void table(Table table) {
    return null;
  }

  @Override
  public Void normal(Potential.Normal normal) {
    normalEdges += graph.arity(factor);
    return null;
  }

  @Override
  public Void jointNormal(Potential.JointNormal joint) {
    return null;
  }

  @Override
  public Void gamma(Potential.GammaDensity shape) {
    Potential.GammaDensity gamma = (Potential.GammaDensity) graph.factors.potential(factor);
    gammas.add(
        new GammaFactor(
            factor,
            gamma.shape(),
            gamma.value().soleVariable(),
            gamma.value().scale(),
            gamma.rate().soleVariable(),
            gamma.rate().scale()));
    return null;
  }

  /** Its rule finds it by its variables. */
  @Override
  public Void dirichlet(Potential.Dirichlet prior) {
    return null;
  }

  @Override
  public Void chance(Potential.Chance chance) {
    return null;
  }

  @Override
  public Void poisson(Potential.Poisson poisson) {
    return null;
  }

  @Override
  public Void quadratic(Potential.Quadratic shape) {
    Potential.Quadratic quadratic = (Potential.Quadratic) graph.factors.potential(factor);
    constant += quadratic.exponent().constant();
    for (Polynomial.Summand term = quadratic.exponent().terms(); term != null; term = term.next()) {
      quadratics.add(new QuadraticTerm(factor, term.coefficient(), term.monomial()));
    }
    return null;
  }

  @Override
  public Void mixture(Potential.Mixture mixture) {
    choosers[factor] = mixture.sizes();
    return null;
  }

  @Override
  public Void equation(Potential.Equation equation) {
    throw noRule(equation);
  }

  @Override
  public Void interval(Potential.Interval interval) {
    throw noRule(interval);
  }

  /** {@link Restated} has listed it, unless it is one of the powers. */
  @Override
  public Void general(Potential.General general) {
    return null;
  }

  private static IllegalStateException noRule(Potential potential) {
    return new IllegalStateException("Mean field has no rule for " + potential.form());
  }
}
