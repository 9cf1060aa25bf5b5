package factorscope.kernel.joint;

import factorscope.family.Gamma;
import factorscope.math.Hot;
import factorscope.model.Potential;
import factorscope.term.Polynomial;
import java.util.Arrays;

/**
 * The distribution of one conjugate variable given all the others, at a point. The terms that are
 * no prior count by a share, which tempering raises from 0 to 1.
 */
public final class FullConditionals {
  final LogJoint joint;

  /** Each term's residual at the point. */
  final double[] residuals;

  public Point point;
  double share = 1;

  /** A variable whose own prior alone counts, or -1. */
  int onlyPriorOf = -1;

  /** Null unless a draw is being explained. */
  DrawReport report;

  /** How far the last real variable may move without crossing a threshold. */
  double low;

  double high;

  /** The power of the last positive variable that is Gamma. */
  double power;

  /** Of the distribution of how far it moves, in natural parameters. */
  double precision;

  double shift;

  private final TermTable table;

  public FullConditionals(LogJoint joint) {
    this.joint = joint;
    residuals = new double[joint.terms.length];
    table = new TermTable(joint);
  }

  void moveTo(Point other) {
    point = other;
    table.evaluate(0, residuals.length, point.values, residuals);
  }

  /** Finds the residuals of a variable's terms again. */
  public void refresh(int variable) {
    int[] numbers = joint.termsOf.items();
    for (int i = joint.termsOf.start()[variable]; i < joint.termsOf.start()[variable + 1]; i++) {
      table.evaluate(numbers[i], numbers[i] + 1, point.values, residuals);
    }
  }

  /** What a term or a table counts for, by the variable whose prior it is. */
  double shareOf(int child) {
    return onlyPriorOf >= 0 ? (child == onlyPriorOf ? 1 : 0) : child >= 0 ? 1 : share;
  }

  /** Whether every term counts in full. */
  boolean isWhole() {
    return share == 1 && onlyPriorOf < 0;
  }

  private double shareOfTerm(int number) {
    if (isWhole() && table.isSure[number]) {
      return 1;
    }
    LogTerm term = joint.terms[number];
    return term.isChosen(point.values) ? shareOf(term.child) : 0;
  }

  /** Finds how far a real variable moves from its present value. */
  @Hot
  void findMove(int variable) {
    double[] values = point.values;
    double curvatures = 0;
    double pulls = 0;
    low = Double.NEGATIVE_INFINITY;
    high = Double.POSITIVE_INFINITY;
    int[] numbers = joint.termsOf.items();
    boolean[] isSquare = table.isSquare;
    double[] found = residuals;
    Multiples slopes = table.slopes;
    Multiples weights = table.weights;
    for (int use = table.firstUse(variable), end = joint.termsOf.start()[variable + 1];
        use < end;
        use++) {
      int term = numbers[use];
      double counts = shareOfTerm(term);
      double slope = slopes.at(use, values);
      if (!isSquare[term] && joint.terms[term].constraint != null) {
        narrow(joint.terms[term], slope);
      } else if (counts > 0) {
        double weight = isSquare[term] ? 2 * counts * weights.at(term, values) * slope : 0;
        double curvature =
            isSquare[term]
                ? weight * slope
                : counts * ((Polynomial) slopes.get(use).term).slope(variable).evaluate(values);
        double pull = isSquare[term] ? weight * found[term] : counts * slope;
        curvatures += curvature;
        pulls -= pull;
        if (report != null) {
          reportMove(joint.terms[term], curvature, curvature * values[variable] - pull, weight);
        }
      }
    }
    precision = curvatures;
    shift = pulls;
  }

  /** A pool is reported factor by factor. */
  private void reportMove(LogTerm term, double precision, double shift, double weight) {
    double[] gaps = term.gaps == null ? new double[1] : term.gaps;
    for (int k = 0; k < gaps.length; k++) {
      report.add(
          term.factor + k, precision / gaps.length, (shift - weight * gaps[k]) / gaps.length);
    }
  }

  private void reportGamma(LogTerm term, double shape, double rate, double counts) {
    if (term.gaps == null) {
      report.add(term.factor, shape, rate);
    }
    for (int k = 0; term.gaps != null && k < term.gaps.length; k++) {
      double residual = residuals[term.number] + term.gaps[k];
      double own = counts * term.weight.at(point.values) * residual * residual;
      report.add(term.factor + k, shape / term.gaps.length, own / term.gaps.length);
    }
  }

  private void narrow(LogTerm term, double slope) {
    if (onlyPriorOf < 0
        && slope != 0
        && term.isChosen(point.values)
        && term.constraint instanceof Potential.Interval interval) {
      double a = (interval.low() - residuals[term.number]) / slope;
      double b = (interval.high() - residuals[term.number]) / slope;
      low = Math.max(low, Math.min(a, b));
      high = Math.min(high, Math.max(a, b));
    }
  }

  /** For a real variable in which every residual is linear. */
  @Hot
  void shift(int variable, double by) {
    double[] values = point.values;
    double[] found = residuals;
    int[] numbers = joint.termsOf.items();
    Multiples slopes = table.slopes;
    for (int use = table.firstUse(variable), end = joint.termsOf.start()[variable + 1];
        use < end;
        use++) {
      found[numbers[use]] += by * slopes.at(use, values);
    }
    values[variable] += by;
  }

  /** Leaves the variable at 1. */
  @Hot
  public Gamma gamma(int variable) {
    double[] values = point.values;
    values[variable] = 1;
    double shape = 0;
    double rate = 0;
    double raised = 1;
    int[] numbers = joint.termsOf.items();
    double[] inBase = table.inBase;
    double[] inWeight = table.inWeight;
    double[] found = residuals;
    Multiples weights = table.weights;
    Multiples powers = table.powers;
    for (int use = table.firstUse(variable), end = joint.termsOf.start()[variable + 1];
        use < end;
        use++) {
      int term = numbers[use];
      double counts = shareOfTerm(term);
      if (counts > 0) {
        double toShape = inBase[use] == 0 ? 0 : counts * powers.at(term, values) * inBase[use];
        double square = table.isSquare[term] ? found[term] * found[term] + table.scatters[term] : 1;
        double toRate = inWeight[use] == 0 ? 0 : counts * (weights.at(term, values) * square);
        raised = inWeight[use] == 0 ? raised : inWeight[use];
        shape += toShape;
        rate += toRate;
        if (report != null) {
          reportGamma(joint.terms[term], toShape, toRate, inWeight[use] == 0 ? 0 : counts);
        }
      }
    }
    power = raised;
    return new Gamma(shape / power, rate);
  }

  /** Writes the concentration of each entry of a simplex at that entry's place. */
  public void concentrations(int leader, double[] into) {
    int[] simplex = joint.simplexOf[leader];
    for (int slot : simplex) {
      into[slot] = 0;
    }
    int[] numbers = joint.termsOf.items();
    for (int i = joint.termsOf.start()[leader]; i < joint.termsOf.start()[leader + 1]; i++) {
      LogTerm term = joint.terms[numbers[i]];
      double counts = shareOfTerm(term.number);
      for (int k = 0; counts > 0 && k < term.base.slots.length; k++) {
        into[term.base.slots[k]] += counts * term.powerAt(point.values);
      }
      if (report != null && counts > 0) {
        double[] added = new double[simplex.length];
        Arrays.setAll(added, k -> term.powerAt(point.values) * term.base.count(simplex[k]));
        report.add(term.factor, added);
      }
    }
  }

  /** Lets only this variable's own prior count, until it is called with -1. */
  public void keepOnlyPriorOf(int variable) {
    onlyPriorOf = variable;
  }
}
