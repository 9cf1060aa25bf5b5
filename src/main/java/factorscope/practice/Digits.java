package factorscope.practice;

/** When a typed number counts as right: its first three digits are, rounded or cut short. */
final class Digits {
  /** A value this small is rounding error, for which 0 is the right answer. */
  private static final double NOTHING = 1e-9;

  /** A probability below this is 0.000. */
  private static final double NO_CHANCE = 5e-4;

  private Digits() {}

  static boolean agree(double given, double truth) {
    if (given == 0 || !Double.isFinite(given)) {
      return given == truth || (given == 0 && Math.abs(truth) < NOTHING);
    }
    double size = given < 0 ? -truth : truth;
    return size >= least(Math.abs(given)) && size <= most(Math.abs(given));
  }

  /** Whether some one scale makes every weight agree. */
  static boolean agreeInProportion(double[] given, double[] weights) {
    double total = 0;
    for (double weight : weights) {
      total += weight;
    }
    double low = 0;
    double high = Double.MAX_VALUE;
    for (int i = 0; i < given.length; i++) {
      double share = weights[i] / total;
      if (given[i] > 0 && share > 0) {
        low = Math.max(low, least(given[i]) / share);
        high = Math.min(high, most(given[i]) / share);
      } else if (!(given[i] == 0 && share < NO_CHANCE)) {
        return false;
      }
    }
    return low > 0 && low <= high;
  }

  /** Whether weights can be probabilities whose digits were rounded or cut short. */
  static boolean sumToOne(double[] given) {
    double low = 0;
    double high = 0;
    for (double weight : given) {
      low += weight == 0 ? 0 : least(weight);
      high += weight == 0 ? NO_CHANCE : most(weight);
    }
    return low <= 1 && high >= 1;
  }

  private static double least(double given) {
    return given - slack(given);
  }

  private static double most(double given) {
    double unit = unit(given);
    return Math.max(given + slack(given), (Math.floor(given / unit + 1e-9) + 1 - 1e-6) * unit);
  }

  /** Never under a thousandth, since the numbers that a student starts from are rounded too. */
  private static double slack(double given) {
    return Math.max(0.5001 * unit(given), given / 1000);
  }

  /** Of the third digit. */
  private static double unit(double given) {
    return Math.pow(10, Math.floor(Math.log(given) / Math.log(10) + 1e-12) - 2);
  }
}
