package factorscope.method.advi;

import factorscope.family.Belief;
import factorscope.graph.density.JointDensity;
import factorscope.graph.density.TransformedGaussian;
import factorscope.math.collections.Buckets;
import factorscope.math.collections.DisjointSets;
import factorscope.math.linear.Cholesky;
import factorscope.math.optimise.Curvature;
import factorscope.math.optimise.Dense;
import factorscope.math.optimise.LineSearch;
import factorscope.math.sampling.Seeded;
import factorscope.math.special.Special;
import factorscope.model.Settings;
import factorscope.run.Beliefs;
import factorscope.run.Engine;
import factorscope.run.Probe;
import factorscope.run.State;
import factorscope.run.Status;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Raises the ELBO of q = N(m, R·Rᵀ) by samples u = m + R·ε and the gradients g there: Kucukelbir,
 * Tran, Ranganath, Gelman and Blei (2017). Both moves are free of the coordinates' scales. The
 * mean's is multiplied by the inverse of the curvature across q, and R's is a natural gradient.
 * Over the second half of the run the moves are shorter, and the answer is the average of where
 * they lead.
 */
final class Advi implements Engine {
  /** The samples of one step. */
  static final int BATCH = 16;

  /**
   * The two halves of the average may differ by this much, in standard deviations and in their
   * logarithms.
   */
  static final double AGREEMENT = 0.2;

  /** A shorter run moves too little between those halves to show a drift. */
  static final int FEWEST_STEPS = 200;

  private static final double EARLY_RATE = 0.3;
  private static final double LATE_RATE = 0.1;

  /** No step changes a column of R by more than about this share. */
  private static final double MOST_CHANGE = 0.5;

  /**
   * The noise in a group's correlations grows with its size, so their rate is at most this over
   * that.
   */
  private static final double GROUP_RATE = 4;

  private static final double WIDEST = 1e60;
  private static final int REMEMBERED = 100;

  // The places of single numbers in the state.
  private static final int ELBO = 0;
  private static final int LOST = 1;

  final JointDensity density;
  final int steps;
  private final int size;
  private final int seed;

  /** The coordinates of each group of q, rising. R is upper triangular, and 0 between groups. */
  private final List<int[]> groups = new ArrayList<>();

  private final double[] mean;
  private final double[] root;

  /** A root of the matrix that the mean's gradient is multiplied by. */
  private final double[] metric;

  private final double[] averageMean;
  private final double[] averageRoot;
  private final TransformedGaussian average;

  /** The average's means and standard deviations, half way through it. */
  private final double[] halfway;

  /** The ELBO by each of the latest steps' samples, in a ring. */
  private final double[] estimates;

  private final double[] numbers;

  Advi(JointDensity density, double[] start, int steps, State state) {
    this.density = density;
    Settings settings = density.graph.model.settings();
    size = start.length;
    seed = settings.seed();
    this.steps = steps;
    mean = state.allocate(size);
    root = state.allocate(size * size);
    metric = state.allocate(size * size);
    averageMean = state.allocate(size);
    averageRoot = state.allocate(size * size);
    halfway = state.allocate(2 * size);
    estimates = state.allocate(REMEMBERED);
    numbers = state.allocate(LOST + 1);
    average = new TransformedGaussian(density, averageMean, averageRoot);
    System.arraycopy(start, 0, mean, 0, size);
    System.arraycopy(firstRoot(findGroups(settings)), 0, root, 0, root.length);
    numbers[ELBO] = size == 0 ? density.log(start) : Double.NaN;
    average(1);
  }

  /** Groups that overlap are joined. */
  private DisjointSets findGroups(Settings settings) {
    DisjointSets joined = new DisjointSets(size);
    for (Settings.Group group : settings.groups()) {
      int first = -1;
      for (int member : group.members()) {
        int coordinate = density.unknowns.coordinate(member);
        first = first < 0 ? coordinate : first;
        if (coordinate >= 0) {
          joined.unite(first, coordinate);
        }
      }
    }
    int[] leaders = new int[size];
    Arrays.setAll(leaders, joined::find);
    Buckets members = Buckets.of(leaders, size);
    for (int leader = 0; leader < size; leader++) {
      if (members.size(leader) > 0) {
        groups.add(members.slice(leader));
      }
    }
    return joined;
  }

  /** Each group starts with the curvature at the mean. */
  private double[] firstRoot(DisjointSets joined) {
    double[] axes = Dense.identity(size);
    double[] precision = size == 0 ? null : Curvature.measure(density, mean, axes, 1e-3);
    if (precision == null) {
      return axes;
    }
    Arrays.setAll(
        precision, at -> joined.find(at / size) == joined.find(at % size) ? precision[at] : 0);
    return Curvature.of(precision, axes, size).root();
  }

  boolean isDiagonal() {
    return groups.size() == size;
  }

  /** How many steps the average holds after this one, which is counted from 0. */
  int averaged(int step) {
    return Math.max(0, step + 1 - steps / 2);
  }

  @Override
  public int updates() {
    return steps;
  }

  @Override
  public Outcome update(int step, Probe probe) {
    if (step % Math.max(2, Math.min(20, size / 4)) == 0) {
      double[] precision = Curvature.measure(density, mean, root, 1);
      System.arraycopy(
          precision == null ? root : Curvature.of(precision, root, size).root(),
          0,
          metric,
          0,
          metric.length);
    }
    double[][] noise = noise(step);
    double[][] points = samples(noise);
    double[][] gradients = new double[BATCH][];
    double log = meanOf(density.logs(points, gradients));
    double elbo = log + entropy(noise);
    if (probe != null) {
      probe.add(
          new Reports.Before(
              step,
              mean.clone(),
              root.clone(),
              Beliefs.of(density.graph, this, density.unknowns.variables[0])));
    }
    int averaged = averaged(step);
    if (Double.isFinite(log)) {
      double rate = averaged > 0 ? LATE_RATE : EARLY_RATE;
      if (probe != null) {
        probe.add(new Reports.Sample(noise[0], points[0], gradients[0]));
      }
      moveMean(points, gradients, log, rate, probe);
      moveRoot(noise, gradients, rate, probe);
      numbers[ELBO] =
          averaged > 1 && Double.isFinite(numbers[ELBO])
              ? numbers[ELBO] + (elbo - numbers[ELBO]) / averaged
              : elbo;
    } else {
      // q reaches where there is no density, so it draws back.
      Arrays.setAll(root, at -> root[at] * (Math.abs(root[at]) > 1 / WIDEST ? 0.5 : 1));
      numbers[LOST] += Math.signum(averaged);
      numbers[ELBO] = Double.NaN;
    }
    estimates[step % REMEMBERED] = elbo;
    if (!(Dense.length(root) < WIDEST)) {
      return Outcome.OVERFLOWED;
    }
    average(Math.max(1, averaged));
    for (int i = 0; averaged == averaged(steps - 1) / 2 && i < size; i++) {
      halfway[i] = averageMean[i];
      halfway[size + i] = average.deviation(i);
    }
    return Outcome.DONE;
  }

  /**
   * Opposite pairs cancel most of the noise. The first step has none, since pairs would never leave
   * a point of symmetry.
   */
  private double[][] noise(int step) {
    Seeded random = new Seeded(seed, step + 1);
    double[][] noise = new double[BATCH][size];
    for (int row = 0; row < BATCH; row++) {
      for (int i = 0; i < size; i++) {
        noise[row][i] = row % 2 == 1 && step > 0 ? -noise[row - 1][i] : random.normal();
      }
    }
    return noise;
  }

  private double[][] samples(double[][] noise) {
    double[][] points = new double[BATCH][];
    Arrays.setAll(points, i -> sample(noise[i]));
    return points;
  }

  private double[] sample(double[] noise) {
    double[] point = mean.clone();
    for (int[] group : groups) {
      for (int a = 0; a < group.length; a++) {
        for (int b = a; b < group.length; b++) {
          point[group[a]] += root[group[a] * size + group[b]] * noise[group[b]];
        }
      }
    }
    return point;
  }

  /**
   * The mean of −ln q over the samples. With it, the ELBO's estimate has no noise where q is exact.
   */
  private double entropy(double[][] noise) {
    double entropy = size * Special.LOG_TWO_PI / 2 + Dense.logDiagonal(root, size);
    for (double[] each : noise) {
      entropy += Dense.dot(each, each) / (2 * BATCH);
    }
    return entropy;
  }

  private static double meanOf(double[] logs) {
    double sum = 0;
    for (double log : logs) {
      sum += log / logs.length;
    }
    return sum;
  }

  /**
   * m ← m + ρ·P·ḡ. A move of more than a standard deviation is halved until it raises the density
   * of the same samples.
   */
  private void moveMean(
      double[][] points, double[][] gradients, double log, double rate, Probe probe) {
    double[] gradient = new double[size];
    for (double[] each : gradients) {
      gradient = Dense.plus(gradient, 1.0 / BATCH, each);
    }
    double[] step = Dense.times(metric, Dense.transposedTimes(metric, gradient));
    double longest = 0;
    for (int i = 0; i < size; i++) {
      longest = Math.max(longest, Math.abs(step[i]) / root[i * (size + 1)]);
    }
    double safe = Math.min(rate, 1 / longest);
    Double raising =
        LineSearch.backtrack(
            rate,
            safe,
            each -> each,
            each -> {
              double[][] moved = new double[BATCH][];
              Arrays.setAll(moved, i -> Dense.plus(points[i], each, step));
              return meanOf(density.logs(moved, null)) > log;
            });
    double share = raising == null ? safe : raising;
    System.arraycopy(Dense.plus(mean, share, step), 0, mean, 0, size);
    if (probe != null) {
      probe.add(new Reports.MeanMove(gradient, metric.clone(), share, mean.clone()));
    }
  }

  /**
   * R ← R·T, where G is the mean of (Rᵀg + ε)·εᵀ, and T has exp(ρG/2) on its diagonal and ρG above
   * it. The ε in G is the entropy's part, which leaves no noise where q is exact: Roeder, Wu and
   * Duvenaud (2017).
   */
  private void moveRoot(double[][] noise, double[][] gradients, double rate, Probe probe) {
    double[] slopes = new double[size];
    double[] change = probe == null ? null : new double[root.length];
    for (int[] group : groups) {
      int count = group.length;
      double[] factor = new double[count * count];
      for (int row = 0; row < BATCH; row++) {
        for (int a = 0; a < count; a++) {
          double pull = noise[row][group[a]];
          for (int b = 0; b <= a; b++) {
            pull += root[group[b] * size + group[a]] * gradients[row][group[b]];
          }
          for (int b = a; b < count; b++) {
            factor[a * count + b] += pull * noise[row][group[b]] / BATCH;
          }
        }
      }
      for (int a = 0; a < count; a++) {
        slopes[group[a]] = factor[a * (count + 1)];
        for (int b = a; b < count; b++) {
          factor[a * count + b] *= a == b ? rate / 2 : Math.min(rate, GROUP_RATE / count);
        }
        double excess = Math.max(1, Dense.length(Dense.row(factor, count, a)) / MOST_CHANGE);
        for (int b = a; b < count; b++) {
          double entry = factor[a * count + b] / excess;
          factor[a * count + b] = a == b ? Math.exp(entry) : entry;
          if (change != null) {
            change[group[a] * size + group[b]] = factor[a * count + b];
          }
        }
      }
      multiply(group, factor);
    }
    if (probe != null) {
      probe.add(new Reports.RootMove(slopes, change, root.clone()));
    }
  }

  /** Multiplies a group's part of R by an upper triangle. */
  private void multiply(int[] group, double[] factor) {
    int count = group.length;
    for (int a = 0; a < count; a++) {
      for (int b = count - 1; b >= a; b--) {
        double sum = 0;
        for (int k = a; k <= b; k++) {
          sum += root[group[a] * size + group[k]] * factor[k * count + b];
        }
        root[group[a] * size + group[b]] = sum;
      }
    }
  }

  /** Takes the present q as the last of so many. */
  private void average(int count) {
    Arrays.setAll(
        averageMean,
        i -> count == 1 ? mean[i] : averageMean[i] + (mean[i] - averageMean[i]) / count);
    for (int[] group : groups) {
      for (int a : group) {
        for (int b : group) {
          int at = a * size + b;
          averageRoot[at] =
              count == 1 ? root[at] : averageRoot[at] + (root[at] - averageRoot[at]) / count;
        }
      }
    }
  }

  /** The latest estimates of the ELBO, up to this step's. */
  double[] estimates(int step) {
    double[] latest = new double[Math.min(step + 1, REMEMBERED)];
    Arrays.setAll(latest, i -> estimates[(step + 1 - latest.length + i) % REMEMBERED]);
    return latest;
  }

  /** How far the two halves of the average differ in one coordinate. */
  double disagreement(int coordinate) {
    double deviation = average.deviation(coordinate);
    return 2
        * Math.max(
            Math.abs(averageMean[coordinate] - halfway[coordinate]),
            Math.abs(deviation - halfway[size + coordinate]))
        / deviation;
  }

  int leastSettled() {
    int worst = 0;
    for (int i = 0; i < size; i++) {
      worst = disagreement(i) > disagreement(worst) ? i : worst;
    }
    return worst;
  }

  /** Whether q put samples where there is no density, while it was being averaged. */
  boolean hasLostSamples() {
    return numbers[LOST] > 0;
  }

  /**
   * Whether the density is level along some line, so that the gradients at samples of q fail to
   * span the space.
   */
  boolean isOnRidge() {
    if (density.unknowns.havePriors) {
      return false;
    }
    double[] scatter = new double[size * size];
    for (int batch = 0; batch * BATCH < 4 * size; batch++) {
      double[][] gradients = new double[BATCH][];
      density.logs(samples(noise(steps + batch)), gradients);
      for (double[] gradient : gradients) {
        double[] pull = Dense.transposedTimes(root, gradient);
        Arrays.setAll(scatter, at -> scatter[at] + pull[at / size] * pull[at % size]);
      }
    }
    return Cholesky.lower(scatter, size) == null;
  }

  @Override
  public Status verdict() {
    return steps >= FEWEST_STEPS
            && !hasLostSamples()
            && disagreement(leastSettled()) <= AGREEMENT
            && !isOnRidge()
        ? Status.CONVERGED
        : Status.SWEEP_LIMIT;
  }

  @Override
  public void belief(int variable, double[] into, int at) {
    average.belief(variable, into, at);
  }

  @Override
  public Belief beliefOutsideFamily(int variable) {
    return average.density(variable);
  }

  @Override
  public double covariance(int a, int b) {
    return average.covariance(a, b);
  }

  /** By the last step's samples, and in the second half by all since that began. */
  @Override
  public double logZ() {
    return hasLostSamples() ? Double.NaN : numbers[ELBO];
  }
}
