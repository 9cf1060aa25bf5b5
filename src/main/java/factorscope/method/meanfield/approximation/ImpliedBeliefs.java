package factorscope.method.meanfield.approximation;

import factorscope.family.Beta;
import factorscope.family.Continuous;
import factorscope.family.Gamma;
import factorscope.family.Gaussian;
import factorscope.family.GaussianMixture;
import factorscope.family.InverseGamma;
import factorscope.family.Transformed;
import factorscope.family.Wishart;
import factorscope.graph.Derived;
import factorscope.graph.FactorGraph;
import factorscope.graph.Squares;
import factorscope.graph.Sums;
import factorscope.kernel.gaussian.GaussianElimination;
import factorscope.math.Hot;
import factorscope.math.collections.IntList;
import factorscope.math.transform.Range;
import factorscope.method.meanfield.restate.Restated;
import factorscope.model.Domain;
import factorscope.term.Monomial;
import factorscope.term.Polynomial;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** What q implies about each variable, free or substituted away. */
public final class ImpliedBeliefs {
  private final FactorGraph graph;
  private final Approximation q;
  private final Residuals residuals;
  private final Restated restated;
  private final FunctionBeliefs functions;
  private final Map<Integer, Squares> expressions = new HashMap<>();
  private final Map<Integer, IndependentParts> lookups = new HashMap<>();

  /** Where q holds each number of the beliefs. Found when first needed. */
  private int[] places;

  /** Whether those are just the first of its parameters, in order. */
  private boolean isInOrder;

  /** The variables whose beliefs have to be worked out instead, each with its place among them. */
  private final IntList worked = new IntList();

  /** By variable, the mean and variance of each step of a running sum. Null once q has changed. */
  private double[] steps;

  public ImpliedBeliefs(FactorGraph graph, Approximation q) {
    this.graph = graph;
    this.q = q;
    restated = q.restated;
    functions = new FunctionBeliefs(q);
    int widest = 0;
    for (Map.Entry<Integer, Derived> entry : graph.derived.entrySet()) {
      if (entry.getValue() instanceof Derived.Expression expression
          && !graph.scalesGamma(entry.getKey())) {
        int factor = graph.model.definitions()[entry.getKey()];

        Squares squares = Squares.of(expression.polynomial());
        Residuals.requireSeparable(squares, graph, q, factor);
        expressions.put(entry.getKey(), squares);
        widest = Math.max(widest, squares.width);
      } else if (entry.getValue() instanceof Derived.Lookup lookup) {
        lookups.put(entry.getKey(), IndependentParts.of(lookup.roots(), graph.states, q));
      }
    }
    residuals = new Residuals(q, 0, widest);
  }

  /** A multiple of a positive point is one too. */
  public boolean isPoint(int variable) {
    return q.hasPoints
        && q.isPoint(
            graph.scalesGamma(variable) ? graph.valueOf(variable).soleVariable() : variable);
  }

  private void writePoint(int variable, double[] into, int at) {
    if (graph.isPositive(variable)) {
      Polynomial multiple = graph.valueOf(variable);
      int point = multiple.soleVariable();
      into[at] = multiple.scale() * Math.pow(q.multiplier(point), 1.0 / q.power(point));
      into[at + 1] = into[at];
    } else if (isEntry(variable)) {
      Gaussian entry = entry(variable);
      into[at] = entry.mean();
      into[at + 1] = Math.sqrt(entry.variance());
    } else {
      boolean isReal = graph.variables.domain(variable).isReal();
      into[at] = isReal ? q.mean(variable) : q.probability(variable);
      into[at + 1] = isReal ? q.spread(variable) : 1;
    }
  }

  private boolean isEntry(int variable) {
    return graph.variables.domain(variable) == Domain.ENTRY;
  }

  private Gaussian entry(int variable) {
    return q.wishart(variable).entry(variable - q.groups.first(q.groups.groupOf[variable]));
  }

  /** Null unless the variable is the first entry of a matrix with a Wishart q. */
  public Wishart matrixFrom(int variable) {
    return isEntry(variable)
            && !isPoint(variable)
            && q.groups.first(q.groups.groupOf[variable]) == variable
        ? q.wishart(variable)
        : null;
  }

  /**
   * A belief that the variable's family does not hold, or null. Of some, only the moments are
   * known.
   */
  public Continuous outsideFamily(int variable) {
    if (restated.isPlain() || isPoint(variable)) {
      return null;
    }
    if (q.power(variable) == -1) {
      return new InverseGamma(q.gamma(variable).shape(), q.gamma(variable).rate());
    }
    Sums function = restated.functions.get(variable);
    Gaussian moments =
        function != null
            ? functions.of(function).moments()
            : isEntry(variable) ? entry(variable) : null;
    Range range = restated.ranges.get(variable);
    return moments == null
        ? null
        : range != null
            ? new Transformed(
                Gaussian.moments(q.mean(variable), q.covariance(variable, variable)),
                range,
                moments.mean(),
                moments.variance())
            : new GaussianMixture(
                new double[] {1}, new double[] {moments.mean()}, new double[] {moments.variance()});
  }

  /** The parameters of one belief. */
  public void write(int variable, double[] into, int at) {
    int group = q.groups.groupOf[variable];
    Continuous belief = outsideFamily(variable);
    if (isPoint(variable)) {
      writePoint(variable, into, at);
    } else if (belief != null) {
      // A belief with no mean or variance is followed by its middle and its width.
      double[] bulk = belief.bulk();
      double mean = Double.isFinite(belief.mean()) ? belief.mean() : Math.sqrt(bulk[0] * bulk[1]);
      restated
          .written
          .family(variable)
          .project(
              new double[] {
                mean, Double.isFinite(belief.variance()) ? belief.variance() : mean * mean
              },
              into,
              at);
    } else if (group < 0) {
      writeDerived(variable, into, at);
    } else if (q.kernels[group] != null) {
      into[at] = q.mean(variable);
      into[at + 1] = q.covariance(variable, variable);
    } else if (graph.states[variable] == 0 && q.groupSize[group] == q.groups.members.size(group)) {
      Beta entry = q.beta(variable);
      into[at] = entry.a();
      into[at + 1] = entry.b();
    } else {
      for (int i = 0, from = q.at[variable], width = graph.width(variable); i < width; i++) {
        into[at + i] = q.source[from + i];
      }
    }
  }

  /** Those of all the free variables, end to end. */
  public void writeAll(int[] variables, double[] into) {
    if (places == null) {
      places = placesOf(variables, into.length);
      isInOrder = worked.isEmpty() && isIdentity(places);
    }
    if (isInOrder) {
      System.arraycopy(q.source, 0, into, 0, places.length);
    } else {
      gather(q.source, places, into);
    }
    for (int i = 0; i < worked.size(); i += 2) {
      write(worked.get(i), into, worked.get(i + 1));
    }
  }

  @Hot
  private static boolean isIdentity(int[] places) {
    int i = 0;
    while (i < places.length && places[i] == i) {
      i++;
    }
    return i == places.length;
  }

  @Hot
  private static void gather(double[] source, int[] places, double[] into) {
    for (int i = 0; i < places.length; i++) {
      into[i] = source[places[i]];
    }
  }

  private int[] placesOf(int[] variables, int size) {
    int[] found = new int[size];
    int next = 0;
    for (int variable : variables) {
      int states = graph.states[variable];
      if (states == 0
          && (q.isPoint(variable)
              || graph.variables.domain(variable).isUnit()
              || !restated.isPlain())) {
        worked.add(variable);
        worked.add(next);
        next += restated.written.width(variable);
        continue;
      }
      GaussianElimination kernel = states > 0 ? null : q.kernels[q.groups.groupOf[variable]];
      int apart = kernel == null ? 1 : kernel.variances - kernel.means;
      for (int i = 0; i < graph.width(variable); i++) {
        found[next++] = q.at[variable] + i * apart;
      }
    }
    return found;
  }

  /**
   * A real deterministic variable is given by its mean and variance, though a product of Gaussians
   * is not Gaussian.
   */
  private void writeDerived(int variable, double[] into, int at) {
    Derived derived = graph.derived.get(variable);
    if (derived instanceof Derived.Lookup lookup) {
      Arrays.fill(into, at, at + graph.states[variable], 0);
      IndependentParts split = lookups.get(variable);
      for (int i = 0; i < split.count(); i++) {
        into[at + lookup.outcomes()[split.entry(i)]] += split.probability(i, q.source);
      }
    } else if (derived instanceof Derived.Increment) {
      steps = steps != null ? steps : momentsOfSteps();
      System.arraycopy(steps, 2 * variable, into, at, 2);
    } else if (graph.scalesGamma(variable)) {
      Polynomial multiple = ((Derived.Expression) derived).polynomial();
      Gamma base = q.gamma(multiple.soleVariable());
      into[at] = base.shape();
      into[at + 1] = base.rate() / multiple.scale();
    } else {
      ResidualMoments moments = residuals.expect(expressions.get(variable));
      into[at] = moments.mean(expressions.get(variable), 0);
      into[at + 1] = moments.totalVariance;
    }
  }

  /** Hears that q has changed. */
  public void forget() {
    steps = null;
  }

  /** Var(a + cx) = Var a + (c² + 2cd) Var x, where a holds x with the coefficient d. */
  private double[] momentsOfSteps() {
    double[] moments = new double[2 * graph.states.length];
    for (int variable : graph.model.ancestralOrder()) {
      if (graph.derived.get(variable) instanceof Derived.Increment step) {
        int earlier = 2 * step.earlier();
        if (graph.derived.get(step.earlier()) instanceof Derived.Expression) {
          writeDerived(step.earlier(), moments, earlier);
        }
        double variance = step.scale() * step.scale() * moments[earlier + 1];
        int i = 0;
        for (Polynomial.Summand term = step.rest().terms(); term != null; term = term.next(), i++) {
          int x = term.monomial().variable();
          variance +=
              term.coefficient()
                  * (term.coefficient() + 2 * step.carried()[i])
                  * q.covariance(x, x);
        }
        moments[2 * variable] = step.scale() * moments[earlier] + step.rest().evaluate(q::mean);
        moments[2 * variable + 1] = variance;
      }
    }
    return moments;
  }

  /**
   * Of two continuous variables, deterministic or not. A product counts by its slope at the means,
   * which is exact unless both variables are products.
   */
  public double covariance(int a, int b) {
    if (isPoint(a) || isPoint(b)) {
      return 0;
    }
    if (isEntry(a) || isEntry(b)) {
      return isEntry(a) && q.groups.groupOf[a] == q.groups.groupOf[b]
          ? q.wishart(a)
              .covariance(
                  a - q.groups.first(q.groups.groupOf[a]), b - q.groups.first(q.groups.groupOf[a]))
          : 0;
    }
    if (graph.variables.domain(a).isUnit()
        && q.groups.groupOf[a] >= 0
        && q.groups.groupOf[a] == q.groups.groupOf[b]) {
      Beta first = q.beta(a);
      return a == b
          ? first.variance()
          : -first.mean() * q.beta(b).mean() / (first.a() + first.b() + 1);
    }
    Map<Integer, double[]> second = slopes(b);
    double sum = 0;
    for (Map.Entry<Integer, double[]> entry : slopes(a).entrySet()) {
      int group = entry.getKey();
      double[] other = second.get(group);
      if (other != null && !q.isPointGroup(group)) {
        sum +=
            q.kernels[group] == null
                ? entry.getValue()[0] * other[0] * q.gamma(q.groups.first(group)).variance()
                : q.kernels[group].covariance(q.source, q.groupAt[group], entry.getValue(), other);
      }
    }
    return sum;
  }

  /** For each group that the variable depends on, its slope along each position there. */
  private Map<Integer, double[]> slopes(int variable) {
    Sums function = restated.functions.get(variable);
    Polynomial value = function == null ? graph.valueOf(variable) : Polynomial.of(0);
    for (int k = 0; function != null && k < function.count(); k++) {
      value = value.plus(functions.of(function).slopes()[k], function.sums.get(k));
    }
    Map<Integer, double[]> slopes = new LinkedHashMap<>();
    for (Polynomial.Summand term = value.terms(); term != null; term = term.next()) {
      for (Monomial part = term.monomial(); part != null; part = part.rest()) {
        int group = q.groups.groupOf[part.variable()];
        double[] slope =
            slopes.computeIfAbsent(group, key -> new double[q.groups.members.size(key)]);
        slope[q.positionOf[part.variable()]] += term.coefficient() * q.mean(term.monomial(), group);
      }
    }
    return slopes;
  }
}
