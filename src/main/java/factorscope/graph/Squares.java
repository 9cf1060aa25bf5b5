package factorscope.graph;

import factorscope.math.RowCompression;
import factorscope.math.Special;
import factorscope.model.Monomial;
import factorscope.model.Polynomial;
import factorscope.model.Potential;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;

/**
 * Normal factors of one statement that have the same unknowns: τ·Σ_rows (row · terms)², where τ is
 * {@code scale} times a Gamma variable. However many the factors, the rows are no more than the
 * terms.
 */
public final class Squares {
  /** The products of real variables, and last the empty one. */
  public final Monomial[] terms;

  public final double[] rows;
  public final double scale;

  /** The Gamma variable, or -1. */
  public final int multiplier;

  public final int count;
  public final int firstFactor;

  /** The branch, where the factor is a mixture, or -1. */
  public final int branch;

  public final boolean isLinear;

  /** Half the sum of the logarithms of each factor's own scale over 2π. */
  private final double logConstant;

  /** Collects the factors, then compresses them. */
  private static final class Builder {
    final int firstFactor;
    final List<Potential.Normal> factors = new ArrayList<>();

    Builder(int firstFactor) {
      this.firstFactor = firstFactor;
    }
  }

  /** Equal where two factors can share rows. */
  private record Shape(int origin, Potential.Normal normal) {
    @Override
    public boolean equals(Object other) {
      if (!(other instanceof Shape shape)
          || origin != shape.origin
          || normal.precision().soleVariable() != shape.normal.precision().soleVariable()) {
        return false;
      }
      Polynomial.Term a = normal.residual().terms();
      Polynomial.Term b = shape.normal.residual().terms();
      while (a != null && b != null && Monomial.compare(a.monomial(), b.monomial()) == 0) {
        a = a.next();
        b = b.next();
      }
      return a == null && b == null;
    }

    @Override
    public int hashCode() {
      int hash = origin * 31 + normal.precision().soleVariable();
      for (Polynomial.Term term = normal.residual().terms(); term != null; term = term.next()) {
        for (Monomial part = term.monomial(); part != null; part = part.rest()) {
          hash = hash * 92821 + part.variable();
        }
      }
      return hash;
    }
  }

  /**
   * Of every Normal density in the graph. An unknown precision must be a multiple of one variable.
   */
  public static List<Squares> gather(FactorGraph graph) {
    Map<Shape, Builder> builders = new LinkedHashMap<>();
    List<Squares> all = new ArrayList<>();
    for (int factor = 0; factor < graph.factors.count() && !graph.hasOnlyTables; factor++) {
      Potential potential = graph.factors.potential(factor);
      int first = factor;
      if (potential instanceof Potential.Mixture mixture) {
        for (int branch = 0; branch < mixture.branches().size(); branch++) {
          for (Potential.Normal normal : Potential.normalsOf(mixture.branches().get(branch))) {
            all.add(new Squares(List.of(normal), factor, branch));
          }
        }
      }
      for (Potential.Normal normal : Potential.normalsOf(potential)) {
        builders
            .computeIfAbsent(
                new Shape(graph.factors.origin(factor).id(), normal), shape -> new Builder(first))
            .factors
            .add(normal);
      }
    }
    for (Builder builder : builders.values()) {
      all.add(new Squares(builder.factors, builder.firstFactor, -1));
    }
    return all;
  }

  /** The square of one expression, which gives its moments. */
  public static Squares of(Polynomial expression) {
    return new Squares(List.of(new Potential.Normal(expression, Polynomial.of(1))), -1, -1);
  }

  private Squares(List<Potential.Normal> factors, int firstFactor, int branch) {
    this.branch = branch;
    this.firstFactor = firstFactor;
    Potential.Normal first = factors.get(0);
    count = factors.size();
    scale = first.precision().scale();
    multiplier = first.precision().soleVariable();
    isLinear = first.residual().degree() <= 1;
    terms = new Monomial[first.residual().termCount() + 1];
    double[] all = new double[count * terms.length];
    double logScales = 0;
    int at = 0;
    for (Potential.Normal factor : factors) {
      double weight = Math.sqrt(factor.precision().scale() / scale);
      int column = 0;
      for (Polynomial.Term term = factor.residual().terms(); term != null; term = term.next()) {
        terms[column++] = term.monomial();
        all[at++] = weight * term.coefficient();
      }
      all[at++] = weight * factor.residual().constant();
      logScales += Math.log(factor.precision().scale());
    }
    rows = RowCompression.compress(all, terms.length);
    logConstant = 0.5 * (logScales - count * Special.LOG_TWO_PI);
  }

  /** Of two columns. */
  public double innerProduct(int t, int u) {
    double sum = 0;
    for (int row = 0; row < rows.length; row += terms.length) {
      sum += rows[row + t] * rows[row + u];
    }
    return sum;
  }

  /**
   * The logarithm of the product of the densities. It is linear in each argument, so it can take
   * expectations.
   */
  public double logDensity(double multiple, double logMultiple, double sumOfSquares) {
    return logConstant + 0.5 * (count * logMultiple - scale * multiple * sumOfSquares);
  }

  /** The same at a point. */
  public double logDensity(IntToDoubleFunction point) {
    double sum = 0;
    for (int row = 0; row < rows.length; row += terms.length) {
      double residual = 0;
      for (int t = 0; t < terms.length; t++) {
        residual += rows[row + t] * Monomial.evaluate(terms[t], point);
      }
      sum += residual * residual;
    }
    double multiple = multiplier < 0 ? 1 : point.applyAsDouble(multiplier);
    return logDensity(multiple, multiplier < 0 ? 0 : Math.log(multiple), sum);
  }
}
