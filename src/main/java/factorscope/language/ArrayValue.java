package factorscope.language;

import factorscope.model.Limit;
import factorscope.model.Span;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** An array. One of variables starts at any index, grows in both directions, and may have gaps. */
final class ArrayValue extends Value {
  /** Null while the array is plain numbers, of which NaN is a missing one. */
  private Value[] cells;

  private double[] numbers;

  /** The index that the first cell or number stands for. */
  private int base;

  private int low;
  private int size;
  private boolean pending;

  /**
   * Of a literal. Arrays can hold each other many times over, so these may far outgrow the text.
   */
  private double scalars;

  private int depth;

  /** An array of variables, as yet empty. */
  ArrayValue() {
    cells = new Value[0];
  }

  /** A literal array, which counts from 1. */
  ArrayValue(Value[] items) {
    cells = items;
    base = 1;
    low = 1;
    size = items.length;
    for (Value item : items) {
      pending |= item.isPending();
      if (item instanceof ArrayValue row) {
        scalars += Math.max(row.scalars, row.size);
        depth = Math.max(depth, row.depth + 1);
      } else {
        scalars++;
      }
    }
  }

  /** Part of an array of numbers, counted from 1. */
  ArrayValue(double[] numbers, int from, int count) {
    this.numbers = numbers;
    base = 1 - from;
    low = 1;
    size = count;
    scalars = count;
  }

  ArrayValue withinLimits(Span span) {
    Limit.TERMS.check(scalars, span);
    Limit.NESTING.check(depth, span);
    return this;
  }

  int low() {
    return low;
  }

  int high() {
    return low + size - 1;
  }

  int size() {
    return size;
  }

  /** Null outside the array and in its gaps. */
  Value get(int index) {
    if (index < low || index - low >= size) {
      return null;
    }
    if (cells != null) {
      return cells[index - base];
    }
    double number = numbers[index - base];
    return Double.isNaN(number) ? Constants.MISSING : new Num(number);
  }

  /** The number at a place counted from 0, or NaN if something else is there. */
  double number(int place) {
    return cells == null
        ? numbers[low + place - base]
        : get(low + place) instanceof Num number ? number.value : Double.NaN;
  }

  /** How many cells the array would gain by holding this index. */
  double growth(int index) {
    return size == 0 ? 1 : Math.max(0, Math.max((double) low - index, (double) index - high()));
  }

  void put(int index, Value item) {
    if (cells == null) {
      Value[] items = new Value[size];
      Arrays.setAll(items, i -> get(low + i));
      cells = items;
      base = low;
    }
    int newLow = size == 0 ? index : Math.min(low, index);
    int newSize = size + (int) growth(index);
    if (newLow < base || newLow + newSize > base + cells.length) {
      Value[] larger = new Value[2 * newSize];
      int newBase = size > 0 && index < low ? newLow - newSize : newLow;
      if (size > 0) {
        System.arraycopy(cells, low - base, larger, low - newBase, size);
      }
      cells = larger;
      base = newBase;
    }
    low = newLow;
    size = newSize;
    cells[index - base] = item;
    pending |= item.isPending();
  }

  /** For an array whose rows have gained a discrete variable. */
  void markPending() {
    pending = true;
  }

  /** The same indices, with each item rewritten. */
  ArrayValue map(UnaryOperator<Value> rewrite) {
    ArrayValue result = new ArrayValue();
    for (int index = low; index <= high(); index++) {
      if (get(index) != null) {
        result.put(index, rewrite.apply(get(index)));
      }
    }
    return result;
  }

  /** Adds every scalar, row by row. */
  void flattenInto(List<Value> scalars) {
    for (int index = low; index <= high(); index++) {
      Value item = get(index);
      if (item instanceof ArrayValue row) {
        row.flattenInto(scalars);
      } else if (item != null) {
        scalars.add(item);
      }
    }
  }

  @Override
  boolean isPending() {
    return pending;
  }

  @Override
  String describe() {
    return "an array";
  }
}
