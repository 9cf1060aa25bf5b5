package factorscope.truth.sampling;

import factorscope.kernel.joint.Point;
import factorscope.kernel.joint.TemperedGibbs;
import factorscope.math.collections.DoubleList;
import factorscope.math.sampling.SampleWeights;
import factorscope.math.sampling.SampleWeights.Estimate;
import factorscope.math.sampling.Seeded;
import factorscope.math.sampling.WeightSum;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Sequential Monte Carlo from the prior to the posterior (Del Moral, Doucet and Jasra, 2006). The
 * constraints come in first and then the likelihood, in steps that change the weights little, with
 * a {@link TemperedGibbs} sweep after each. The particles are in islands that never mix, so each
 * island is an independent answer.
 */
final class SequentialMonteCarlo {
  static final int ISLANDS = 8;

  /** The variance that one step may give to the weights. */
  private static final double STEP = 0.03;

  /** With a larger error, the way back could hide a lag. */
  private static final double LARGEST_GAP = 0.3;

  /** The logarithm of each island's estimate of Z. */
  final double[] logZs = new double[ISLANDS];

  /** The part of each that the likelihood gave, and the shares by which it came in. */
  private final double[] gains = new double[ISLANDS];

  private final DoubleList shares = new DoubleList();

  /** How many sweeps each particle has had. */
  int steps;

  private final TemperedGibbs gibbs;
  private final Seeded random;
  private final int perIsland;
  private final Point[] particles;
  private final Point[] spares;

  // By particle. The weights of an island sum to 1.
  private final double[] weights;
  private final double[] likelihoods;
  private final double[] breaches;

  SequentialMonteCarlo(TemperedGibbs gibbs, Seeded random, int perIsland) {
    this.gibbs = gibbs;
    this.random = random;
    this.perIsland = perIsland;
    int count = ISLANDS * perIsland;
    particles = new Point[count];
    spares = new Point[count];
    Arrays.setAll(particles, i -> new Point(gibbs.joint.size));
    Arrays.setAll(spares, i -> new Point(gibbs.joint.size));
    weights = new double[count];
    likelihoods = new double[count];
    breaches = new double[count];
  }

  /** False if that takes more steps than these, or some island dies out. */
  boolean run(double mostSteps) {
    Arrays.fill(logZs, gibbs.joint.graph.logConstant() + gibbs.logUniformStates());
    Arrays.fill(weights, 1.0 / perIsland);
    double strictness = 0;
    gibbs.temper(0, strictness);
    for (int i = 0; i < particles.length; i++) {
      gibbs.drawFromPrior(particles[i]);
      gibbs.measure(particles[i]);
      note(i);
    }
    while (strictness < Double.POSITIVE_INFINITY) {
      double rise = mostlyHold() ? Double.POSITIVE_INFINITY : step(breaches, 1e200);
      strictness += rise;
      gibbs.temper(0, strictness);
      if (!advance(breaches, rise, mostSteps)) {
        return false;
      }
    }
    Arrays.setAll(gains, island -> -logZs[island]);
    for (double share = 0; share < 1; ) {
      shares.add(share);
      double rise = step(likelihoods, 1 - share);
      share = rise == 1 - share ? 1 : share + rise;
      gibbs.temper(share, strictness);
      if (!advance(likelihoods, rise, mostSteps)) {
        return false;
      }
    }
    Arrays.setAll(gains, island -> gains[island] + logZs[island]);
    resample(1.1);
    return true;
  }

  /**
   * Whether going back by the same steps, with a quarter of the particles, loses what going forward
   * gained (Grosse, Ghahramani and Adams, 2015). Where the posterior changes abruptly on the way,
   * all the islands lag alike, and only this shows it.
   */
  boolean isReversible() {
    SequentialMonteCarlo back = new SequentialMonteCarlo(gibbs, random, perIsland / 4);
    Arrays.fill(back.weights, 1.0 / back.perIsland);
    for (int i = 0; i < back.particles.length; i++) {
      back.particles[i].copyFrom(
          particles[i / back.perIsland * perIsland + 4 * (i % back.perIsland)]);
      gibbs.measure(back.particles[i]);
      back.note(i);
    }
    for (int step = shares.size() - 1; step >= 0; step--) {
      double fall = shares.get(step) - (step == shares.size() - 1 ? 1 : shares.get(step + 1));
      gibbs.temper(shares.get(step), Double.POSITIVE_INFINITY);
      if (!back.advance(back.likelihoods, fall, Double.POSITIVE_INFINITY)) {
        return false;
      }
    }
    Estimate gained = logMean(gains);
    Estimate lost = logMean(back.logZs);
    double error = Math.hypot(gained.error(), lost.error());
    return error < LARGEST_GAP && Math.abs(gained.value() + lost.value()) < 0.05 + 3 * error;
  }

  /**
   * Of log Z, were every sweep to draw afresh. Eight islands can agree better than that by luck.
   */
  double leastError() {
    return Math.sqrt(steps * STEP / particles.length);
  }

  /** Of the islands' estimates of Z, which are given as logarithms. */
  static Estimate logMean(double[] logs) {
    WeightSum total = WeightSum.normalize(logs.clone());
    return new Estimate(
        total.logMean(ISLANDS), total.logMeanError(ISLANDS) * Math.sqrt(ISLANDS / (ISLANDS - 1.0)));
  }

  /** Goes on at the posterior, and keeps the particles after every few sweeps, island by island. */
  List<Point> draws(int rounds, int sweeps) {
    // A third as many again are let pass first, in case the particles lag.
    for (int sweep = 0; sweep < rounds * sweeps / 3; sweep++) {
      sweepAll();
    }
    Point[] draws = new Point[rounds * particles.length];
    for (int round = 0; round < rounds; round++) {
      for (int sweep = 0; sweep < sweeps; sweep++) {
        sweepAll();
      }
      for (int i = 0; i < particles.length; i++) {
        draws[i * rounds + round] = particles[i].copy();
      }
    }
    return new ArrayList<>(Arrays.asList(draws));
  }

  /** Both are kept as losses. One that has overflowed takes its particle out. */
  private void note(int particle) {
    boolean isSound = Double.isFinite(gibbs.likelihood() + gibbs.breach());
    likelihoods[particle] = isSound ? -gibbs.likelihood() : Double.POSITIVE_INFINITY;
    breaches[particle] = isSound ? gibbs.breach() : Double.POSITIVE_INFINITY;
  }

  private boolean mostlyHold() {
    double holding = 0;
    for (int i = 0; i < weights.length; i++) {
      holding += breaches[i] == 0 ? weights[i] : 0;
    }
    return holding > 0.7 * ISLANDS;
  }

  /** About the largest rise, up to a limit, that keeps the weights' variance within a step. */
  private double step(double[] losses, double limit) {
    if (variance(losses, limit) <= STEP) {
      return limit;
    }
    double low = -300;
    double high = Math.log(limit);
    while (high - low > 0.1) {
      double middle = (low + high) / 2;
      if (variance(losses, Math.exp(middle)) <= STEP) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return Math.exp(low);
  }

  /** Of the factors that a rise would give the weights, relative to their mean. */
  private double variance(double[] losses, double rise) {
    // A few hundred particles tell it well enough.
    int stride = 1 + losses.length / 256;
    double least = Double.POSITIVE_INFINITY;
    for (int i = 0; i < losses.length; i += stride) {
      least = weights[i] > 0 ? Math.min(least, losses[i]) : least;
    }
    double total = 0;
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < losses.length; i += stride) {
      if (weights[i] > 0 && losses[i] < Double.POSITIVE_INFINITY) {
        double factor = Math.exp(rise * (least - losses[i]));
        total += weights[i];
        sum += weights[i] * factor;
        squares += weights[i] * factor * factor;
      }
    }
    return total * squares / (sum * sum) - 1;
  }

  private boolean advance(double[] losses, double rise, double mostSteps) {
    double[] logs = new double[perIsland];
    for (int island = 0; island < ISLANDS; island++) {
      int first = island * perIsland;
      for (int i = 0; i < perIsland; i++) {
        logs[i] =
            Math.log(weights[first + i]) - (losses[first + i] == 0 ? 0 : rise * losses[first + i]);
      }
      WeightSum total = WeightSum.normalize(logs);
      logZs[island] += total.logSum();
      if (total.isEmpty()) {
        return false;
      }
      System.arraycopy(logs, 0, weights, first, perIsland);
    }
    resample(0.6);
    sweepAll();
    return ++steps <= mostSteps;
  }

  private void sweepAll() {
    gibbs.adaptTo(particles);
    for (int i = 0; i < particles.length; i++) {
      if (weights[i] > 0) {
        gibbs.sweep(particles[i]);
        note(i);
      }
    }
  }

  /** Systematically, in each island whose particles are worth less than a share of their number. */
  private void resample(double share) {
    for (int first = 0; first < particles.length; first += perIsland) {
      double[] own = Arrays.copyOfRange(weights, first, first + perIsland);
      if (WeightSum.of(own).effectiveSize() >= share * perIsland) {
        continue;
      }
      int[] picks = SampleWeights.resample(own, perIsland, random.uniform());
      for (int i = 0; i < perIsland; i++) {
        spares[first + i].copyFrom(particles[first + picks[i]]);
      }
      for (int i = first; i < first + perIsland; i++) {
        Point old = particles[i];
        particles[i] = spares[i];
        spares[i] = old;
        weights[i] = 1.0 / perIsland;
      }
    }
  }
}
