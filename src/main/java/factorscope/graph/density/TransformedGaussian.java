package factorscope.graph.density;

import factorscope.family.Belief;
import factorscope.family.Gaussian;
import factorscope.family.Transformed;
import factorscope.graph.FactorGraph;
import factorscope.math.RunningMoments;
import factorscope.math.collections.IntList;
import factorscope.math.optimise.Dense;
import factorscope.math.quadrature.CompositeRule;
import factorscope.math.sampling.Seeded;
import factorscope.math.sampling.ShiftedLattice;
import factorscope.math.transform.Range;
import factorscope.model.Potential;
import factorscope.term.Columns;
import factorscope.term.Polynomial;
import factorscope.term.Tape;
import factorscope.term.Term;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What N(m, R·Rᵀ) over the unconstrained coordinates says of each variable. A continuous one is
 * given by its mean and variance. Those are exact for a sum of real variables, and found by
 * quadrature for a function of one scalar. The rest, and a discrete variable's probabilities, are
 * averages over fixed points.
 */
public final class TransformedGaussian {
  private static final int POINTS = 2048;
  private static final int FEWEST_POINTS = 32;
  private static final int PANELS = 400;

  /** In standard deviations. */
  private static final double REACH = 8;

  /**
   * What the discrete unknowns' probabilities may take, in the units of {@link JointDensity#cost}.
   */
  private static final double EFFORT = 1e6;

  private final JointDensity density;
  private final FactorGraph graph;
  private final Unknowns unknowns;
  private final double[] mean;
  private final double[] root;

  // What has been worked out, and the mean and diagonal that it holds for.
  private final double[] knownFor;
  private final Map<Integer, double[]> directions = new HashMap<>();
  private Columns samples;
  private boolean isTallied;

  /** It follows the two arrays as their owner changes them. */
  public TransformedGaussian(JointDensity density, double[] mean, double[] root) {
    this.density = density;
    this.mean = mean;
    this.root = root;
    graph = density.graph;
    unknowns = density.unknowns;
    knownFor = new double[2 * mean.length];
  }

  /** Writes the member of the variable's family with its moments. */
  public void belief(int variable, double[] into, int at) {
    forgetIfMoved();
    if (graph.states[variable] == 0) {
      graph.family(variable).project(moments(variable), into, at);
      return;
    }
    if (!isTallied) {
      double[][] points =
          points((int) Math.max(FEWEST_POINTS, Math.min(POINTS, EFFORT / density.cost)));
      density.tally(points);
      if (density.sums.isUntallied()) {
        density.tally(new double[][] {mean});
      }
      isTallied = true;
    }
    density.sums.marginal(variable, into, at);
  }

  /** The true shape of a bounded variable that has a coordinate to itself; else null. */
  public Belief density(int variable) {
    int coordinate = graph.states[variable] > 0 ? -1 : unknowns.coordinate(variable);
    if (coordinate < 0
        || unknowns.lastOf(variable) >= 0
        || !unknowns.range(variable).isBounded()
        || !unknowns.quantityOf(variable).equals(Polynomial.variable(variable))
        || !(deviation(coordinate) > 0)) {
      return null;
    }
    double[] moments = moments(variable);
    double variance = deviation(coordinate) * deviation(coordinate);
    return new Transformed(
        Gaussian.moments(mean[coordinate], variance),
        unknowns.range(variable),
        moments[0],
        moments[1]);
  }

  /**
   * The correlation is that of the two variables' tangents at the mean, which is exact for sums of
   * real variables.
   */
  public double covariance(int a, int b) {
    forgetIfMoved();
    return Dense.dot(direction(a), direction(b));
  }

  /** The standard deviation of one coordinate. */
  public double deviation(int coordinate) {
    return Dense.length(Dense.row(root, mean.length, coordinate));
  }

  private void forgetIfMoved() {
    int size = mean.length;
    for (int i = 0; i < knownFor.length; i++) {
      double now = i < size ? mean[i] : root[(i - size) * (size + 1)];
      if (knownFor[i] != now) {
        knownFor[i] = now;
        directions.clear();
        samples = null;
        isTallied = false;
      }
    }
  }

  private double[] moments(int variable) {
    Term value = termOf(variable);
    IntList held = new IntList();
    value.forEachVariable(held::addIfAbsent);
    boolean isLinear = value instanceof Polynomial polynomial && polynomial.degree() <= 1;
    for (int each : held.toArray()) {
      isLinear &= !unknowns.range(each).isBounded();
    }
    if (isLinear) {
      double[] slope = slope(variable);
      return new double[] {
        value.evaluate(each -> mean[unknowns.coordinate(each)]), Dense.dot(slope, slope)
      };
    }
    RunningMoments moments =
        held.size() == 1 && unknowns.lastOf(held.get(0)) < 0
            ? ofScalar(value, held.get(0))
            : sampled(variable);
    return new double[] {
      moments.mean(), Math.max(Double.MIN_NORMAL, Math.min(Double.MAX_VALUE, moments.variance()))
    };
  }

  private RunningMoments ofScalar(Term value, int variable) {
    Range range = unknowns.range(variable);
    double centre = mean[unknowns.coordinate(variable)];
    double deviation = deviation(unknowns.coordinate(variable));
    // The second moment of exp(u) has its mass two variances above the mean.
    double reach = REACH + Math.min(2 * deviation, 2 * REACH);
    CompositeRule rule = CompositeRule.midpoint(-reach, reach, PANELS);
    RunningMoments moments = new RunningMoments();
    for (int i = 0; i < rule.size(); i++) {
      double z = rule.node(i);
      double x = range.constrain(range.withinEdges(centre + deviation * z));
      double y = value.evaluate(each -> x);
      if (Double.isFinite(y)) {
        moments.add(Math.exp(-z * z / 2), y);
      }
    }
    return moments;
  }

  private RunningMoments sampled(int variable) {
    if (samples == null) {
      double[] values = new double[unknowns.variables.length * POINTS];
      double[][] points = points(POINTS);
      for (int row = 0; row < POINTS; row++) {
        double[] point = unknowns.point(points[row]);
        for (int entry = 0; entry < point.length; entry++) {
          values[entry * POINTS + row] = point[entry];
        }
      }
      samples = new Columns(values, POINTS);
    }
    samples.forward(tapeOf(variable), 0, POINTS);
    RunningMoments moments = new RunningMoments();
    for (double value : samples.output(0)) {
      if (Double.isFinite(value)) {
        moments.add(1, value);
      }
    }
    return moments;
  }

  /** Pairs on opposite sides of the mean, from a lattice by the Box–Muller transform. */
  private double[][] points(int count) {
    ShiftedLattice lattice = new ShiftedLattice(mean.length + 1, new Seeded(1));
    double[][] points = new double[count / 2 * 2][];
    double[] noise = new double[mean.length];
    for (int row = 0; row < points.length; row += 2) {
      double[] uniform = lattice.next();
      Arrays.setAll(
          noise,
          i ->
              Math.sqrt(-2 * Math.log(uniform[i & ~1]))
                  * Math.cos(Math.PI * (2 * uniform[i | 1] + i % 2 / 2.0)));
      double[] offset = Dense.times(root, noise);
      points[row] = Dense.plus(mean, 1, offset);
      points[row + 1] = Dense.plus(mean, -1, offset);
    }
    return points;
  }

  /** A variable's slope, scaled to the length of its standard deviation. */
  private double[] direction(int variable) {
    return directions.computeIfAbsent(
        variable,
        key -> {
          double[] slope = slope(variable);
          double length = Dense.length(slope);
          return Dense.scaled(length > 0 ? Math.sqrt(moments(variable)[1]) / length : 0, slope);
        });
  }

  /** The derivatives of a variable by ε at 0, where u = m + R·ε. */
  private double[] slope(int variable) {
    double[] point = unknowns.point(mean);
    Columns columns = new Columns(point, 1);
    columns.forward(tapeOf(variable), 0, 1);
    double[] byEntry = new double[point.length];
    double[] ofJacobian = unknowns.coordinates.pullBack(mean, point, byEntry);
    columns.backward(new double[][] {{1}}, byEntry);
    double[] byCoordinate =
        Dense.plus(unknowns.coordinates.pullBack(mean, point, byEntry), -1, ofJacobian);
    double[] slope = new double[mean.length];
    for (int i = 0; i < mean.length; i++) {
      slope =
          byCoordinate[i] == 0
              ? slope
              : Dense.plus(slope, byCoordinate[i], Dense.row(root, mean.length, i));
    }
    return slope;
  }

  /** A variable as a function of the entries of a point. */
  private Tape tapeOf(int variable) {
    return new Tape(
        List.of(
            termOf(variable)
                .map(
                    leaf -> leaf.substitute(each -> Polynomial.variable(unknowns.entryOf[each])))));
  }

  private Term termOf(int variable) {
    return graph.isFree(variable) && Unknowns.isFunction(graph, variable)
        ? ((Potential.General) graph.factors.potential(graph.model.definitions()[variable]))
            .arguments()
            .get(1)
        : graph.valueOf(variable);
  }
}
