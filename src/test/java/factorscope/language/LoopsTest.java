package factorscope.language;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import factorscope.graph.FactorGraph;
import factorscope.graph.lower.Conditioning;
import factorscope.model.Factors;
import factorscope.model.Model;
import factorscope.model.ModelError;
import factorscope.model.Potential;
import factorscope.model.Table;
import factorscope.model.Variables;
import factorscope.testing.Seeds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A loop means what its passes would mean if they were written out, and is held as few templates.
 */
class LoopsTest {
  private static final int PASSES = 14;

  /** Each has some passes that are alike, and some that only look it. */
  static List<String> bodies() {
    return List.of(
        "y[n] ~ Normal(a + b * u[n], sd=2)",
        "y[n] ~ Normal(u[n] * a - v[n] * a + b, precision=tau)",
        "y[n] ~ Normal(dot(X[n], w) + v[n], 1)",
        "y[n] ~ Normal(w[k[n]] - w[j[n]], 1)",
        "y[n] ~ Normal(w[k[n]] + u[n] * w[2], variance=k[n])",
        "y[n] ~ Normal(sum(w) * w[k[n]], 1)",
        "y[n] ~ Normal(n > 1 ? y[n - 1] * a : 0, 1)",
        "x[n] ~ Normal(a * x[n - 1], 1)\ny[n] ~ Normal(x[n] / 2, sd=0.3)",
        "x[n] ~ Normal(sum(x), 1)",
        "x[n] ~ Normal(x[j[n] - 1] * u[n], 1)\nobserve x[n] = y[n]",
        "x[n] ~ Normal(0, 1)\nt[n] ~ Normal(x[n] * a, 1)\nobserve x[n] = u[n]",
        "z[n] ~ Categorical(p)\ny[n] ~ Normal(w[z[n]] + u[n], precision=tau)",
        "z[n] ~ Categorical(p)\ny[n] ~ Normal(w[z[n]] + w[k[n]], 1)\nif k[n] == 1 { observe z[n] = j[n] }",
        "z[n] ~ Categorical(T[k[n]])\nj[n] ~ Categorical(T[z[n]])",
        "factor exp(u[n] * s[k[n]] * s[j[n]])",
        "factor s[k[n]] == s[j[n]] ? 2 : 1 + (s[1] > 0)",
        "factor exp(sum(s) * s[k[n]])",
        "const i = (n * 5) % 3 + 1\nif u[n] != 0 {\nconst h = i / u[n]\nfactor exp(h * s[i])\n} else { factor 2 + s[i] }\nfactor 3 + i * s[1] / 2",
        "const i = k[n]\nif j[n] > 1 {\nconst i = j[n]\nfactor 2 + s[i]\n}\nfactor 3 + s[i]",
        "const row = X[n]\ny[n] ~ Normal(row[1] * a, 1)",
        "for i in 1..k[n] { t[n, i] ~ Normal(w[i] * u[n] + i, 1) }",
        "t[n] = w[k[n]] + u[n] * a\nobserve v[n] * t[n] > -9",
        "t[n] = s[k[n]] + s[j[n]]",
        "r[n] ~ Gamma(shape=k[n], rate=tau)\nj[n] ~ Poisson(r[n])",
        "var r[n] in real\nr[n] ~ Gamma(shape=2, rate=1)",
        "q[n] ~ Beta(1, k[n])\nc[n] ~ Bernoulli(1 - q[n])",
        "factor exp(-(w[k[n]] - w[j[n]])^2 * k[n])",
        "factor exp(800 * k[n]) * (2 + s[1])",
        "y[n] ~ Normal(a, sd=1 + v[n] + (n < 9))",
        "y[n] ~ Normal(w[k[n] + (n > 9)], 1)",
        "y[n] ~ Normal(a / u[n], 1)",
        "w[k[n]] ~ Normal(w[n < 9 ? k[n] % 3 + 1 : j[n]], 1)",
        "y[n] ~ Normal(sum(w[i] * X[n, i] for i in 1..k[n]), 1)",
        "y[n] ~ Normal(sum(n * a for n in 1..2) + u[n], 1)",
        "y[n] ~ Normal(transpose(X[n]) * (T * w) + sum(w[j[n]..3]), 1)",
        "y[n] ~ Normal(dot(2 * X[n] + u[n], w), 1)",
        "y[n] ~ Normal(dot(X[n], s) + u[n] * a, 1)",
        "t[n] = X[n] * a + w",
        "t[n] = [a + w[k[n]]]",
        "if n == 1 { e = exp(w[2]) }\nfactor e * sigmoid(w[k[n]])",
        "t[n] = tanh(w[k[n]])\ny[n] ~ Normal(t[n] + w[j[n]], 1)",
        "t[n] = w[k[n]] > u[n]",
        "observe (w[k[n]] > 0) == (u[n] > 0)",
        "u[n] ~ Poisson(tau)",
        "k[n] ~ Poisson(tau)",
        "z[n] ~ Categorical(p)\nk[n] ~ Poisson(exp(w[z[n]]))",
        "k[n] ~ Poisson(exp(w[j[n]]))",
        "k[n] ~ Binomial(3, sigmoid(a))\nj[n] ~ Binomial(k[n] + 2, sigmoid(b))",
        "y[n] ~ Normal(dot(X[n], w) + v[n], sd=tau)",
        "y[n] ~ Normal(u[n] * a - v[n] * a + b, variance=tau)",
        "y[n] ~ Normal(u[n] * tau, sd=tau)",
        "y[n] ~ Normal(a, sd=k[n] * tau)",
        "y[n] ~ Normal(tanh(u[n] * a), sd=tau)",
        "z[n] ~ Categorical(p)\ny[n] ~ Normal(w[z[n]] + u[n], sd=tau)",
        "y[n] ~ StudentT(3, a + b * u[n], tau)",
        "y[n] ~ StudentT(k[n], a, 1)",
        "x[n] ~ Laplace(u[n] * x[n - 1], tau)\ny[n] ~ Cauchy(x[n], 2)",
        "y[n] ~ Uniform(a - 3 + u[n], b + 3)",
        "y[n] ~ LogNormal(a * u[n], sd=1)",
        "g[n] ~ MvNormal(T * g[n - 1], covariance=0.1 * eye(3))\nX[n] ~ MvNormal(g[n], precision=S)",
        "g[n] ~ MvNormal(u[n] * g[n - 1] + X[n], covariance=S)",
        "g[n] ~ MvNormal(g[n - 1] - g[j[n] > n ? 0 : j[n] - 1], covariance=k[n] * S)",
        "g[n] ~ MvNormal(g[n - 1] - g[0], covariance=S)\nobserve g[n, k[n]] = y[n]",
        "g[n] ~ MvNormal([0, u[n], 1] * g[n - 1] * w, covariance=S)",
        "g[n] ~ MvNormal([g[n - 1, k[n]], g[n - 1, 2], a], covariance=tau * eye(3))",
        "g[n] ~ MvNormal(a * g[n - 1], precision=tau)\ny[n] ~ Normal(dot([1, 0, u[n]], g[n]), 1)",
        "g[n] ~ MvNormal(w, covariance=S)\ny[n] ~ Normal(dot(X[n], g[n]) - g[n, j[n]], 1)",
        "g[n] ~ MvNormal(g[n - 1], covariance=ones(3) * transpose(ones(3)))",
        "z[n] ~ Categorical(p)\nX[n] ~ MvNormal(T[z[n]] * a + w, covariance=z[n] * S)",
        "X[n] ~ MvNormal(n > 1 ? T * X[n - 1] * a : w, covariance=S)",
        "X[n] ~ MvNormal(w, covariance=S)\ny[n] ~ Normal(dot(X[n], w), 1)",
        "for i in 1..2 { h[n, i] ~ MvNormal(i * w, covariance=i * S) }");
  }

  @ParameterizedTest
  @MethodSource("bodies")
  void aLoopIsItsPassesWrittenOut(String body) {
    for (int seed = 0; seed < 12; seed++) {
      String head = head(Seeds.random(seed), PASSES, seed % 3 > 0);
      String passes =
          IntStream.rangeClosed(1, PASSES)
              .mapToObj(n -> "if true {\nconst n = " + n + "\n" + body + "\n}\n")
              .collect(Collectors.joining());
      assertEquals(
          describe(head + passes),
          describe(head + "for n in 1.." + PASSES + " {\n" + body + "\n}"),
          head);
    }
  }

  @Test
  void rowsThatAreAlikeShareATemplateEvenWhenObserved() {
    String source =
        head(Seeds.random(1), 2000, false)
            + "for n in 1..2000 {\nz[n] ~ Categorical(p)\ny[n] ~ Normal(w[z[n]] + u[n] * a, 1)\nx[n] ~ Normal(x[n - 1], 1)\nfactor exp(k[n] * s[j[n]])\n"
            + "g[n] ~ MvNormal(T * g[n - 1], covariance=2 * S)\nX[n] ~ MvNormal(g[n], covariance=eye(3))\n"
            + "v[n] ~ Normal(w[z[n]] + u[n] * b, sd=tau)\nk[n] ~ Poisson(tau)\n}";
    FactorGraph graph = Conditioning.apply(ModelReader.read(source, Options.NONE));
    assertTrue(graph.factors.count() > 12000);
    assertTrue(
        graph.factors.templates().size() < 50, "templates: " + graph.factors.templates().size());
  }

  /** Awkward data has zeros, ties and gaps. */
  private static String head(Random random, int count, boolean isAwkward) {
    Supplier<String> number =
        () -> Double.toString(isAwkward ? random.nextInt(4) - 1 : Seeds.coefficient(random));
    Supplier<String> index = () -> Integer.toString(1 + random.nextInt(3));
    return "data u = "
        + list(count, number)
        + "\ndata v = "
        + list(count, number)
        + "\ndata y = "
        + list(count, () -> isAwkward && random.nextInt(5) == 0 ? "NA" : number.get())
        + "\ndata X = "
        + list(
            count, () -> list(3, () -> isAwkward && random.nextInt(60) == 0 ? "NA" : number.get()))
        + "\ndata k = "
        + list(count, index)
        + "\ndata j = "
        + list(count, index)
        + """

      const T = [[0.2, 0.3, 0.5], [0.1, 0.8, 0.1], [0.6, 0.4, 0]]
      var s[1..3] in {-1, 1}
      a ~ Normal(0, 1)
      for i in 1..3 { w[i] ~ Normal(i, 1) }
      b ~ Normal(0, 1)
      x[0] ~ Normal(0, 1)
      const S = [[2, 1, 0], [1, 2, 0.5], [0, 0.5, 1]]
      g[0] ~ MvNormal(zeros(3), covariance=S)
      tau ~ Gamma(shape=2, rate=1)
      p ~ Dirichlet([1, 2, 3])
      """;
  }

  private static String list(int count, Supplier<String> item) {
    return IntStream.range(0, count).mapToObj(i -> item.get()).toList().toString();
  }

  /**
   * The variables, and the factors before and after conditioning; or else the refusal, less its
   * lines.
   */
  private static List<String> describe(String source) {
    try {
      Model model = ModelReader.read(source, Options.NONE);
      Variables variables = model.variables();
      List<String> lines = new ArrayList<>();
      for (int v = 0; v < variables.count(); v++) {
        lines.add(
            variables.name(v)
                + variables.domain(v).labels()
                + variables.domain(v).isPositive()
                + variables.evidence(v)
                + variables.isMissing(v));
      }
      describe(model.factors(), lines);
      describe(Conditioning.apply(model).factors, lines);
      return lines;
    } catch (ModelError refusal) {
      return List.of(refusal.getMessage().replaceAll("line \\d+", "line"));
    }
  }

  private static void describe(Factors factors, List<String> lines) {
    for (int f = 0; f < factors.count(); f++) {
      int factor = f;
      List<Object> parts = new ArrayList<>(List.of(factors.child(factor)));
      IntStream.range(0, factors.arity(factor))
          .forEach(slot -> parts.add(factors.variable(factor, slot)));
      parts.add(Arrays.toString(factors.members(factor)));
      for (Potential branch : Potential.branchesOf(factors.potential(factor))) {
        parts.add(branch.form() + Arrays.toString(Potential.membersOf(branch)));
        double[] logs =
            branch instanceof Table table
                ? table.logs
                : new double[] {branch.logValue(variable -> 0.3 + 0.01 * variable)};
        Arrays.stream(logs).forEach(log -> parts.add((float) (log + 0.0)));
        branch.forEachContinuous(parts::add);
      }
      lines.add(parts.toString());
    }
  }
}
