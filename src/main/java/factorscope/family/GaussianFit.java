package factorscope.family;

import factorscope.math.optimise.LineSearch;
import factorscope.math.quadrature.CompositeRule;
import java.util.ArrayList;
import java.util.List;

/** Fits a Gaussian q to a density p, by either direction of the KL divergence. */
public final class GaussianFit {
  private static final int MOST_STEPS = 200;

  /** In standard deviations: every sixteenth of one, out to 7. */
  private static final CompositeRule RULE = CompositeRule.midpoint(-225.0 / 32, 225.0 / 32, 225);

  /** The longest move, in standard deviations or in their logarithm. It keeps the search local. */
  private static final double LONGEST = 0.5;

  private static final double SHORTEST = 1e-8;

  /** KL(q‖p) up to a constant, and its natural gradient in the standardised mean and the log sd. */
  private record Point(double mean, double sd, double loss, double alongMean, double alongSpread) {}

  private GaussianFit() {}

  /**
   * Descends KL(q‖p) to the local minimum that a start leads to.
   *
   * @return every q on the way, from the start to the minimum; only the start if its KL is infinite
   */
  public static List<Gaussian> seekMode(Continuous p, Gaussian start) {
    List<Gaussian> path = new ArrayList<>(List.of(start));
    Point point =
        p.hasDensity() && start.hasDensity()
            ? at(p, start.mean(), Math.sqrt(start.variance()))
            : null;
    while (point != null && Double.isFinite(point.loss) && path.size() <= MOST_STEPS) {
      point = descend(p, point);
      if (point != null) {
        path.add(Gaussian.moments(point.mean, point.sd * point.sd));
      }
    }
    return path;
  }

  /** Null where no step lowers the loss. */
  private static Point descend(Continuous p, Point from) {
    double length = Math.max(Math.abs(from.alongMean), Math.abs(from.alongSpread));
    return LineSearch.backtrack(
        Math.min(1, LONGEST / length),
        SHORTEST / length,
        step ->
            at(
                p,
                from.mean + step * from.alongMean * from.sd,
                from.sd * Math.exp(step * from.alongSpread)),
        to -> to.loss < from.loss);
  }

  /** The gradient comes from moving q's weights, so p need have no derivative. */
  private static Point at(Continuous p, double mean, double sd) {
    double centre = p.logDensity(mean);
    double level = 0;
    double slope = 0;
    double curve = 0;
    for (int i = 0; i < RULE.size(); i++) {
      double z = RULE.node(i);
      double term =
          RULE.weight(i)
              * Math.exp(Gaussian.logDensity(z, 1))
              * (p.logDensity(mean + sd * z) - centre);
      level += term;
      slope += z * term;
      curve += (z * z - 1) * term;
    }
    return new Point(mean, sd, -centre - level - Math.log(sd), slope, (curve + 1) / 2);
  }
}
