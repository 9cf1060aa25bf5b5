package factorscope.truth;

import factorscope.math.Special;
import java.util.Arrays;
import java.util.List;

/**
 * The density of a cover's stretched axes, with a count of the points that may still be visited.
 */
final class Integrand {
  /** The operations, and the numbers kept, that one quadrature may take. */
  private static final double EFFORT = 2.5e7;

  private static final double EASY_EFFORT = 5e5;
  private static final double MEMORY = 4e6;
  private static final double MOST_POINTS = 40_000;

  final Slices slices;
  final List<Axis> axes;
  final int cases;

  /** The logarithm of each case's part of the value that was last found. */
  final double[] caseLogs;

  private final double[] point;
  private int pointsLeft;

  Integrand(Slices slices) {
    this.slices = slices;
    axes = slices.cover.axes;
    double byMemory = MEMORY / (slices.cover.cases * (8 + slices.rowLength()));
    pointsLeft = (int) Math.min(MOST_POINTS, Math.min(EFFORT / slices.cost(), byMemory));
    cases = pointsLeft > 0 ? (int) slices.cover.cases : 0;
    caseLogs = new double[cases];
    point = new double[axes.size()];
  }

  /** Makes the work run out soon. What is found within it is the same. */
  void giveUpEarly() {
    pointsLeft = (int) Math.min(pointsLeft, EASY_EFFORT / slices.cost());
  }

  int pointsLeft() {
    return pointsLeft;
  }

  /** Whether the work has run out, or some point had no answer. */
  boolean hasFailed() {
    return pointsLeft < 0;
  }

  double log(double[] stretched) {
    return log(stretched, null, 0);
  }

  /**
   * Also fills in {@code rows}, unless it is null, for each case whose logarithm is above the
   * floor.
   */
  double log(double[] stretched, double[][] rows, double floor) {
    double logSlope = 0;
    for (int axis = 0; axis < point.length; axis++) {
      point[axis] = axes.get(axis).at(stretched[axis]);
      logSlope += axes.get(axis).logSlope(stretched[axis]);
    }
    Arrays.fill(caseLogs, Double.NEGATIVE_INFINITY);
    pointsLeft--;
    for (int each = 0; each < cases && !hasFailed() && Double.isFinite(logSlope); each++) {
      double log = logSlope + slices.solve(point, each);
      if (!(log < Double.POSITIVE_INFINITY)) {
        pointsLeft = -1;
        break;
      }
      caseLogs[each] = log;
      if (rows != null && log > floor) {
        rows[each] = slices.row();
      }
    }
    return Special.logSum(caseLogs, 0, cases);
  }
}
