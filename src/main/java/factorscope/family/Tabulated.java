package factorscope.family;

import factorscope.math.sampling.SampleWeights;

/**
 * A density given at rising points, straight between them and zero outside. A point may repeat,
 * which makes a cliff. The moments are those of what was tabulated.
 */
public record Tabulated(double[] xs, double[] densities, double mean, double variance)
    implements Continuous {
  /** The mass that the plotted range leaves out at each end. */
  private static final double TAIL = 3e-4;

  /** How far past each quartile a tail with no variance is plotted, in distances between them. */
  private static final double REACH = 6;

  private static final int BINS = 40;

  /**
   * The outline of a histogram of weighted values. Its bins have a round width, so they stay as
   * more values come, and the furthest few are left out.
   */
  public static Tabulated histogram(
      double[] values, double[] weights, double mean, double variance) {
    double low = SampleWeights.quantileOf(values, weights, 0.002);
    double high = SampleWeights.quantileOf(values, weights, 0.998);
    double bins = Math.max(8, Math.min(BINS, 2 * Math.sqrt(values.length)));
    double span = high - low > 1e-9 * Math.abs(low) ? high - low : Math.max(1, Math.abs(low));
    boolean areWhole = true;
    for (double value : values) {
      areWhole &= value == Math.floor(value);
    }
    double width =
        Math.max(
            areWhole ? 1 : 0, Math.pow(2, Math.floor(Math.log(span / bins) / Math.log(2) + 0.5)));
    double start = Math.floor(low / width) * width - (areWhole ? 0.5 : 0);
    double[] heights = new double[(int) ((high - start) / width) + 1];
    for (int s = 0; s < values.length; s++) {
      double place = (values[s] - start) / width;
      if (place >= 0 && place < heights.length) {
        heights[(int) place] += weights[s] / width;
      }
    }
    return ofBars(start, start + width * heights.length, heights, mean, variance);
  }

  /** The outline of bars of equal width between two ends. */
  public static Tabulated ofBars(
      double low, double high, double[] heights, double mean, double variance) {
    double[] xs = new double[2 * heights.length + 2];
    double[] ys = new double[xs.length];
    for (int edge = 0; edge <= heights.length; edge++) {
      xs[2 * edge] = low + (high - low) * edge / heights.length;
      xs[2 * edge + 1] = xs[2 * edge];
      ys[2 * edge] = edge > 0 ? heights[edge - 1] : 0;
      ys[2 * edge + 1] = edge < heights.length ? heights[edge] : 0;
    }
    return new Tabulated(xs, ys, mean, variance);
  }

  @Override
  public boolean hasDensity() {
    return true;
  }

  @Override
  public double logDensity(double x) {
    if (!(x >= xs[0] && x <= xs[xs.length - 1])) {
      return Double.NEGATIVE_INFINITY;
    }
    int low = 0;
    int high = xs.length - 1;
    while (high - low > 1) {
      int middle = (low + high) >> 1;
      if (xs[middle] <= x) {
        low = middle;
      } else {
        high = middle;
      }
    }
    double share = xs[high] > xs[low] ? (x - xs[low]) / (xs[high] - xs[low]) : 0;
    return Math.log(densities[low] + share * (densities[high] - densities[low]));
  }

  @Override
  public double[] bulk() {
    int low = 0;
    for (double mass = massAfter(0); mass < TAIL && low < xs.length - 2; mass += massAfter(low)) {
      low++;
    }
    int high = xs.length - 2;
    for (double mass = massAfter(high); mass < TAIL && high > low; mass += massAfter(high)) {
      high--;
    }
    double lower = quantile(0.25);
    double upper = quantile(0.75);
    double reach = upper - lower;
    // A tail that falls like a power would squeeze the rest of the plot into a line.
    return variance == Double.POSITIVE_INFINITY && reach > 0
        ? new double[] {
          Math.max(xs[low], lower - REACH * reach), Math.min(xs[high + 1], upper + REACH * reach)
        }
        : new double[] {xs[low], xs[high + 1]};
  }

  /**
   * Whether a zero at this point is the density's own: the table drops to it from a good height.
   * Where the table only fades out, or is a histogram, the density goes on unseen.
   */
  boolean fallsToZeroBefore(double x) {
    double least = 0.01 * densities[Categorical.mode(densities, densities.length)];
    int above = 0;
    while (above < xs.length && (xs[above] <= x || densities[above] == 0)) {
      above++;
    }
    int below = above - 1;
    while (below >= 0 && densities[below] == 0) {
      below--;
    }
    return (above + 1 < xs.length
            && densities[above] > least
            && densities[above] != densities[above + 1])
        || (below > 0 && densities[below] > least && densities[below] != densities[below - 1]);
  }

  /** The first point with this share of the mass below it. */
  private double quantile(double share) {
    int point = 0;
    for (double mass = 0; mass < share && point < xs.length - 1; point++) {
      mass += massAfter(point);
    }
    return xs[point];
  }

  private double massAfter(int point) {
    return (xs[point + 1] - xs[point]) * (densities[point] + densities[point + 1]) / 2;
  }

  /** The density of scale·x + offset. */
  public Tabulated affine(double scale, double offset) {
    double[] moved = new double[xs.length];
    double[] heights = new double[xs.length];
    for (int i = 0; i < xs.length; i++) {
      int to = scale > 0 ? i : xs.length - 1 - i;
      moved[to] = scale * xs[i] + offset;
      heights[to] = densities[i] / Math.abs(scale);
    }
    return new Tabulated(moved, heights, scale * mean + offset, scale * scale * variance);
  }
}
