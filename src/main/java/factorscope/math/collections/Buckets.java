package factorscope.math.collections;

import factorscope.math.Hot;
import java.util.Arrays;

/**
 * The items 0, 1, … sorted by a small integer key, in their own order within a key.
 *
 * @param start where each key's items begin, with one more entry for the end
 */
public record Buckets(int[] start, int[] items) {
  /** Items with a negative key are left out. */
  public static Buckets of(int[] keys, int keyCount) {
    int[] start = new int[keyCount + 1];
    if (keys.length == 0) {
      return new Buckets(start, keys);
    }
    count(keys, start);
    accumulate(start);
    int[] items = new int[start[keyCount]];
    deal(keys, start, items);
    return new Buckets(start, items);
  }

  /** Sorts other keys in the same room. There must be as many, and none negative. */
  public void refill(int[] keys) {
    Arrays.fill(start, 0);
    count(keys, start);
    accumulate(start);
    deal(keys, start, items);
  }

  // Each loop has a method of its own, since a browser compiles a long one anew as it reaches each.

  @Hot
  private static void count(int[] keys, int[] counts) {
    for (int key : keys) {
      if (key >= 0) {
        counts[key]++;
      }
    }
  }

  @Hot
  private static void accumulate(int[] counts) {
    for (int key = 1; key < counts.length; key++) {
      counts[key] += counts[key - 1];
    }
  }

  /** Works backwards, which turns each key's end into its start. */
  @Hot
  private static void deal(int[] keys, int[] ends, int[] items) {
    for (int item = keys.length - 1; item >= 0; item--) {
      if (keys[item] >= 0) {
        items[--ends[keys[item]]] = item;
      }
    }
  }

  /** Sorts {@code values} by the keys at the same places. */
  public static Buckets of(IntList keys, IntList values, int keyCount) {
    Buckets places = of(keys.toArray(), keyCount);
    for (int i = 0; i < places.items.length; i++) {
      places.items[i] = values.get(places.items[i]);
    }
    return places;
  }

  public int size(int key) {
    return start[key + 1] - start[key];
  }

  public int get(int key, int index) {
    return items[start[key] + index];
  }

  public int[] slice(int key) {
    return Arrays.copyOfRange(items, start[key], start[key + 1]);
  }
}
