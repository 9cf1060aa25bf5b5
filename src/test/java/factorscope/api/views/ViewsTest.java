package factorscope.api.views;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import factorscope.api.Session;
import factorscope.api.canvas.Edits;
import factorscope.api.json.Json;
import factorscope.api.page.Explorer;
import factorscope.api.protocol.FrameRequest;
import factorscope.family.Gaussian;
import factorscope.family.MvGaussian;
import factorscope.testing.Models;
import factorscope.testing.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the views compute, against answers worked by hand. */
class ViewsTest {
  private static Map<String, Object> viewAtEnd(String source, String name) {
    Session session = Models.open(source);
    session.runToEnd();
    Explorer explorer = new Explorer(session);
    session.truth();
    Object frame =
        explorer.frame(
            Long.MAX_VALUE,
            new FrameRequest(new int[0], false, name, "", "", 0, -1, -1, -1, false));
    return Values.object(Values.object(Json.read(Json.write(frame))).get("view"));
  }

  private static Object at(Object value, Object... path) {
    Object found = value;
    for (Object key : path) {
      found =
          key instanceof Integer index
              ? ((List<?>) found).get(index)
              : Values.object(found).get(key);
    }
    return found;
  }

  @Test
  void aLineHasTheBandOfItsJointPosterior() {
    Map<String, Object> fit =
        viewAtEnd(
            """
 data x = [0, 1, 2]
 data y = [1, 2, 4]
 a ~ Normal(0, 1)
 b ~ Normal(0, 1)
 for n in 1..3 { y[n] ~ Normal(a + b * x[n], 1) }
 infer meanfield q(a, b)""",
            "fit");
    // The precision is [[4, 3], [3, 6]] and the shift [7, 10].
    for (int point : new int[] {0, 20, 50}) {
      double x = (Double) at(fit, "bands", 1, "xs", point);
      double variance = (6 - 6 * x + 4 * x * x) / 15;
      assertEquals((12 + 19 * x) / 15, (Double) at(fit, "bands", 1, "means", point), 1e-12);
      assertEquals(2 * Math.sqrt(variance), (Double) at(fit, "bands", 1, "reaches", point), 1e-12);
      assertEquals(
          2 * Math.sqrt(variance + 1), (Double) at(fit, "bands", 0, "reaches", point), 1e-12);
    }
    assertEquals(List.of(1.0, 2.0, 4.0), at(fit, "data", "means"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "y[n] ~ Bernoulli(Phi(dot(X[n], w)))",
        "a[n] = dot(X[n], w)\ny[n] ~ Bernoulli(Phi(a[n]))",
        "t[n] ~ Normal(dot(X[n], w), 1)\nobserve (t[n] > 0) == y[n]"
      })
  void aProbitHasOneBoundaryHoweverItIsWritten(String likelihood) {
    String model =
"""
data X = [[1, 0, 1], [1, 2, -1], [1, -1, 0.5], [1, 1, 2], [1, -2, -1]]
data y = [1, 0, 0, 1, 0]
for j in 1..3 { w[j] ~ Normal(0, 1) }
for n in 1..5 {
@
}
infer ep q(w)""";
    Object expected =
        viewAtEnd(
            model.replace(
                "@",
                "t[n] ~ Normal(dot(X[n], w), 1)\nif y[n] == 1 { observe t[n] > 0 } else { observe t[n] < 0 }"),
            "boundary");
    Object found = viewAtEnd(model.replace("@", likelihood), "boundary");
    assertEquals(at(expected, "points"), at(found, "points"));
    double[] heights = Values.numbers(at(expected, "chances", "values"));
    assertArrayEquals(
        heights,
        Values.numbers(at(found, "chances", "values")),
        2e-3 * Arrays.stream(heights).max().orElseThrow());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"sigmoid(a + b * u[n] + c * v[n])", "1 / (1 + exp(-a - b * u[n] - c * v[n]))"})
  void aLogisticBoundaryAveragesItsLinkOverQ(String chance) {
    String source =
"""
data u = [0, 2, -1, 1, -2]
data v = [1, -1, 0.5, 2, -1]
data y = [1, 0, 0, 1, 0]
a ~ Normal(0, 1)
b ~ Normal(0, 1)
c ~ Normal(0, 1)
for n in 1..5 { y[n] ~ Bernoulli(@) }
infer laplace"""
            .replace("@", chance);
    Object view = viewAtEnd(source, "boundary");
    assertEquals(List.of(2.0, -1.0), at(view, "points", 1, "at"));
    Session session = Models.open(source);
    session.runToEnd();
    Gaussian score =
        session.joint(0, 1, 2).linear(new double[] {1, firstCell(view, "x"), firstCell(view, "y")});
    double expected = 0;
    for (int i = -800; i <= 800; i++) {
      double z = i / 100.0;
      expected +=
          Math.exp(-z * z / 2)
              / Math.sqrt(2 * Math.PI)
              / 100
              / (1 + Math.exp(-score.mean() - z * Math.sqrt(score.variance())));
    }
    double half = (Double) at(view, "chances", "levels", 2);
    assertEquals(expected, (Double) at(view, "chances", "values", 0) / half / 2, 3e-3);
  }

  private static double firstCell(Object view, String axis) {
    double[] range = Values.numbers(at(view, "chances", axis));
    return range[0] + (range[1] - range[0]) / 2 / (Double) at(view, "chances", "size");
  }

  @Test
  void aRobustFitPassesByItsOutlier() {
    Object fit =
        viewAtEnd(
"""
data x = [0, 1, 2, 3, 4, 5]
data y = [1, 3, 5, 30, 9, 11]
a ~ Normal(0, sd=5)
b ~ Normal(0, sd=5)
for n in 1..6 { y[n] ~ StudentT(3, a + b * x[n], 0.2) }
infer meanfield q(a, b)""",
            "fit");
    assertEquals(List.of(1.0, 3.0, 5.0, 30.0, 9.0, 11.0), at(fit, "data", "means"));
    assertEquals(
        1 + 2 * (Double) at(fit, "bands", 1, "xs", 25),
        (Double) at(fit, "bands", 1, "means", 25),
        0.05);
  }

  @Test
  void aGaussianProcessIsDrawnAlongItsInputs() {
    Object curve =
        viewAtEnd(
"""
data x = [30, 0, 10, 50, 20, 40]
data y = [3, 0, 1, 5, 2, 4]
const K = [[exp(-(x[i] - x[j])^2) for j in 1..6] for i in 1..6]
f ~ MvNormal(zeros(6), covariance=K)
for i in 1..6 { y[i] ~ Normal(f[i], 1) }""",
            "series");
    assertEquals(List.of("x", "f"), at(curve, "axes"));
    assertEquals(List.of(0.0, 10.0, 20.0, 30.0, 40.0, 50.0), at(curve, "bands", 1, "xs"));
    // Inputs this far apart are independent, so each mean is half its datum.
    assertArrayEquals(
        new double[] {0, 0.5, 1, 1.5, 2, 2.5},
        Values.numbers(at(curve, "bands", 1, "means")),
        1e-9);
  }

  @Test
  void unrelatedFeaturesAreDrawnRowByRow() {
    assertEquals(
        "row",
        at(
            viewAtEnd(
                """
 data X = [[1, 5], [2, 3], [4, 4]]
 data y = [1, 2, 4]
 for j in 1..2 { w[j] ~ Normal(0, 1) }
 for n in 1..3 { y[n] ~ Normal(dot(X[n], w), 1) }""",
                "fit"),
            "axes",
            0));
  }

  @Test
  void aSeriesPutsEachDatumOnTheScaleOfItsState() {
    Map<String, Object> series =
        viewAtEnd(
            """
 data y = [3, NA, 5, 7]
 x[1] ~ Normal(0, 1)
 for n in 2..4 { x[n] ~ Normal(x[n-1], 1) }
 for n in 1..4 { y[n] ~ Normal(2 * x[n] + 1, 1) }""",
            "series");
    assertEquals(List.of(1.0, 3.0, 4.0), at(series, "data", "xs"));
    assertEquals(List.of(1.0, 2.0, 3.0), at(series, "data", "means"));
  }

  @Test
  void aCutDistributionHasNoGaussianMinima() {
    Map<String, Object> view = viewAtEnd("t ~ Normal(0, variance=2)\nobserve t > 0", "closeup");
    assertEquals(1, ((List<?>) view.get("divergences")).size());
    assertEquals(Double.POSITIVE_INFINITY, at(view, "divergences", 0, "fromQ"));
  }

  @Test
  void twoTablesDivergeByTheirEntropies() {
    Map<String, Object> view = viewAtEnd("a ~ Bernoulli(0.5)\nb ~ Bernoulli(0.2)", "divergence");
    assertEquals(
        0.5 * Math.log(0.5 / 0.2) + 0.5 * Math.log(0.5 / 0.8),
        (Double) at(view, "directions", 0, "total"),
        1e-12);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
 ''                          | 0 | 1 | q(x[1], x[2])
 q(x[1], x[2]) q(x[2], x[3]) | 0 | 2 | q(x[1], x[2], x[3])
 q(x)                        | 0 | 3 | q(x[1], x[2], x[3]) q(x[2], x[3], x[4])
 q(x[1], x[2])               | 1 | 0 | ''
 tied(x)                     | 2 | 3 | q(x[3], x[4])
 """)
  void togglingAnEdgeLeavesTheCliquesOfTheGraph(
      String before, double from, double to, String after) {
    String model = "var x[1..4] in {0, 1}\nfactor 1 + sum(x)\ninfer meanfield ";
    assertEquals(
        (model + after).strip(),
        Edits.apply(model + before, Values.named("kind", "edge", "from", from, "to", to))
            .source()
            .strip());
  }

  @Test
  void gaussianGroupsMergeAndLoseOneMember() {
    String model = "for i in 1..4 { x[i] ~ Normal(0, 1) }\ninfer meanfield ";
    Map<String, Object> toggle = Values.named("kind", "edge", "from", 1.0, "to", 2.0);
    String merged = Edits.apply(model + "q(x[1], x[2]) q(x[3], x[4])", toggle).source();
    assertEquals(model + "q(x)", merged);
    assertEquals(model + "q(x[1], x[2], x[4])", Edits.apply(merged, toggle).source());
  }

  @Test
  void draggingAnAxisTurnsTheEllipseAndKeepsTheOtherAxis() {
    assertEquals(
        "MvNormal([0, 0], covariance=[[16.36, 11.52], [11.52, 9.64]])",
        Handles.dragged(new MvGaussian(new double[] {0, 0}, new double[] {4, 0, 0, 1}), 1, 8, 6));
  }

  /** The prior is all there is, so Laplace's q is the truth, and no Gamma is. */
  @Test
  void aTransformedBeliefHasItsOwnShape() {
    Map<String, Object> view = viewAtEnd("s ~ LogNormal(0.3, sd=0.8)\ninfer laplace", "closeup");
    assertEquals(0, (Double) at(view, "row", "error"), 2e-3);
    assertEquals(0, (Double) at(view, "divergences", 0, "fromP"), 2e-3);
  }

  @Test
  void aChainIsJudgedByItsDrawsAndNotByOneGaussian() {
    String source = "x ~ Normal(0, sd=2)\ny ~ Normal(x^2, sd=1)\nobserve y = 2\ninfer gibbs";
    assertEquals("draws", at(viewAtEnd(source, "closeup"), "samples", "name"));
    Object table = viewAtEnd(source, "marginals");
    assertEquals(0, (Double) at(table, "rows", 0, "error"), 0.06);
    assertEquals("0", at(table, "rows", 0, "figures", 0, 2));
  }
}
