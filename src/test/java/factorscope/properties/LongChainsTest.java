package factorscope.properties;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import factorscope.api.Session;
import factorscope.math.collections.Assignments;
import factorscope.math.special.Special;
import factorscope.method.meanfield.report.DirichletUpdate;
import factorscope.run.Probe;
import factorscope.testing.GeneratedCases;
import factorscope.testing.Models;
import factorscope.testing.Result;
import factorscope.testing.Seeds;
import factorscope.testing.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules that only long or wide models reach, against enumeration and closed forms. */
class LongChainsTest {
  private static final int NODES = 9;

  /** One group over a forest is exact, whatever its zeros and however strong its couplings. */
  @TestFactory
  Stream<DynamicTest> aGroupOverAForestIsExact() throws IOException {
    GeneratedCases cases = new GeneratedCases("forests");
    for (int seed = 0; seed < 12; seed++) {
      Random random = Seeds.random(seed);
      double strength = seed % 3 == 2 ? 400 : 1;
      int[] sizes =
          IntStream.range(0, NODES).map(i -> i == 0 ? 3 : 2 + random.nextInt(2)).toArray();
      List<Integer> names = new ArrayList<>(IntStream.range(0, NODES).boxed().toList());
      Collections.shuffle(names, random);
      StringBuilder text = new StringBuilder();
      for (int i = 0; i < NODES; i++) {
        text.append("var x" + i + " in 1.." + sizes[i] + "\n");
      }
      int[][] pairs = new int[NODES - 2][];
      double[][][] logs = new double[pairs.length][][];
      for (int i = 0; i < pairs.length; i++) {
        int a = names.get(i + 1);
        int b = names.get(seed % 2 == 0 ? random.nextInt(i + 1) : 0);
        pairs[i] = new int[] {a, b};
        logs[i] = new double[sizes[a]][sizes[b]];
        for (double[] row : logs[i]) {
          Arrays.setAll(row, s -> strength * Seeds.between(random, -1, 1));
        }
        text.append("const T" + i + " = " + Arrays.deepToString(logs[i]) + "\n");
        text.append("factor exp(T" + i + "[x" + a + ", x" + b + "])\n");
        if (seed % 3 == 1) {
          text.append("factor x" + a + " != 1 or x" + b + " != 2\n");
          logs[i][0][1] = Double.NEGATIVE_INFINITY;
        }
      }
      text.append("infer meanfield q(x0, x1, x2, x3, x4, x5, x6, x7, x8)");
      cases.add("forest-" + seed, text.toString(), enumerated(sizes, pairs, logs), 1e-9);
    }
    return cases.tests();
  }

  private static Map<String, Object> enumerated(int[] sizes, int[][] pairs, double[][][] logs) {
    double[][] marginals = new double[NODES][3];
    for (double[] row : marginals) {
      Arrays.fill(row, Double.NEGATIVE_INFINITY);
    }
    double logZ = Double.NEGATIVE_INFINITY;
    int[] states = new int[NODES];
    do {
      double log = 0;
      for (int i = 0; i < pairs.length; i++) {
        log += logs[i][states[pairs[i][0]]][states[pairs[i][1]]];
      }
      logZ = Special.logAdd(logZ, log);
      for (int i = 0; i < NODES; i++) {
        marginals[i][states[i]] = Special.logAdd(marginals[i][states[i]], log);
      }
    } while (Assignments.next(states, sizes));
    Map<String, Object> expected = new HashMap<>();
    for (int i = 0; i < NODES; i++) {
      List<Double> probabilities = new ArrayList<>();
      for (int state = 0; state < sizes[i]; state++) {
        probabilities.add(Math.exp(marginals[i][state] - logZ));
      }
      expected.put("x" + i, Values.named("probabilities", probabilities));
    }
    return Values.named("marginals", expected, "logZ", logZ);
  }

  /** Written out statement by statement, no two links share a table and no sum is pooled. */
  @Test
  void likeLinksGiveWhatTheyDoOneByOne() {
    String head =
        """
        data y = [1, 1, 2, 3, 3, 3, 1, 2, 1, 1, 3, 3, 2, 3]
        for k in 1..2 {
          move[k] ~ Dirichlet([2, 3])
          emit[k] ~ Dirichlet([k, 2, 3 - k])
        }
        init emit = [[0.6, 0.3, 0.1], [0.2, 0.2, 0.6]]
        z[1] ~ Categorical([0.5, 0.5])
        """;
    String body = "z[t] ~ Categorical(move[z[t-1]])\ny[t] ~ Categorical(emit[z[t]])\n";
    StringBuilder unrolled = new StringBuilder(head);
    for (int t = 2; t <= 14; t++) {
      unrolled.append(body.replace("[t", "[" + t));
    }
    for (String method : List.of("em point(move, emit)", "meanfield q(z)", "meanfield")) {
      Result looped =
          Models.solve(head + "for t in 2..14 {\n" + body + "}\ninfer " + method, "sweeps", 6);
      Result plain = Models.solve(unrolled + "infer " + method, "sweeps", 6);
      assertEquals(plain.logZ(), looped.logZ(), 1e-10, method);
      assertEquals(plain.probabilities("z[7]")[0], looped.probabilities("z[7]")[0], 1e-10, method);
    }
  }

  /** A pool's links are still shown one by one, each with its own expected count. */
  @Test
  void theDrawsOfAPoolAddUpToItsCounts() {
    for (String link :
        List.of(
            "for t in 2..14 { z[t] ~ Categorical(move[z[t-1]]) }",
            "for t in 2..14 { z[15 - t] ~ Categorical(move[z[16 - t]]) }")) {
      Session session =
          Models.open(
              """
    data y = [1, 1, 2, 3, 3, 3, 1, 2, 1, 1, 3, 3, 2, 3]
    const emit = [[0.6, 0.3, 0.1], [0.2, 0.2, 0.6]]
    var z[1..14] in 1..2
    for k in 1..2 { move[k] ~ Dirichlet([2, 3]) }
    for t in 1..14 { y[t] ~ Categorical(emit[z[t]]) }
    """
                  + link
                  + "\ninfer meanfield q(z)");
      int seen = 0;
      for (int step = 0; step < 6; step++) {
        Probe probe = new Probe();
        session.timeline.step(probe);
        DirichletUpdate update = probe.get(DirichletUpdate.class);
        if (update != null) {
          double[] sums = {2, 3};
          List<DirichletUpdate.Draw> draws = probe.all(DirichletUpdate.Draw.class);
          draws.forEach(draw -> sums[draw.entry()] += draw.share());
          assertEquals(26, draws.size());
          assertArrayEquals(update.proposal(), sums, 1e-10);
          seen++;
        }
      }
      assertTrue(seen >= 2, link);
    }
  }

  /** With a group, each partial sum is written out. Without one, each follows from the last. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "s[i-1] + x[i]",
        "0.9 * s[i-1] + drift + 2 * x[i] + 1",
        "s[i-1] + x[i] + 0.5 * x[i-1]",
        "x[i] - s[i-1] - x[i-1]",
        "s[i-1] + x[i] - x[i-1] + drift"
      })
  void aRunningSumHasTheMomentsOfItsTerms(String step) {
    String source =
        """
   drift ~ Normal(1, variance=2)
   a ~ Normal(0, variance=1)
   b ~ Normal(a, variance=1)
   for i in 1..90 { x[i] ~ Normal(0.1 * i, variance=1 + i / 30) }
   s[1] = x[1]
   for i in 2..90 { s[i] = %s }
   y ~ Normal(s[70], variance=3)
   observe y = 5
   infer meanfield"""
            .formatted(step);
    Session stepped = Models.open(source, "sweeps", 3, "tolerance", 0);
    stepped.runToEnd();
    Result first = Result.of(stepped);
    Result written = Models.solve(source + " q(a, b)", "sweeps", 3, "tolerance", 0);
    for (int i = 1; i <= 90; i++) {
      assertEquals(written.mean("s[" + i + "]"), first.mean("s[" + i + "]"), 1e-9);
      assertEquals(written.variance("s[" + i + "]"), first.variance("s[" + i + "]"), 1e-9);
    }
    stepped.seek(0);
    assertEquals(Result.of(Models.open(source)).marginals(), Result.of(stepped).marginals());
  }

  @Test
  void aVeryLongRunningSum() {
    Result result =
        Models.solve(
            "for i in 1..20000 { x[i] ~ Normal(1, variance=2) }\ns[1] = x[1]\nfor i in 2..20000 { s[i] = s[i-1] + x[i] }\ninfer meanfield");
    assertEquals(20000, result.mean("s[20000]"), 1e-6);
    assertEquals(40000, result.variance("s[20000]"), 1e-6);
  }

  /** Damping mixes in the old q's rows, which a long chain takes in another order. */
  @Test
  void aDampedGroupOverALongChainIsExact() {
    String source =
        "x[1] ~ Normal(0, 1)\nfor t in 2..150 { x[t] ~ Normal(0.9 * x[t-1], 1) }\nfor t in 1..150 {\ny[t] ~ Normal(x[t], sd=2)\nobserve y[t] = sin(t)\n}\ninfer ";
    Result exact = Models.solve(source + "exact");
    Result damped = Models.solve(source + "meanfield q(x) damping=0.3", "tolerance", 1e-12);
    assertEquals(exact.logZ(), damped.logZ(), 1e-9);
    assertEquals(exact.mean("x[77]"), damped.mean("x[77]"), 1e-9);
    assertEquals(exact.variance("x[77]"), damped.variance("x[77]"), 1e-9);
  }

  /** Mean field has the true means of a Gaussian, and going back finds the same bits. */
  @Test
  void aLongSumOfSeparateVariables() {
    String source =
        "for i in 1..60 { x[i] ~ Normal(i, variance=1) }\n"
            + "y ~ Normal(sum(x), variance=40)\nobserve y = 1930\ninfer meanfield";
    Result result = Models.solve(source, "tolerance", 1e-12);
    for (int i = 1; i <= 60; i++) {
      assertEquals(i + 1, result.mean("x[" + i + "]"), 1e-9);
    }
    Session stepped = Models.open(source);
    for (int step = 1; step <= 150; step++) {
      stepped.workStep(step);
    }
    Session sought = Models.open(source);
    sought.seek(150);
    assertEquals(Result.of(sought).marginals(), Result.of(stepped).marginals());
  }
}
