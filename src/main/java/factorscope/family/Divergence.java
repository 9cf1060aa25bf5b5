package factorscope.family;

import factorscope.math.linear.Cholesky;
import factorscope.math.quadrature.CompositeRule;
import factorscope.math.special.Special;
import java.util.Arrays;
import java.util.List;

/**
 * KL(a‖b) = E_a[log a − log b], and the named terms that add up to it. It is infinite where a has
 * mass that b has not.
 */
public record Divergence(double total, List<Divergence.Term> terms) {
  private static final double NEGLIGIBLE = 5e-5;
  private static final int STRIPS = 1200;

  /** One term of the sum. */
  public record Term(String name, double value) {}

  /** Both must be discrete, or both continuous. Two of one family have a closed form. */
  public static Divergence of(Belief a, Belief b) {
    if (a instanceof Categorical first) {
      return of(first.probabilities(), ((Categorical) b).probabilities());
    }
    Continuous first = (Continuous) a;
    Continuous second = (Continuous) b;
    if (!first.hasDensity() || !second.hasDensity()) {
      return degenerate(first.mean() == second.mean() && first.variance() == second.variance());
    }
    if (a instanceof Gaussian x && b instanceof Gaussian y) {
      return of(alone(x), alone(y));
    }
    if (a instanceof Beta x && b instanceof Beta y) {
      return sum(
          new Term(
              "closed form",
              Dirichlet.divergence(new double[] {x.a(), x.b()}, new double[] {y.a(), y.b()})));
    }
    return a instanceof Gamma x && b instanceof Gamma y ? of(x, y) : byQuadrature(first, second);
  }

  /**
   * For a = N(μ, Σ) and b = N(m, S) in d dimensions, the terms are "volume" ½ ln(|S|/|Σ|), "spread"
   * ½ tr(S⁻¹Σ), "distance" ½ (μ−m)ᵀS⁻¹(μ−m) and "dimension" −d/2.
   */
  public static Divergence of(MvGaussian a, MvGaussian b) {
    int size = a.size();
    double[] root = Cholesky.lower(a.covariance(), size);
    double[] whitener = Cholesky.whitenerOfCovariance(b.covariance(), size);
    if (root == null || whitener == null) {
      return degenerate(
          Arrays.equals(a.mean(), b.mean()) && Arrays.equals(a.covariance(), b.covariance()));
    }
    double volume = 0;
    double spread = 0;
    double distance = 0;
    for (int i = 0; i < size; i++) {
      volume -= Math.log(whitener[i * size + i] * root[i * size + i]);
      double gap = 0;
      for (int j = 0; j <= i; j++) {
        gap += whitener[i * size + j] * (a.mean()[j] - b.mean()[j]);
        double entry = 0;
        for (int k = j; k <= i; k++) {
          entry += whitener[i * size + k] * root[k * size + j];
        }
        spread += entry * entry / 2;
      }
      distance += gap * gap / 2;
    }
    return sum(
        new Term("volume", volume),
        new Term("spread", spread),
        new Term("distance", distance),
        new Term("dimension", -size / 2.0));
  }

  private static MvGaussian alone(Gaussian scalar) {
    return new MvGaussian(new double[] {scalar.mean()}, new double[] {scalar.variance()});
  }

  private static Divergence of(Gamma a, Gamma b) {
    return sum(
        new Term("shape", (a.shape() - b.shape()) * Special.digamma(a.shape())),
        new Term("normalisers", Special.logGamma(b.shape()) - Special.logGamma(a.shape())),
        new Term("rate", b.shape() * Math.log(a.rate() / b.rate())),
        new Term("mean", (b.rate() - a.rate()) * a.mean()));
  }

  private static Divergence of(double[] a, double[] b) {
    double cross = 0;
    for (int state = 0; state < a.length; state++) {
      cross -= a[state] > 0 ? a[state] * Math.log(b[state]) : 0;
    }
    return ofEntropies(cross, Categorical.entropy(a, 0, a.length));
  }

  /** The midpoint rule, over twice the bulk of a. */
  private static Divergence byQuadrature(Continuous a, Continuous b) {
    double[] bulk = a.bulk();
    double margin = (bulk[1] - bulk[0]) / 2;
    double low = a instanceof Gamma ? Math.max(0, bulk[0] - margin) : bulk[0] - margin;
    CompositeRule rule = CompositeRule.midpoint(low, bulk[1] + margin, STRIPS);
    double mass = 0;
    // Past where a tabulated b stops, because its tails no longer count.
    double unseen = 0;
    double cross = 0;
    double entropy = 0;
    for (int strip = 0; strip < STRIPS; strip++) {
      double x = rule.node(strip);
      double log = a.logDensity(x);
      double weight = Math.exp(log) * rule.weight(strip);
      double other = b.logDensity(x);
      if (weight > 1e-11
          && other == Double.NEGATIVE_INFINITY
          && b instanceof Tabulated table
          && !table.fallsToZeroBefore(x)) {
        unseen += weight;
      } else if (weight > 1e-11) {
        mass += weight;
        cross -= weight * other;
        entropy -= weight * log;
      }
    }
    // The strips have missed a spike or a long tail.
    return Math.abs(mass + unseen - 1) < 0.02
            && (unseen < 1e-7 || cross == Double.POSITIVE_INFINITY)
        ? ofEntropies(cross / mass, entropy / mass)
        : sum(new Term("unknown", Double.NaN));
  }

  private static Divergence ofEntropies(double cross, double entropy) {
    return sum(new Term("cross-entropy", cross), new Term("negative entropy", 0 - entropy));
  }

  private static Divergence degenerate(boolean same) {
    return sum(new Term("no density", same ? 0 : Double.POSITIVE_INFINITY));
  }

  private static Divergence sum(Term... terms) {
    double total = 0;
    for (Term term : terms) {
      total += term.value;
    }
    // More than the working's own error below 0 would prove it wrong.
    return new Divergence(
        total >= 0 ? total : total > -NEGLIGIBLE ? 0 : Double.NaN, List.of(terms));
  }
}
