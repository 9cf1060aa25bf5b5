package factorscope.math.sampling;

/** Work on weights that sum to 1. */
public final class SampleWeights {
  private SampleWeights() {}

  /** A weighted mean and its standard error. */
  public record Estimate(double value, double error) {}

  /**
   * The error is from how far some independent batches differ. Each value is in the batch at its
   * own index.
   */
  public static Estimate mean(double[] weights, double[] values, int[] batchOf, int batches) {
    double mean = 0;
    for (int s = 0; s < values.length; s++) {
      mean += weights[s] > 0 ? weights[s] * values[s] : 0;
    }
    double[] gaps = new double[batches];
    for (int s = 0; s < values.length; s++) {
      gaps[batchOf[s]] += weights[s] > 0 ? weights[s] * (values[s] - mean) : 0;
    }
    double squares = 0;
    for (double gap : gaps) {
      squares += gap * gap;
    }
    return new Estimate(mean, Math.sqrt(squares * batches / (batches - 1)));
  }

  /** The first index at which the running total reaches a share. */
  public static int quantile(double[] weights, double share) {
    return resample(weights, 1, share)[0];
  }

  /**
   * Systematic resampling: the indices at even steps through the running total, the first at a
   * share of one step.
   */
  public static int[] resample(double[] weights, int count, double offset) {
    int[] picks = new int[count];
    int source = 0;
    double reached = weights[0];
    for (int i = 0; i < count; i++) {
      while (reached * count < i + offset && source < weights.length - 1) {
        reached += weights[++source];
      }
      picks[i] = source;
    }
    return picks;
  }

  /** Weights that stand for these, of which at most so many are not 0. */
  public static double[] thin(double[] weights, int most) {
    double[] kept = new double[weights.length];
    for (int pick : resample(weights, most, 0.5)) {
      kept[pick] += 1.0 / most;
    }
    return kept;
  }

  /** The least value at or below which a share of the weight lies. */
  public static double quantileOf(double[] values, double[] weights, double share) {
    int[] order = new int[values.length];
    new Ranking(values.length).order(values, order);
    int place = 0;
    for (double below = weights[order[0]]; below < share && place < order.length - 1; ) {
      below += weights[order[++place]];
    }
    return values[order[place]];
  }
}
