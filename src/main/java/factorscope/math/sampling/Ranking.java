package factorscope.math.sampling;

import factorscope.math.Hot;
import factorscope.math.collections.Buckets;

/**
 * Puts numbers in order by dealing them into as many bins, and doing so again in a crowded bin. On
 * draws this takes linear time, a fraction of that of sorting them and searching for each.
 */
final class Ranking {
  private static final int FEW = 24;

  private final int[] keys;
  private final int[] items;
  private final Buckets bins;

  /** With room for this many numbers, which serves again and again. */
  Ranking(int count) {
    keys = new int[count];
    items = new int[count];
    bins = new Buckets(new int[count + 1], new int[count]);
  }

  /** Writes the places of the values, from the smallest to the largest. */
  void order(double[] values, int[] order) {
    for (int i = 0; i < order.length; i++) {
      order[i] = i;
    }
    deal(values, order, 0);
    insert(values, order);
  }

  @Hot
  private void deal(double[] values, int[] order, int from) {
    int[] keys = this.keys;
    int[] items = this.items;
    int count = keys.length;
    int to = from + count;
    double low = Double.MAX_VALUE;
    double high = -Double.MAX_VALUE;
    for (int i = from; i < to; i++) {
      double value = values[order[i]];
      low = value < low && value >= -Double.MAX_VALUE ? value : low;
      high = value > high && value <= Double.MAX_VALUE ? value : high;
    }
    double range = high / 2 - low / 2;
    if (!(range > 0)) {
      return;
    }

    for (int i = 0; i < count; i++) {
      items[i] = order[from + i];
      double share = (values[items[i]] / 2 - low / 2) / range;
      keys[i] = share >= 1 ? count - 1 : share > 0 ? (int) (share * (count - 1)) : 0;
    }
    bins.refill(keys);
    int[] dealt = bins.items();
    int[] start = bins.start();
    for (int i = 0; i < count; i++) {
      order[from + i] = items[dealt[i]];
    }
    for (int bin = 0; bin < count; bin++) {
      if (start[bin + 1] - start[bin] > FEW) {
        new Ranking(start[bin + 1] - start[bin]).deal(values, order, from + start[bin]);
      }
    }
  }

  /** Sorts by insertion, which is quick once each is near its place. */
  @Hot
  private static void insert(double[] values, int[] order) {
    for (int i = 1; i < order.length; i++) {
      int item = order[i];
      double value = values[item];
      int at = i;
      for (; at > 0 && values[order[at - 1]] > value; at--) {
        order[at] = order[at - 1];
      }
      order[at] = item;
    }
  }
}
