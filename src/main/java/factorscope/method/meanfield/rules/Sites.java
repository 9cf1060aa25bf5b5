package factorscope.method.meanfield.rules;

import factorscope.family.MvGaussian;
import factorscope.graph.Sums;
import factorscope.math.collections.Buckets;
import factorscope.math.collections.IntList;
import factorscope.math.linear.Cholesky;
import factorscope.math.optimise.Dense;
import factorscope.math.quadrature.NormalLattice;
import factorscope.method.meanfield.approximation.Approximation;
import factorscope.method.meanfield.approximation.NormalAverage;
import factorscope.method.meanfield.report.GradientUpdate.Site;
import factorscope.method.meanfield.restate.Averaged;
import factorscope.term.Polynomial;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The non-conjugate densities, each a function of a few sums of real variables, which are Gaussian
 * under q.
 */
final class Sites {
  /** The coarser lattice's error, of which the finer one has about the square. */
  private static final double CLOSE = 1e-3;

  private final Approximation q;
  private final List<Averaged> densities;
  private final Buckets ofGroup;
  private final Sums.Bench bench = new Sums.Bench();
  private final double[] point = new double[1];
  private final double[] value = new double[1];
  private final NormalWithScale[] closedForms;

  /** The latest of each, which serves for as long as its sums' moments stay. */
  private final Site[] latest;

  /** By variable, the most that a sum magnifies its variance. Found when first needed. */
  private double[] steepest;

  Sites(Approximation q) {
    this.q = q;
    densities = q.restated.averaged;
    latest = new Site[densities.size()];
    closedForms = new NormalWithScale[latest.length];
    IntList groups = new IntList();
    IntList places = new IntList();
    for (int i = 0; i < latest.length; i++) {
      IntList own = new IntList();
      for (Polynomial sum : densities.get(i).sums().sums) {
        sum.forEachVariable(variable -> own.addIfAbsent(q.groups.groupOf[variable]));
      }
      for (int k = 0; k < own.size(); k++) {
        groups.add(own.get(k));
        places.add(i);
      }
      closedForms[i] = NormalWithScale.of(densities.get(i).sums());
    }
    ofGroup = Buckets.of(groups, places, latest.length == 0 ? 0 : q.groups.count());
  }

  int count() {
    return latest.length;
  }

  /** About how many values of a density one average of each takes. */
  double evaluations() {
    double total = 0;
    for (int i = 0; i < latest.length; i++) {
      int sums = densities.get(i).sums().count();
      total +=
          closedForms[i] != null ? 4 : sums < 2 ? 100 : NormalLattice.of(sums, 0).weights.length;
    }
    return total;
  }

  boolean touch(int group) {
    return latest.length > 0 && ofGroup.size(group) > 0;
  }

  /** Those that hold a member, under q as it stands, each times the probability that it applies. */
  List<Site> of(int group, Mixtures mixtures) {
    List<Site> sites = new ArrayList<>();
    for (int i : ofGroup.slice(group)) {
      double share = mixtures.shares.of(densities.get(i).factor(), densities.get(i).branch());
      if (share > 0) {
        sites.add(share == 1 ? site(i) : site(i).times(share));
      }
    }
    return sites;
  }

  double expectedLog(int density) {
    return site(density).value();
  }

  /** Σ E[log f], outside mixtures. */
  double objective() {
    double sum = 0;
    for (int i = 0; i < latest.length; i++) {
      sum += densities.get(i).branch() < 0 ? expectedLog(i) : 0;
    }
    return sum;
  }

  /**
   * Under a vague prior a factor such as exp(−eˢ) has no useful average, so each sum starts with a
   * variance near 1.
   */
  double widestStart(int variable) {
    if (steepest == null && latest.length > 0) {
      steepest = new double[q.at.length];
      for (Averaged density : densities) {
        for (Polynomial sum : density.sums().sums) {
          int count = sum.termCount();
          for (Polynomial.Summand term = sum.terms(); term != null; term = term.next()) {
            int own = term.monomial().variable();
            steepest[own] =
                Math.max(steepest[own], count * term.coefficient() * term.coefficient());
          }
        }
      }
    }
    return steepest == null ? Double.POSITIVE_INFINITY : 1 / steepest[variable];
  }

  private Site site(int i) {
    Averaged density = densities.get(i);
    MvGaussian moments = q.joint(density.sums().sums);
    if (latest[i] == null
        || !Arrays.equals(latest[i].moments().mean(), moments.mean())
        || !Arrays.equals(latest[i].moments().covariance(), moments.covariance())) {
      int size = moments.size();
      double[] slopes = new double[size];
      double[] precision = new double[size * size];
      double average =
          closedForms[i] != null && moments.covariance()[1] == 0
              ? closedForms[i].average(moments, slopes, precision)
              : size > 1
                  ? overSeveral(density.sums(), moments, slopes, precision)
                  : size == 1
                      ? overOne(density.sums(), moments, slopes, precision)
                      : density.sums().logValue();
      latest[i] =
          new Site(density.factor(), density.sums().sums, moments, average, slopes, precision);
    }
    return latest[i];
  }

  private double overOne(Sums density, MvGaussian moments, double[] slopes, double[] precision) {
    NormalAverage.Result average =
        NormalAverage.of(
            sum -> {
              point[0] = sum;
              density.evaluate(bench, point, 1, value);
              return value[0];
            },
            moments.mean()[0],
            moments.variance(0));
    slopes[0] = average.slope();
    precision[0] = average.precision();
    return average.value();
  }

  /**
   * Stein's lemma as in {@link NormalAverage}: with s = m + Rξ, g = R⁻ᵀE[ξh] and λ = −R⁻ᵀE[(ξξᵀ −
   * I)h]R⁻¹.
   */
  private double overSeveral(
      Sums density, MvGaussian moments, double[] slopes, double[] precision) {
    int size = moments.size();
    double[] root = Cholesky.lower(moments.covariance(), size);
    if (root == null) {
      return Double.NEGATIVE_INFINITY;
    }
    double centre = density.logValue(moments.mean());
    double[] sums = null;
    for (int level = 0; level < NormalLattice.finestLevel(size); level++) {
      NormalLattice lattice = NormalLattice.of(size, level);
      double[] logs = density.evaluate(bench, lattice, moments.mean(), root);
      for (int node = 0; node < logs.length; node++) {
        logs[node] -= centre;
      }
      sums = lattice.moments(logs, false);
      if (!(Math.abs(sums[0] - lattice.moments(logs, true)[0])
          > CLOSE * Math.max(1, Dense.length(sums)))) {
        break;
      }
    }
    double[] whitener = Cholesky.whitenerOfCovariance(moments.covariance(), size);
    System.arraycopy(
        Dense.transposedTimes(whitener, Arrays.copyOfRange(sums, 1, 1 + size)), 0, slopes, 0, size);
    double[] curvature =
        Dense.plus(Arrays.copyOfRange(sums, 1 + size, sums.length), -sums[0], Dense.identity(size));
    for (int at = 0; at < precision.length; at++) {
      precision[at] =
          -Dense.dot(
              Dense.column(whitener, size, at / size),
              Dense.times(curvature, Dense.column(whitener, size, at % size)));
    }
    return Double.isFinite(sums[0] + centre) ? sums[0] + centre : Double.NEGATIVE_INFINITY;
  }
}
