package factorscope.family;

/** A distribution of a variable that is not discrete. */
public sealed interface Continuous extends Belief
    permits Gaussian, Gamma, InverseGamma, Beta, GaussianMixture, Tabulated, Transformed {
  double mean();

  double variance();

  /** Whether it has a density that integrates to 1. */
  boolean hasDensity();

  double logDensity(double x);

  /** The ends of a range that holds nearly all the mass. */
  double[] bulk();
}
