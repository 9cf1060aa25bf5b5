package factorscope.math;

import java.util.Arrays;

/**
 * The items 0, 1, … sorted by a small integer key, in their own order within a key.
 *
 * @param start where each key's items begin, with one more entry for the end
 */
public record Buckets(int[] start, int[] items) {
  /** Items with a negative key are left out. */
  @Hot
  public static Buckets of(int[] keys, int keyCount) {
    int[] start = new int[keyCount + 1];
    for (int key : keys) {
      if (key >= 0) {
        start[key + 1]++;
      }
    }
    for (int key = 0; key < keyCount; key++) {
      start[key + 1] += start[key];
    }
    int[] next = Arrays.copyOf(start, keyCount);
    int[] items = new int[start[keyCount]];
    for (int item = 0; item < keys.length; item++) {
      if (keys[item] >= 0) {
        items[next[keys[item]]++] = item;
      }
    }
    return new Buckets(start, items);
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
