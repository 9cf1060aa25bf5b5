package factorscope.distribution;

import factorscope.math.sampling.Seeded;
import factorscope.math.special.Special;
import factorscope.model.Signature;
import factorscope.model.Signature.Slot;
import factorscope.model.Support;
import java.util.List;
import org.apache.commons.numbers.gamma.LogBeta;

/** t(x; ν, m, s) = (1 + z²/ν)^(−(ν + 1)/2) / (s √ν B(ν/2, 1/2)), where z = (x − m)/s. */
final class StudentT extends Distribution {
  /** What depends on the degrees of freedom alone. It takes most of the time, and rows share it. */
  private record OfDf(double df, double logBeta, double digammas) {
    static OfDf of(double df) {
      return new OfDf(
          df, LogBeta.value(df / 2, 0.5), Special.digamma((df + 1) / 2) - Special.digamma(df / 2));
    }
  }

  private OfDf latest = new OfDf(Double.NaN, 0, 0);

  StudentT() {
    super(
        new Signature(
            "StudentT",
            "t",
            "Student's t",
            "StudentT(df, location, scale)",
            "A bell with heavy tails, which outliers pull less than a Gaussian.",
            Support.REAL,
            List.of(
                Slot.of(
                    "df",
                    Support.POSITIVE,
                    "4",
                    "The degrees of freedom. The fewer, the heavier the tails."),
                Slot.of("location", Support.REAL, "0", "The centre of the distribution."),
                Slot.of(
                    "scale",
                    Support.POSITIVE,
                    "1",
                    "The width, which nears the standard deviation as `df` grows."))));
  }

  @Override
  public double logDensity(double[] arguments, double[] gradient) {
    double df = arguments[1];
    OfDf shared = latest;
    if (shared.df != df) {
      shared = OfDf.of(df);
      latest = shared;
    }
    double scale = arguments[3];
    double z = (arguments[0] - arguments[2]) / scale;
    double logKernel = Math.log1p(z * z / df);
    if (gradient != null) {
      double pull = (df + 1) * z / (df + z * z);
      gradient[0] = -pull / scale;
      gradient[1] = 0.5 * (shared.digammas - logKernel + (pull * z - 1) / df);
      gradient[2] = pull / scale;
      gradient[3] = (pull * z - 1) / scale;
    }
    return -0.5 * (df + 1) * logKernel - Math.log(scale * Math.sqrt(df)) - shared.logBeta;
  }

  /** A Gaussian whose precision is a Gamma draw. */
  @Override
  public void draw(double[] arguments, Seeded random) {
    double half = arguments[1] / 2;
    double precision = Math.max(LEAST_DRAW, random.gamma(half) / half);
    arguments[0] = arguments[2] + arguments[3] * random.normal() / Math.sqrt(precision);
  }

  @Override
  public boolean hasPowerTail() {
    return true;
  }
}
