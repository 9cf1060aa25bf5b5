package factorscope.method.meanfield.approximation;

import factorscope.family.Gaussian;
import factorscope.family.MvGaussian;
import factorscope.graph.Sums;
import factorscope.math.RunningMoments;
import factorscope.math.linear.Cholesky;
import factorscope.math.optimise.Dense;
import factorscope.math.quadrature.NormalLattice;
import java.util.Arrays;

/** What q implies about a variable that is a function of a few Gaussian sums, by quadrature. */
final class FunctionBeliefs {

  private final Approximation q;
  private final Sums.Bench bench = new Sums.Bench();

  /** The mean and variance, and the slope along each sum by Stein's lemma. */
  record Moments(Gaussian moments, double[] slopes) {}

  FunctionBeliefs(Approximation q) {
    this.q = q;
  }

  Moments of(Sums function) {
    int size = function.count();
    MvGaussian sums = q.joint(function.sums);
    double centre = function.logValue(sums.mean());
    double[] root = Cholesky.lower(sums.covariance(), size);
    if (root == null) {
      return new Moments(Gaussian.moments(centre, 0), new double[size]);
    }
    NormalLattice lattice = NormalLattice.of(size, size == 1 ? 3 : size == 2 ? 1 : 0);
    double[] values = function.evaluate(bench, lattice, sums.mean(), root);
    RunningMoments moments = new RunningMoments();
    for (int node = 0; node < values.length; node++) {
      // Only far out can a value be too large to hold.
      moments.add(Math.abs(values[node]) < 1e140 ? lattice.weights[node] : 0, values[node]);
      values[node] = Math.abs(values[node]) < 1e140 ? values[node] - centre : 0;
    }
    double[] along = Arrays.copyOfRange(lattice.moments(values, false), 1, 1 + size);
    return new Moments(
        Gaussian.moments(moments.mean(), moments.variance()),
        Dense.transposedTimes(Cholesky.whitenerOfCovariance(sums.covariance(), size), along));
  }
}
