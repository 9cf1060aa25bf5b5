package factorscope.run;

import java.util.Arrays;

/** Judges a run at the end of each sweep, by how its beliefs have moved. */
final class Convergence {
  /** A change that has doubled this often, in separate sweeps, is growing without bound. */
  private static final int DOUBLINGS = 24;

  /** Smaller cycles are rounding noise. */
  private static final double SMALLEST_CYCLE = 1e-6;

  /** An orbit that never repeats exactly is called a cycle only after this many sweeps. */
  private static final int LONG_WINDOW = 256;

  /** Beliefs have come back when they are within this share of a sweep's move. */
  private static final double RETURN = 0.6;

  // Sweeps fall into windows that end at the powers of two.
  private static final int LEVEL = 0;
  private static final int DOUBLED = 1;
  private static final int WINDOW_PEAK = 2;
  private static final int EARLIER_PEAK = 3;
  private static final int RETURNED = 4;

  private final Beliefs beliefs;
  private final double[] current;
  private final double[] previous;

  /** The beliefs as the window began. A cycle comes back to them. */
  private final double[] anchor;

  private final double[] trend;

  Convergence(Beliefs beliefs, State state) {
    this.beliefs = beliefs;
    previous = state.allocate(beliefs.size());
    anchor = state.allocate(beliefs.size());
    trend = state.allocate(RETURNED + 1);
    current = new double[beliefs.size()];
    restart();
  }

  /** Takes the present beliefs as the start, and forgets the trend. */
  void restart() {
    beliefs.readInto(previous);
    System.arraycopy(previous, 0, anchor, 0, previous.length);
    Arrays.fill(trend, 0);
  }

  /** How far the beliefs have moved since the last call. */
  double measure() {
    beliefs.readInto(current);
    double change = beliefs.distance(previous, current);
    System.arraycopy(current, 0, previous, 0, current.length);
    return change;
  }

  /** For a run that has not settled: whether it is diverging, oscillating or just running. */
  Status judge(int sweep, double change) {
    if (change > 2 * Math.max(trend[LEVEL], 0.5)) {
      trend[LEVEL] = change;
      if (++trend[DOUBLED] >= DOUBLINGS) {
        return Status.DIVERGED;
      }
    }
    trend[WINDOW_PEAK] = Math.max(trend[WINDOW_PEAK], change);
    if (change > SMALLEST_CYCLE
        && sweep > 4
        && !beliefs.arePlainlyApart(anchor, current, RETURN * change)) {
      double away = beliefs.distance(anchor, current);
      if (away <= 1e-8 * change) {
        return Status.OSCILLATING;
      }
      trend[RETURNED] = away < RETURN * change ? 1 : trend[RETURNED];
    }
    if ((sweep & (sweep - 1)) != 0) {
      return Status.RUNNING;
    }
    boolean steady = Math.abs(trend[WINDOW_PEAK] - trend[EARLIER_PEAK]) < 0.01 * trend[WINDOW_PEAK];
    if (sweep > LONG_WINDOW && steady && trend[RETURNED] == 1) {
      return Status.OSCILLATING;
    }
    trend[EARLIER_PEAK] = trend[WINDOW_PEAK];
    trend[WINDOW_PEAK] = 0;
    trend[RETURNED] = 0;
    System.arraycopy(current, 0, anchor, 0, current.length);
    return Status.RUNNING;
  }
}
