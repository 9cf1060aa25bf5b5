package factorscope.run;

import factorscope.math.Hot;
import factorscope.model.Limit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The flat arrays that hold all that a run changes, so that a copy of them is a checkpoint. */
public final class State {
  private final List<double[]> arrays = new ArrayList<>();
  private final List<Runnable> listeners = new ArrayList<>();
  private int size;

  /** The length is a double, so that one past the limit is refused and does not wrap round. */
  public double[] allocate(double length) {
    Limit.STATE.check(size + length, null);
    double[] array = new double[(int) length];
    arrays.add(array);
    size += array.length;
    return array;
  }

  public int size() {
    return size;
  }

  /**
   * Copies every array, into those of an earlier copy if one is given. An array of ones, as
   * messages start, is left null.
   */
  public double[][] copy(double[][] spare) {
    double[][] copy = spare != null ? spare : new double[arrays.size()][];
    for (int i = 0; i < copy.length; i++) {
      double[] array = arrays.get(i);
      if (copy[i] == null && !isOnes(array)) {
        copy[i] = new double[array.length];
      }
      if (copy[i] != null) {
        System.arraycopy(array, 0, copy[i], 0, array.length);
      }
    }
    return copy;
  }

  @Hot
  private static boolean isOnes(double[] array) {
    int at = 0;
    while (at < array.length && array[at] == 1) {
      at++;
    }
    return at == array.length;
  }

  /** For one who keeps something that was worked out from the state. */
  public void onRestore(Runnable listener) {
    listeners.add(listener);
  }

  public void restoreFrom(double[][] copy) {
    listeners.forEach(Runnable::run);
    for (int i = 0; i < copy.length; i++) {
      if (copy[i] == null) {
        Arrays.fill(arrays.get(i), 1);
      } else {
        System.arraycopy(copy[i], 0, arrays.get(i), 0, copy[i].length);
      }
    }
  }
}
