package factorscope.family;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import factorscope.testing.Matrix;
import factorscope.testing.Quadrature;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** KL divergences against their definitions, and the fits that minimise them. */
class DivergenceTest {
  private static final GaussianMixture TWO_MODES =
      new GaussianMixture(new double[] {0.3, 0.7}, new double[] {-3, 3}, new double[] {0.25, 1});

  static Stream<Continuous[]> pairs() {
    return Stream.of(
        new Continuous[] {Gaussian.moments(0, 1), Gaussian.moments(1, 4)},
        new Continuous[] {new Gamma(3, 2), new Gamma(5, 1.5)},
        new Continuous[] {TWO_MODES, Gaussian.moments(1, 3)});
  }

  private static double byDefinition(Continuous a, Continuous b) {
    return Quadrature.integral(
        x -> Math.exp(a.logDensity(x)) * (a.logDensity(x) - b.logDensity(x)),
        a instanceof Gamma ? 1e-9 : -30,
        30);
  }

  @ParameterizedTest
  @MethodSource("pairs")
  void bothDirectionsMatchTheDefinition(Continuous a, Continuous b) {
    assertEquals(byDefinition(a, b), Divergence.of(a, b).total(), 1e-6);
    assertEquals(byDefinition(b, a), Divergence.of(b, a).total(), 1e-6);
  }

  @Test
  void eachMultivariateTermMatchesDenseAlgebra() {
    Matrix first = new Matrix(3, new double[] {2, 0.5, -0.3, 0.5, 1, 0.2, -0.3, 0.2, 3});
    Matrix second = new Matrix(3, new double[] {1, -0.4, 0, -0.4, 2, 0.9, 0, 0.9, 1.5});
    Matrix gap = new Matrix(1, new double[] {1, -2, 0.5});
    Matrix ratio = second.inverse().times(first);
    double[] expected = {
      (second.logDeterminant() - first.logDeterminant()) / 2,
      (ratio.get(0, 0) + ratio.get(1, 1) + ratio.get(2, 2)) / 2,
      gap.dot(second.inverse().times(gap)) / 2,
      -1.5
    };
    Divergence found =
        Divergence.of(
            new MvGaussian(gap.entries(), first.entries()),
            new MvGaussian(new double[3], second.entries()));
    assertArrayEquals(
        expected, found.terms().stream().mapToDouble(Divergence.Term::value).toArray(), 1e-12);
    assertEquals(Arrays.stream(expected).sum(), found.total(), 1e-12);
  }

  @Test
  void aZeroIsInfiniteInOneDirectionOnly() {
    Categorical narrow = new Categorical(new double[] {1, 0});
    Categorical wide = new Categorical(new double[] {0.25, 0.75});
    assertEquals(Math.log(4), Divergence.of(narrow, wide).total(), 1e-12);
    assertEquals(Double.POSITIVE_INFINITY, Divergence.of(wide, narrow).total());
    assertEquals(
        Double.POSITIVE_INFINITY, Divergence.of(Gaussian.moments(0, 1), Gaussian.FLAT).total());
  }

  @Test
  void aTableThatFadesOutIsNoZero() {
    Gaussian standard = Gaussian.moments(0, 1);
    Gaussian wide = Gaussian.moments(0, 9);
    assertEquals(Double.NaN, Divergence.of(wide, tabulated(standard, -6)).total());
    assertEquals(Double.POSITIVE_INFINITY, Divergence.of(wide, tabulated(standard, 0)).total());
    Gaussian narrow = Gaussian.moments(0, 0.25);
    assertEquals(
        Divergence.of(narrow, standard).total(),
        Divergence.of(narrow, tabulated(standard, -6)).total(),
        1e-4);
    Tabulated bars = Tabulated.ofBars(-3, 3, new double[] {0.1, 0.3, 0.1}, 0, 1);
    assertEquals(Double.NaN, Divergence.of(wide, bars).total());
  }

  private static Tabulated tabulated(Gaussian density, double from) {
    double[] xs = new double[601];
    Arrays.setAll(xs, i -> from + (6 - from) * i / 600);
    return new Tabulated(
        xs, Arrays.stream(xs).map(x -> Math.exp(density.logDensity(x))).toArray(), 0, 1);
  }

  private static void assertLocalMinimum(Gaussian fit, ToDoubleFunction<Gaussian> loss) {
    for (double nudge : new double[] {-1e-3, 1e-3}) {
      assertTrue(
          loss.applyAsDouble(Gaussian.moments(fit.mean() + nudge, fit.variance()))
              > loss.applyAsDouble(fit));
      assertTrue(
          loss.applyAsDouble(Gaussian.moments(fit.mean(), fit.variance() * (1 + nudge)))
              > loss.applyAsDouble(fit));
    }
  }

  @ParameterizedTest
  @CsvSource({"-2, -3", "-8, -3", "1.5, 3"})
  void theOtherDirectionSeeksTheModeNearItsStart(double start, double mode) {
    List<Gaussian> path = GaussianFit.seekMode(TWO_MODES, Gaussian.moments(start, 0.1));
    Gaussian fit = path.get(path.size() - 1);
    assertEquals(mode, fit.mean(), 0.02);
    assertLocalMinimum(fit, q -> byDefinition(q, TWO_MODES));
  }

  @Test
  void anEllipseLiesAtItsDistance() {
    Matrix covariance = new Matrix(2, new double[] {2, -1, -1, 3});
    double[] outline = new MvGaussian(new double[] {1, 5}, covariance.entries()).ellipse(2, 7);
    for (int i = 0; i < 7; i++) {
      Matrix gap = new Matrix(1, new double[] {outline[2 * i] - 1, outline[2 * i + 1] - 5});
      assertEquals(4, gap.dot(covariance.inverse().times(gap)), 1e-12);
    }
  }
}
