package factorscope.math.sampling;

import factorscope.math.Hot;
import factorscope.math.RunningMoments;
import java.util.Arrays;
import org.apache.commons.numbers.gamma.InverseErfc;

/**
 * Rank-normalised split R-hat and the bulk effective sample size, of one quantity's draws in chains
 * of equal length: Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021).
 */
public final class ChainStatistics {
  /** Each half of a chain needs a few draws. */
  public static final int FEWEST = 4;

  /** Draws that are still correlated this far apart are worth too few to be of use in any case. */
  private static final int MOST_LAG = 1000;

  /** What the draws come to. */
  public record Mixing(double rhat, double effectiveSize) {}

  /** The normal score of each rank and half rank, as they are needed. */
  private double[] scores;

  // Room that serves for one quantity after another.
  private double[] values = new double[0];
  private double[] normalised;
  private int[] order;
  private int[] folded;
  private Ranking ranking;

  /** Null if all the draws are the same. */
  public Mixing of(double[][] chains) {
    makeRoom(Stretches.inHalves(chains));
    int halves = Stretches.halvesOf(chains, values).count;
    ranking.order(values, order);
    if (values[order[0]] == values[order[values.length - 1]]) {
      return null;
    }
    Stretches bulk = new Stretches(normalise(order), halves).centre();
    double ofBulk = bulk.rhat();
    double worth = bulk.effectiveSize();
    fold();
    double ofTails = new Stretches(normalise(folded), halves).centre().rhat();
    return new Mixing(ofTails > ofBulk ? ofTails : ofBulk, worth);
  }

  private void makeRoom(int count) {
    if (count != values.length) {
      scores = new double[2 * count];
      values = new double[count];
      normalised = new double[count];
      order = new int[count];
      folded = new int[count];
      ranking = new Ranking(count);
    }
  }

  /** The same of the values themselves. For draws of 0 and 1, ranks would only rescale them. */
  public static Mixing ofValues(double[][] chains) {
    Stretches halves = Stretches.halvesOf(chains, new double[Stretches.inHalves(chains)]).centre();
    return Double.isNaN(halves.rhat()) ? null : new Mixing(halves.rhat(), halves.effectiveSize());
  }

  /** From lag 0, within the chains. It is empty where they never move. */
  public static double[] autocorrelation(double[][] chains, int lags) {
    int length = chains[0].length;
    Stretches whole = new Stretches(new double[chains.length * length], chains.length);
    for (int chain = 0; chain < chains.length; chain++) {
      System.arraycopy(chains[chain], 0, whole.values, chain * length, length);
    }
    double variance = whole.centre().variance;
    double[] correlations = new double[variance > 0 ? Math.min(lags, length) : 0];
    Arrays.setAll(correlations, lag -> whole.autocovariance(lag) / variance);
    return correlations;
  }

  /** Makes each value its distance from the median, and finds the order of those. */
  @Hot
  private void fold() {
    double[] values = this.values;
    int[] order = this.order;
    int[] folded = this.folded;
    int count = order.length;
    double median = (values[order[(count - 1) / 2]] + values[order[count / 2]]) / 2;
    for (int i = 0; i < count; i++) {
      values[i] = Math.abs(values[i] - median);
    }

    for (int low = 0, high = count - 1, at = high; at >= 0; at--) {
      folded[at] = values[order[low]] > values[order[high]] ? order[low++] : order[high--];
    }
  }

  /** Ties share their mean rank. */
  @Hot
  private double[] normalise(int[] order) {
    double[] values = this.values;
    int count = order.length;
    double[] known = scores;
    double[] normalised = this.normalised;
    for (int below = 0, end = 1; below < count; end++) {
      if (end < count && values[order[end]] == values[order[below]]) {
        continue;
      }
      int twice = below + end;
      if (known[twice] == 0) {
        known[twice] =
            -Math.sqrt(2) * InverseErfc.value(2 * ((twice + 1) / 2.0 - 0.375) / (count + 0.25));
      }
      while (below < end) {
        normalised[order[below++]] = known[twice];
      }
    }
    return normalised;
  }

  /** Stretches of draws of one length, end to end. */
  private static final class Stretches {
    final double[] values;
    final int count;
    private final int length;

    // Once they are centred: the mean square, and the variance of the means that were taken out.
    double variance;
    private double between;

    Stretches(double[] values, int count) {
      this.values = values;
      this.count = count;
      length = values.length / count;
    }

    /** How many draws the halves hold. An odd chain's middle one is left out. */
    static int inHalves(double[][] chains) {
      return chains[0].length / 2 * 2 * chains.length;
    }

    static Stretches halvesOf(double[][] chains, double[] values) {
      int half = chains[0].length / 2;
      for (int i = 0; i < 2 * chains.length; i++) {
        System.arraycopy(chains[i / 2], i % 2 * (chains[0].length - half), values, i * half, half);
      }
      return new Stretches(values, 2 * chains.length);
    }

    @Hot
    Stretches centre() {
      double[] all = values;
      RunningMoments means = new RunningMoments();
      for (int from = 0; from < all.length; from += length) {
        double sum = 0;
        for (int i = from, end = from + length; i < end; i++) {
          sum += all[i];
        }
        double mean = sum / length;
        for (int i = from, end = from + length; i < end; i++) {
          all[i] -= mean;
        }
        means.add(1, mean);
      }
      between = means.scatter() / (count - 1);
      variance = autocovariance(0);
      return this;
    }

    @Hot
    double autocovariance(int lag) {
      double[] all = values;
      double sum = 0;
      for (int from = 0; from < all.length; from += length) {
        for (int i = from + lag, end = from + length; i < end; i++) {
          sum += all[i] * all[i - lag];
        }
      }
      return sum / all.length;
    }

    private double within() {
      return variance * length / (length - 1);
    }

    double rhat() {
      return Math.sqrt(between / within() + (length - 1.0) / length);
    }

    /**
     * Geyer's initial monotone sequence: correlations are added in pairs, while those are positive.
     */
    double effectiveSize() {
      double even = 1;
      double pair = even + correlation(1);
      double least = Double.POSITIVE_INFINITY;
      double time = -1;
      for (int lag = 2; lag < Math.min(length - 2, MOST_LAG) && pair > 0; lag += 2) {
        least = Math.min(least, pair);
        time += 2 * least;
        even = correlation(lag);
        pair = even + correlation(lag + 1);
      }
      return values.length
          / Math.max(
              time + (even > 0 || pair >= 0 ? even : 0), Math.log(10) / Math.log(values.length));
    }

    private double correlation(int lag) {
      return 1 - (within() - autocovariance(lag)) / (variance + between);
    }
  }
}
