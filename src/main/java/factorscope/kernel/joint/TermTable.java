package factorscope.kernel.joint;

import factorscope.math.Hot;
import factorscope.math.collections.DoubleList;
import factorscope.math.collections.IntList;
import factorscope.term.Polynomial;

/**
 * What a sweep reads of a {@link LogJoint}'s terms, in flat arrays. A use is a term as one variable
 * sees it, numbered by its place in {@link LogJoint#termsOf}.
 */
final class TermTable {
  // By term.
  final Multiples weights;
  final Multiples powers;
  final double[] scatters;

  /** Whether it is a weighted square of its residual. */
  final boolean[] isSquare;

  /** Whether it counts whatever the discrete variables are. */
  final boolean[] isSure;

  /** By use: of its residual or its quadratic, by a real variable. */
  final Multiples slopes;

  /** By use: the power to which its base holds a positive variable. */
  final double[] inBase;

  /** By use: what its weight is raised to, or 0 if that does not hold the variable. */
  final double[] inWeight;

  private final LogJoint joint;
  private final boolean[] isFilled;

  // The linear residuals, end to end. Each begins with its constant, and any other is empty.
  private final int[] starts;
  private final IntList variables = new IntList();
  private final DoubleList coefficients = new DoubleList();

  TermTable(LogJoint joint) {
    this.joint = joint;
    int count = joint.terms.length;
    weights = new Multiples(count);
    powers = new Multiples(count);
    scatters = new double[count];
    isSquare = new boolean[count];
    isSure = new boolean[count];
    starts = new int[count + 1];
    for (LogTerm term : joint.terms) {
      add(term);
    }
    inBase = new double[joint.termsOf.items().length];
    slopes = new Multiples(inBase.length);
    inWeight = new double[inBase.length];
    isFilled = new boolean[joint.simplexOf.length];
  }

  private void add(LogTerm term) {
    if (term.weight != null) {
      weights.set(term.number, 1, term.weight);
    }
    powers.set(term.number, term.power, term.exponent);
    scatters[term.number] = term.scatter;
    isSquare[term.number] = term.residual != null && term.constraint == null;
    isSure[term.number] = term.choosers.length == 0;
    if (term.residual != null && term.residual.degree() <= 1) {
      variables.add(-1);
      coefficients.add(term.residual.constant());
      for (Polynomial.Summand part = term.residual.terms(); part != null; part = part.next()) {
        variables.add(part.monomial().variable());
        coefficients.add(part.coefficient());
      }
    }
    starts[term.number + 1] = variables.size();
  }

  /** Writes the residuals of a stretch of terms. */
  @Hot
  void evaluate(int from, int to, double[] values, double[] residuals) {
    int[] first = starts;
    int[] slots = variables.items();
    double[] numbers = coefficients.items();
    for (int term = from; term < to; term++) {
      int at = first[term];
      int end = first[term + 1];
      if (at < end) {
        double sum = numbers[at];
        for (at++; at < end; at++) {
          sum += numbers[at] * values[slots[at]];
        }
        residuals[term] = sum;
      } else if (joint.terms[term].residual != null) {
        residuals[term] = joint.terms[term].residual.evaluate(values);
      }
    }
  }

  /** A variable's uses are filled in when first needed. Returns the first. */
  int firstUse(int variable) {
    if (!isFilled[variable]) {
      fill(variable);
    }
    return joint.termsOf.start()[variable];
  }

  private void fill(int variable) {
    isFilled[variable] = true;
    for (int use = firstUse(variable); use < joint.termsOf.start()[variable + 1]; use++) {
      LogTerm term = joint.terms[joint.termsOf.items()[use]];
      Polynomial sum =
          term.residual != null
              ? term.residual
              : term.weight != null && term.weight.term instanceof Polynomial quadratic
                  ? quadratic
                  : Polynomial.of(0);
      slopes.set(use, 1, joint.multiple(sum.slope(variable)));
      inBase[use] = powerIn(term.base, variable);
      inWeight[use] = powerIn(term.weight, variable) == 0 ? 0 : term.weight.power;
    }
  }

  private static double powerIn(CompiledPolynomial product, int variable) {
    return product == null || product.slots == null ? 0 : product.count(variable);
  }
}
