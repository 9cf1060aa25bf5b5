package factorscope.infer;

import factorscope.math.Hot;

/**
 * Maps the entries of a clique's table to those of a table over some of its variables: entry {@code
 * h * lowCount + l} goes to {@code high[h] + low[l]}. Two short lists stand in for a long one.
 */
final class Projection {
  private static final int LOW_ENTRIES = 512;

  private int[] low = new int[LOW_ENTRIES];
  private int[] high = new int[16];
  private int lowCount;
  private int highCount;

  /** A stride of 0 marks a variable that the smaller table does not have. */
  void prepare(int[] sizes, int[] strides, int slots) {
    int split = slots - 1;
    lowCount = sizes[split];
    while (split > 0 && (double) lowCount * sizes[split - 1] <= LOW_ENTRIES) {
      lowCount *= sizes[--split];
    }
    highCount = 1;
    for (int slot = 0; slot < split; slot++) {
      highCount *= sizes[slot];
    }
    low = low.length < lowCount ? new int[lowCount] : low;
    high = high.length < highCount ? new int[highCount] : high;
    fill(low, sizes, strides, split, slots);
    fill(high, sizes, strides, 0, split);
  }

  int entries() {
    return highCount * lowCount;
  }

  /** Copies the smaller table, found at an offset, to every entry of the clique. */
  @Hot
  void spread(double[] table, int at, double[] clique) {
    int[] offsets = low;
    int run = lowCount;
    for (int h = 0, entry = 0; h < highCount; h++) {
      int base = at + high[h];
      for (int l = 0; l < run; l++, entry++) {
        clique[entry] = table[base + offsets[l]];
      }
    }
  }

  /** Multiplies the clique by the smaller table, by adding if they hold logarithms. */
  @Hot
  void multiply(double[] table, int at, double[] clique, boolean adding) {
    int[] offsets = low;
    int run = lowCount;
    for (int h = 0, entry = 0; h < highCount; h++) {
      int base = at + high[h];
      if (adding) {
        for (int l = 0; l < run; l++, entry++) {
          clique[entry] += table[base + offsets[l]];
        }
      } else {
        for (int l = 0; l < run; l++, entry++) {
          clique[entry] *= table[base + offsets[l]];
        }
      }
    }
  }

  /** Adds each entry of the clique to its place in the smaller table. */
  @Hot
  void addUp(double[] clique, double[] table, int at) {
    int[] offsets = low;
    int run = lowCount;
    for (int h = 0, entry = 0; h < highCount; h++) {
      int base = at + high[h];
      for (int l = 0; l < run; l++, entry++) {
        table[base + offsets[l]] += clique[entry];
      }
    }
  }

  private static void fill(int[] map, int[] sizes, int[] strides, int from, int to) {
    map[0] = 0;
    int filled = 1;
    for (int slot = to - 1; slot >= from; slot--) {
      int stride = strides[slot];
      int end = filled * sizes[slot];
      for (int i = filled; i < end; i++) {
        map[i] = map[i - filled] + stride;
      }
      filled = end;
    }
  }
}
