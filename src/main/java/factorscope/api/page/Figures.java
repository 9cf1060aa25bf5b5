package factorscope.api.page;

import factorscope.explain.Sentences;
import factorscope.family.Beta;
import factorscope.family.Categorical;
import factorscope.family.Continuous;
import factorscope.family.Distribution;
import factorscope.family.Gamma;
import factorscope.math.Numerals;
import factorscope.model.Domain;
import factorscope.model.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A distribution in a few labelled numbers, for a table. */
final class Figures {
  private static final int LISTED_STATES = 8;
  private static final int DIGITS = 6;

  private Figures() {}

  /** A mean that should be 0 comes out as rounding error, which would read as a result. */
  static double denoised(double mean, double spread) {
    return Math.abs(mean) < 1e-12 * spread ? 0 : mean;
  }

  static String text(double value) {
    return Numerals.rounded(value, DIGITS).replace('-', '−');
  }

  /**
   * Rows of a label, the belief's figure and the true one. The truth may be null, and so may a
   * figure.
   */
  static List<Object> beside(
      Method method, Domain domain, Distribution belief, Distribution truth) {
    List<Object> rows = new ArrayList<>();
    if (belief instanceof Categorical q) {
      Categorical p = (Categorical) truth;
      for (int state = domain.size() == 2 ? 1 : 0; state < domain.size(); state++) {
        if (domain.size() <= LISTED_STATES || state == q.mode()) {
          rows.add(
              row(
                  weightOf(method, domain, state),
                  q.probabilities()[state],
                  p == null ? Double.NaN : p.probabilities()[state]));
        }
      }
      if (domain.isNumbered() && !domain.isZeroOrOne() && method != Method.MAXPRODUCT) {
        rows.add(
            row(
                "mean",
                denoised(q.mean(domain::value), 1),
                p == null ? Double.NaN : denoised(p.mean(domain::value), 1)));
      }
      return rows;
    }
    Continuous q = proper((Continuous) belief);
    Continuous p = proper((Continuous) truth);
    rows.add(row("mean", mean(q), mean(p)));
    rows.add(
        row("variance", ((Continuous) belief).variance(), p == null ? Double.NaN : p.variance()));
    if (belief instanceof Beta beta) {
      rows.add(row("a", beta.a(), Double.NaN));
      rows.add(row("b", beta.b(), Double.NaN));
    }
    if (belief instanceof Gamma gamma) {
      rows.add(row("shape", gamma.shape(), Double.NaN));
      rows.add(row("rate", gamma.rate(), Double.NaN));
    }
    return rows;
  }

  /** A max-marginal is no probability. */
  static String weightOf(Method method, Domain domain, int state) {
    return (method == Method.MAXPRODUCT ? "score(" : "P(") + Sentences.label(domain, state) + ")";
  }

  private static Continuous proper(Continuous distribution) {
    return distribution != null && (distribution.hasDensity() || distribution.variance() == 0)
        ? distribution
        : null;
  }

  private static double mean(Continuous distribution) {
    return distribution == null
        ? Double.NaN
        : denoised(distribution.mean(), Math.sqrt(distribution.variance()));
  }

  private static List<String> row(String label, double belief, double truth) {
    return Arrays.asList(
        label,
        Double.isNaN(belief) ? null : text(belief),
        Double.isNaN(truth) ? null : text(truth));
  }
}
