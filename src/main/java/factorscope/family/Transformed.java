package factorscope.family;

import factorscope.math.transform.Range;
import java.util.Arrays;

/** A bounded variable whose unconstrained coordinate is Gaussian. Its moments are given. */
public record Transformed(Gaussian coordinate, Range range, double mean, double variance)
    implements Continuous {
  @Override
  public boolean hasDensity() {
    return coordinate.hasDensity();
  }

  @Override
  public double logDensity(double x) {
    double u = range.unconstrain(x);
    return Double.isFinite(u)
        ? coordinate.logDensity(u) - range.logJacobian(u)
        : Double.NEGATIVE_INFINITY;
  }

  @Override
  public double[] bulk() {
    double[] ends = coordinate.bulk();
    Arrays.setAll(ends, end -> range.constrain(range.withinEdges(ends[end])));
    return ends;
  }
}
