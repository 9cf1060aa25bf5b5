package factorscope.kernel.joint;

import factorscope.math.collections.IntList;
import factorscope.term.Polynomial;
import factorscope.term.Term;
import java.util.function.ToDoubleFunction;

/**
 * An expression made ready for a {@link Point}. Most are one product, or a power of one variable,
 * whose logarithm is then the sum of those that the point keeps, and holds where the values
 * themselves have rounded to 0 or 1.
 */
public final class CompiledPolynomial {
  private static final int SEVERAL = -2;

  final Term term;

  /** The places in a point that are multiplied, or null for any other expression. */
  public final int[] slots;

  /** What that product is raised to. */
  final double power;

  /** The one place that is multiplied, -1 for a constant, and else {@link #SEVERAL}. */
  final int sole;

  final double scale;
  private final double logScale;
  private final boolean hasLogs;

  /** Null but for a term that is no polynomial. */
  private final ToDoubleFunction<double[]> general;

  /** {@code complement} is the place that holds 1 − x, if the polynomial is a multiple of that. */
  CompiledPolynomial(Polynomial polynomial, int complement, boolean hasLogs) {
    term = polynomial;
    IntList found = new IntList();
    if (complement >= 0) {
      found.add(complement);
    } else {
      polynomial.forEachVariable(found::add);
    }
    boolean isProduct =
        polynomial.isConstant() || (polynomial.termCount() == 1 && polynomial.constant() == 0);
    slots = isProduct || complement >= 0 ? found.toArray() : null;
    scale = complement >= 0 ? polynomial.constant() : polynomial.scale();
    logScale = Math.log(scale);
    sole = slots == null || slots.length > 1 ? SEVERAL : slots.length == 0 ? -1 : slots[0];
    power = 1;
    general = null;
    this.hasLogs = hasLogs && slots != null;
  }

  /** scale · x^power, for a positive x. */
  CompiledPolynomial(double scale, int variable, double power) {
    term = Polynomial.variable(variable);
    slots = new int[] {variable};
    sole = power == 1 ? variable : SEVERAL;
    this.scale = scale;
    this.power = power;
    logScale = Math.log(scale);
    hasLogs = true;
    general = null;
  }

  /** A multiple of any term, given what evaluates it. */
  CompiledPolynomial(double scale, Term term, ToDoubleFunction<double[]> general) {
    this.term = term;
    this.general = general;
    this.scale = scale;
    slots = null;
    sole = SEVERAL;
    power = 1;
    logScale = 0;
    hasLogs = false;
  }

  double at(double[] values) {
    return sole >= 0 ? scale * values[sole] : sole == -1 ? scale : ofSeveral(values);
  }

  private double ofSeveral(double[] values) {
    if (slots == null) {
      return general == null
          ? ((Polynomial) term).evaluate(values)
          : scale * general.applyAsDouble(values);
    }
    if (power != 1) {
      double x = values[slots[0]];
      return scale * (power == -2 ? 1 / (x * x) : power == -1 ? 1 / x : Math.pow(x, power));
    }
    double product = scale;
    for (int slot : slots) {
      product *= values[slot];
    }
    return product;
  }

  double logAt(Point point) {
    if (!hasLogs) {
      return Math.log(Math.max(0, at(point.values)));
    }
    double sum = logScale;
    for (int slot : slots) {
      sum += power * point.logs[slot];
    }
    return sum;
  }

  /** The power to which a product holds a place. */
  double count(int slot) {
    if (sole != SEVERAL) {
      return sole == slot ? 1 : 0;
    }
    int count = 0;
    for (int own : slots) {
      count += own == slot ? 1 : 0;
    }
    return power * count;
  }
}
