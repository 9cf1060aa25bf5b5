package factorscope.kernel.gaussian;

import factorscope.graph.order.EliminationTree;
import factorscope.math.Hot;
import factorscope.math.special.LogProduct;
import factorscope.math.special.Special;
import java.util.Arrays;

/**
 * The Gaussian kernel of an {@link EliminationTree}. It turns a product of Gaussian factors into
 * one conditional for each position k, x_k + Σ_j u_kj x_j + c_k ~ N(0, 1/d_k), over later positions
 * j, and from those finds all means, and the covariances within each clique.
 *
 * <p>A squared residual comes in as a row and is rotated into place (Gentleman's form of Givens
 * rotations), which keeps a vague prior that adding up precisions would lose, and lets a row have
 * infinite weight. Other quadratic terms are kept apart and eliminated afterwards.
 */
public final class GaussianElimination {
  /** A difference this much smaller than its operands is rounding error. */
  private static final double CANCELLED = 1e-14;

  private static final int SHORT = 64;

  /** Sees what is multiplied in, for explaining a step. */
  public interface Watcher {
    /** The row is zero but at its lead and that position's neighbours. */
    void row(double[] row, int lead, double constant, double precision);

    void term(int a, int b, double coefficient);
  }

  public final EliminationTree tree;

  /** The results, at the offsets below. A copy of this array describes the distribution. */
  public final double[] solution;

  final int constants;
  public final int means;
  public final int variances;
  final int gains;
  final int covariances;

  private final int[] start;
  private final int[] neighbours;
  private final double[] row;
  private int lead;
  // The energy ½ xᵀAx + gᵀx of the terms that are no rows.
  private final double[] diagonal;
  private final double[] diagonalSize;
  private final double[] coupling;
  private final double[] slope;
  private boolean hasTerms;
  private double logJacobian;
  private Watcher watcher;
  private boolean isTaken = true;
  private boolean isShown = true;

  /** Null unless rows are being held. */
  private HeldRows held;

  public GaussianElimination(EliminationTree tree) {
    this.tree = tree;
    start = tree.start();
    neighbours = tree.neighbours();
    int count = tree.size();
    // The precisions d come first.
    constants = count;
    means = 2 * count;
    variances = 3 * count;
    gains = 4 * count;
    covariances = gains + neighbours.length;
    solution = new double[covariances + neighbours.length];
    row = new double[count];
    diagonal = new double[count];
    diagonalSize = new double[count];
    slope = new double[count];
    coupling = new double[neighbours.length];
    lead = count;
  }

  /** Starts a new product. The watcher may be null. */
  public void clear(Watcher watcher) {
    this.watcher = watcher;
    Arrays.fill(solution, 0);
    if (hasTerms) {
      Arrays.fill(diagonal, 0);
      Arrays.fill(diagonalSize, 0);
      Arrays.fill(slope, 0);
      Arrays.fill(coupling, 0);
    }
    hasTerms = false;
    logJacobian = 0;
    held = null;
  }

  /**
   * For a product whose rows have finite precisions and come in no order. Each would travel the
   * length of a long chain, so there they wait until it is solved.
   */
  public void holdRows() {
    held =
        row.length > SHORT && neighbours.length < row.length / 4.0 * row.length
            ? new HeldRows()
            : null;
  }

  /**
   * Says whether what follows is multiplied in, and whether the watcher sees it. So a product can
   * be taken whole, and shown factor by factor.
   */
  public void direct(boolean taken, boolean shown) {
    isTaken = taken;
    isShown = shown;
  }

  /** Adds to a coefficient of the row in the making. A row's positions must share a clique. */
  public void put(int position, double coefficient) {
    row[position] += coefficient;
    lead = Math.min(lead, position);
  }

  /**
   * Multiplies in exp(−precision·(row·x + constant)²/2). Rows taken in the order of their first
   * position travel least. False if an infinitely precise row only repeats or contradicts others.
   */
  @Hot
  public boolean addRow(double constant, double precision) {
    double[] row = this.row;
    double[] solution = this.solution;
    int[] start = this.start;
    int[] neighbours = this.neighbours;
    if (watcher != null && isShown) {
      watcher.row(row, lead, constant, precision);
    }
    double offset = constant;
    double weight = isTaken ? precision : 0;
    int k = lead;
    lead = row.length;
    if (held != null && k < row.length) {
      held.add(tree, this.row, k, constant, weight);
      return true;
    }
    while (k < row.length) {
      double x = row[k];
      row[k] = 0;
      double kept = 1;
      double taken = 0;
      double d = solution[k];
      if (x != 0 && weight > 0 && d < Double.POSITIVE_INFINITY) {
        boolean exact = weight == Double.POSITIVE_INFINITY;
        solution[k] = d + weight * x * x;
        if (solution[k] > 0) {
          kept = d / solution[k];
          taken = exact ? 1 / x : weight * x / solution[k];
          weight = exact ? d / (x * x) : weight * kept;
          logJacobian -= exact ? Math.log(Math.abs(x)) : 0;
        }
      }
      int next = row.length;
      for (int link = start[k + 1] - 1; link >= start[k]; link--) {
        int j = neighbours[link];
        double entry = row[j];
        double reduced = entry - x * solution[gains + link];
        solution[gains + link] = kept * solution[gains + link] + taken * entry;
        row[j] = weight > 0 && Math.abs(reduced) > CANCELLED * Math.abs(entry) ? reduced : 0;
        next = row[j] != 0 ? j : next;
      }
      double reducedOffset = offset - x * solution[constants + k];
      solution[constants + k] = kept * solution[constants + k] + taken * offset;
      offset = reducedOffset;
      k = next;
    }
    return weight < Double.POSITIVE_INFINITY;
  }

  /** Multiplies in exp(coefficient·x_a·x_b), or exp(coefficient·x_a) where b is -1. */
  public void addTerm(int a, int b, double coefficient) {
    if (watcher != null && isShown) {
      watcher.term(a, b, coefficient);
    }
    if (!isTaken) {
      return;
    }
    hasTerms = true;
    if (b < 0) {
      slope[a] -= coefficient;
    } else if (a == b) {
      diagonal[a] -= 2 * coefficient;
      diagonalSize[a] += Math.abs(coefficient);
    } else {
      coupling[tree.link(a, b)] -= coefficient;
    }
  }

  /** Multiplies in a power of an earlier solution, found at an offset in {@code values}. */
  public void addPower(double[] values, int at, double power) {
    for (int k = 0; k < row.length; k++) {
      put(k, 1);
      for (int link = start[k]; link < start[k + 1]; link++) {
        put(neighbours[link], values[at + gains + link]);
      }
      addRow(values[at + constants + k], power * values[at + k]);
    }
  }

  /** Returns a position at which the product cannot be normalised, or -1 once it is solved. */
  public int solve() {
    if (held != null) {
      HeldRows rows = held;
      held = null;
      watcher = null;
      rows.releaseInto(this);
    }
    for (int k = 0; k < row.length; k++) {
      if (!(solution[k] + diagonal[k] > 10 * CANCELLED * diagonalSize[k])) {
        return k;
      }
      if (hasTerms) {
        absorbTerms(k);
      }
    }
    for (int k = row.length - 1; k >= 0; k--) {
      findMoments(k);
    }
    return -1;
  }

  /** Writes the terms in x_k in the conditional's residual, and integrates that out. */
  @Hot
  private void absorbTerms(int k) {
    double[] solution = this.solution;
    int[] start = this.start;
    double a = diagonal[k];
    double total = solution[k] + a;
    double u0 = solution[constants + k];
    double c0 = slope[k] - a * u0;
    for (int link = start[k]; link < start[k + 1]; link++) {
      int i = neighbours[link];
      double u = solution[gains + link];
      double c = coupling[link] - a * u;
      slope[i] -= u * slope[k] + c * u0 + c * c0 / total;
      double own = u * coupling[link] + c * u + c * c / total;
      diagonal[i] -= own;
      diagonalSize[i] += Math.abs(own);
      int target = start[i];
      for (int other = link + 1; other < start[k + 1]; other++) {
        while (neighbours[target] != neighbours[other]) {
          target++;
        }
        double v = solution[gains + other];
        coupling[target] -= u * coupling[other] + c * v + c * (coupling[other] - a * v) / total;
      }
    }
    for (int link = start[k]; link < start[k + 1]; link++) {
      solution[gains + link] += (coupling[link] - a * solution[gains + link]) / total;
    }
    solution[constants + k] += c0 / total;
    solution[k] = total;
  }

  /** Takahashi's recursion: x_k's moments follow from those of its clique. */
  @Hot
  private void findMoments(int k) {
    double[] solution = this.solution;
    int[] start = this.start;
    int[] neighbours = this.neighbours;
    double mean = 0 - solution[constants + k];
    for (int link = start[k]; link < start[k + 1]; link++) {
      int i = neighbours[link];
      double u = solution[gains + link];
      mean -= u * solution[means + i];
      solution[covariances + link] -= u * solution[variances + i];
      int source = start[i];
      for (int other = link + 1; other < start[k + 1]; other++) {
        while (neighbours[source] != neighbours[other]) {
          source++;
        }
        solution[covariances + link] -= solution[gains + other] * solution[covariances + source];
        solution[covariances + other] -= u * solution[covariances + source];
      }
    }
    double explained = 0;
    for (int link = start[k]; link < start[k + 1]; link++) {
      explained -= solution[gains + link] * solution[covariances + link];
    }
    solution[means + k] = mean;
    solution[variances + k] = 1 / solution[k] + Math.max(0, explained);
  }

  /** The logarithm of the integral of the product, less its logarithm at the mean. */
  public double logVolume() {
    LogProduct precisions = new LogProduct();
    int count = 0;
    for (int k = 0; k < row.length; k++) {
      if (solution[k] < Double.POSITIVE_INFINITY) {
        precisions.multiply(solution[k]);
        count++;
      }
    }
    return logJacobian + 0.5 * (count * Special.LOG_TWO_PI - precisions.log());
  }

  /** Where in a solution the covariance of two positions of one clique is. */
  public int covarianceAt(int a, int b) {
    return a == b ? variances + a : covariances + tree.link(a, b);
  }

  /**
   * The covariance of any two sums of the variables, each given by its coefficient at every
   * position. Both arrays are overwritten, as the sums are rewritten in the conditionals'
   * independent residuals.
   */
  public double covariance(double[] values, int at, double[] a, double[] b) {
    double sum = 0;
    for (int k = 0; k < row.length; k++) {
      sum += a[k] * b[k] / values[at + k];
      for (int link = start[k]; link < start[k + 1]; link++) {
        a[neighbours[link]] -= a[k] * values[at + gains + link];
        b[neighbours[link]] -= b[k] * values[at + gains + link];
      }
    }
    return sum;
  }

  /**
   * Gives a position that has no gains a mean and a variance, in a solution at an offset in {@code
   * values}.
   */
  public void writeIndependent(
      double[] values, int at, int position, double mean, double variance) {
    values[at + position] = 1 / variance;
    values[at + constants + position] = 0 - mean;
    values[at + means + position] = mean;
    values[at + variances + position] = variance;
  }

  /** Turns a sum's coefficients, in place, into its covariance with each position. */
  public void multiplyByCovariance(double[] a) {
    for (int k = 0; k < row.length; k++) {
      for (int link = start[k]; link < start[k + 1]; link++) {
        a[neighbours[link]] -= a[k] * solution[gains + link];
      }
    }
    for (int k = row.length - 1; k >= 0; k--) {
      a[k] /= solution[k];
      for (int link = start[k]; link < start[k + 1]; link++) {
        a[k] -= solution[gains + link] * a[neighbours[link]];
      }
    }
  }
}
