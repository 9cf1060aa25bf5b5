package factorscope.math.collections;

import factorscope.math.Hot;

/** A growable list of unboxed integers. */
public final class IntList implements Growing {
  private int[] items;
  private int size;

  public IntList() {
    this(8);
  }

  /** With room for this many from the start. */
  public IntList(int room) {
    items = new int[Math.max(1, room)];
  }

  @Override
  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public int get(int index) {
    return items[index];
  }

  public void set(int index, int value) {
    items[index] = value;
  }

  public void add(int value) {
    if (size == items.length) {
      reserve(2 * size);
    }
    items[size++] = value;
  }

  @Hot
  public void addAll(int[] values, int from, int to) {
    if (size + to - from > items.length) {
      reserve(2 * size + to - from);
    }
    int[] into = items;
    int at = size;
    for (int i = from; i < to; i++) {
      into[at++] = values[i];
    }
    size = at;
  }

  @Override
  public void reserve(int room) {
    items = room > items.length ? copy(room) : items;
  }

  /** In a browser this is several times as fast as {@code Arrays.copyOf}. */
  private int[] copy(int length) {
    int[] copy = new int[length];
    System.arraycopy(items, 0, copy, 0, size);
    return copy;
  }

  /** Takes linear time, so it suits short lists. */
  public void addIfAbsent(int value) {
    if (indexOf(value) < 0) {
      add(value);
    }
  }

  public int indexOf(int value) {
    for (int i = 0; i < size; i++) {
      if (items[i] == value) {
        return i;
      }
    }
    return -1;
  }

  public int removeLast() {
    return items[--size];
  }

  public void truncate(int most) {
    size = Math.min(size, most);
  }

  public void clear() {
    size = 0;
  }

  /** The list's own array, which may be longer than the list. */
  public int[] items() {
    return items;
  }

  /** The list's own array, cut to its length. Nobody may write to it, though the list may grow. */
  public int[] trimmed() {
    items = size == items.length || size == 0 ? items : copy(size);
    return size == 0 ? new int[0] : items;
  }

  public int[] toArray() {
    return copy(size);
  }
}
