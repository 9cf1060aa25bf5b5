package factorscope.method.laplace;

import factorscope.family.Belief;
import factorscope.graph.FactorGraph;
import factorscope.graph.density.JointDensity;
import factorscope.graph.density.Start;
import factorscope.graph.density.TransformedGaussian;
import factorscope.math.collections.IntList;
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
import java.util.Arrays;
import java.util.List;

/**
 * Newton's method, u ← u + α(−H)⁻¹g, where α is halved until the density rises. At the mode q =
 * N(u, (−H)⁻¹), and ln Z ≈ ℓ(u) + (D/2) ln 2π − ½ ln det(−H): Bishop (2006), section 4.4. A sweep
 * is one step.
 */
final class Laplace implements Engine.Iterative {
  /** Where the climb stands. The last two end it with no answer. */
  enum Stage {
    CONCAVE,
    NOT_CONCAVE,
    AT_MODE,
    /**
     * It stopped where the density does not curve down, or falls away faster than its curvature
     * says.
     */
    FLAT,
    /** It stopped where the density is far sharper than it is a little way off. */
    KINK
  }

  // Lengths of steps, in standard deviations.
  private static final double ARRIVED = 1e-9;
  private static final double WITHIN_ROUNDING = 1e-3;

  /** The spacing of differences, in standard deviations, where rounding asks for no more. */
  private static final double SPACING = 1e-4;

  /** At a mode, differences this many times as wide must show the same curvature. */
  private static final double WIDER = 30;

  private static final double AGREEMENT = 0.05;

  /** The curvature is measured again where a width has changed by more than this ratio. */
  private static final double STEADY = 8;

  private static final int MOST_MEASUREMENTS = 8;
  private static final double WIDEST = 1e60;
  private static final double FURTHEST = 1e105;

  /** The share of the rise that the slope promises which a step must make: Armijo's condition. */
  private static final double ENOUGH_RISE = 1e-4;

  private static final int OTHER_STARTS = 8;
  private static final double MOST_WORK_TO_RESTART = 3e5;

  // The places of single numbers in the state.
  private static final int LOG = 0;
  private static final int STAGE = 1;
  private static final int CULPRIT = 2;

  final JointDensity density;
  private final TransformedGaussian q;
  private final Settings settings;
  private final int size;
  private final double[] at;
  private final double[] root;
  private final double[] gradient;
  private final double[] numbers;

  Laplace(JointDensity density, double[] start, State state) {
    this.density = density;
    settings = density.graph.model.settings();
    size = start.length;
    at = state.allocate(size);
    root = state.allocate(size * size);
    gradient = state.allocate(size);
    numbers = state.allocate(CULPRIT + 1);
    q = new TransformedGaussian(density, at, root);
    beginAt(start);
  }

  private void beginAt(double[] start) {
    setRoot(Dense.identity(size));

    moveTo(start);
  }

  private void setRoot(double[] other) {
    System.arraycopy(other, 0, root, 0, root.length);
  }

  Stage stage() {
    return Stage.values()[(int) numbers[STAGE]];
  }

  private void setStage(Stage stage) {
    numbers[STAGE] = List.of(Stage.values()).indexOf(stage);
  }

  private boolean isClimbing() {
    return stage() == Stage.CONCAVE || stage() == Stage.NOT_CONCAVE;
  }

  /** The variable along which a failed climb went most wrong. */
  int culprit() {
    return density.unknowns.variable((int) numbers[CULPRIT]);
  }

  /** Half the logarithm of the covariance's determinant. */
  double logVolume() {
    return Dense.logDiagonal(root, size);
  }

  double log() {
    return numbers[LOG];
  }

  /** Takes the value, the gradient and the curvature at a new point. */
  private void moveTo(double[] point) {
    System.arraycopy(point, 0, at, 0, size);
    double[][] found = new double[1][];
    numbers[LOG] = density.logs(new double[][] {at}, found)[0];
    System.arraycopy(found[0], 0, gradient, 0, size);
    setStage(size == 0 ? Stage.AT_MODE : Stage.NOT_CONCAVE);
    double[] along = root.clone();
    for (int trial = 0; size > 0 && trial < MOST_MEASUREMENTS; trial++) {
      double[] precision = Curvature.measure(density, at, along, spacing(along));
      if (precision == null) {
        Arrays.setAll(along, i -> along[i] * SPACING);
        continue;
      }
      Curvature curvature = Curvature.of(precision, along, size);
      if (!(Dense.length(curvature.root()) < WIDEST)) {
        return;
      }
      setRoot(curvature.root());
      System.arraycopy(root, 0, along, 0, along.length);
      if (curvature.stretch() < STEADY) {
        setStage(curvature.isConcave() ? Stage.CONCAVE : Stage.NOT_CONCAVE);
        return;
      }
    }
  }

  /** The cube root of the rounding error balances it against that of the differences. */
  private double spacing(double[] along) {
    double rounding = 0;
    for (int i = 0; i < size; i++) {
      rounding = Math.max(rounding, Math.ulp(at[i]) / along[i * (size + 1)]);
    }
    return Math.max(SPACING, Math.min(1 / WIDER, Math.pow(rounding, 1 / 3.0)));
  }

  /** The length of the full step in standard deviations, which is Newton's decrement. */
  private double length() {
    return Dense.length(Dense.transposedTimes(root, gradient));
  }

  @Override
  public int updates() {
    return size == 0 ? 0 : 1;
  }

  @Override
  public Outcome update(int update, Probe probe) {
    double[] from = at.clone();
    double log = log();
    double length = length();
    Stage stage = stage();
    double[] step = Dense.times(root, Dense.transposedTimes(root, gradient));
    if (probe != null) {
      probe.add(
          new Reports.Before(
              from,
              log,
              gradient.clone(),
              root.clone(),
              stage,
              Beliefs.of(density.graph, this, density.unknowns.variables[0])));
    }
    double share = 0;
    boolean escapes = false;
    if (isClimbing()) {
      share = length > ARRIVED ? search(step, length) : 0;
      escapes = share == 0 && stage == Stage.NOT_CONCAVE;
      if (escapes) {
        step = leastConcave();
        share = escape(step);
      }
      if (share != 0) {
        moveTo(Dense.plus(from, share, step));
      }
      // Near a true mode the steps shrink fast, until rounding stops them.
      boolean isOver =
          length() <= ARRIVED
              || (length() < WITHIN_ROUNDING
                  && length() > (1 + settings.damping()) / 2 * length
                  && !escapes);
      boolean isEndless = !(Dense.length(at) < FURTHEST);
      if (share == 0 || isEndless || (isOver && stage() == Stage.CONCAVE)) {
        conclude();
      }
    }
    if (probe != null) {
      probe.add(new Reports.Move(step, length, share, escapes));
    }
    return isClimbing() || stage() == Stage.AT_MODE ? Outcome.DONE : Outcome.OVERFLOWED;
  }

  /** The share of the step to take, or 0 if none raises the density. */
  private double search(double[] step, double length) {
    boolean isHidden = stage() == Stage.CONCAVE && length < WITHIN_ROUNDING;
    double rounding = 1e-13 * (1 + Math.abs(log()));
    Double share =
        LineSearch.backtrack(
            1 - settings.damping(),
            ARRIVED / length,
            each -> each,
            each ->
                rise(step, each)
                    > (isHidden ? -rounding : rounding + ENOUGH_RISE * each * length * length));
    return share == null ? 0 : share;
  }

  private double rise(double[] step, double share) {
    return density.logs(new double[][] {Dense.plus(at, share, step)}, new double[1][])[0] - log();
  }

  /** The share of a step off a saddle that raises the density, or 0. */
  private double escape(double[] step) {
    Double share =
        LineSearch.backtrack(
            1,
            WITHIN_ROUNDING,
            each -> each,
            each -> rise(step, each) > 1e-9 * (1 + Math.abs(log())));
    return share == null ? 0 : share;
  }

  /**
   * The damping left Rᵀ(−H)R below the identity, so powers of their difference find where ℓ curves
   * up most.
   */
  private double[] leastConcave() {
    double[] precision = Curvature.measure(density, at, root, spacing(root));
    Seeded random = new Seeded(settings.seed());
    double[] direction = new double[size];
    Arrays.setAll(direction, i -> random.normal());
    for (int power = 0; precision != null && power < 100; power++) {
      double[] next = Dense.plus(direction, -1, Dense.times(precision, direction));
      double length = Dense.length(next);
      for (int i = 0; i < size && length > 0; i++) {
        direction[i] = next[i] / length;
      }
    }
    return Dense.times(root, direction);
  }

  /** No step is left to take. That is a mode only if the parabola also holds a little way off. */
  private void conclude() {
    double[] wider = Curvature.measure(density, at, root, WIDER * spacing(root));
    double worst = wider == null ? Double.POSITIVE_INFINITY : 0;
    int culprit = 0;
    for (int i = 0; i < size; i++) {
      double misfit = wider == null ? 0 : wider[i * (size + 1)] - 1;
      boolean isWorse =
          wider == null
              ? q.deviation(i) > q.deviation(culprit)
              : Math.abs(misfit) > Math.abs(worst);
      culprit = isWorse ? i : culprit;
      worst = Math.abs(misfit) > Math.abs(worst) ? misfit : worst;
    }
    numbers[CULPRIT] = culprit;
    setStage(
        stage() == Stage.NOT_CONCAVE || worst > AGREEMENT
            ? Stage.FLAT
            : worst < -AGREEMENT || length() >= WITHIN_ROUNDING ? Stage.KINK : Stage.AT_MODE);
  }

  @Override
  public void belief(int variable, double[] into, int place) {
    q.belief(variable, into, place);
  }

  @Override
  public Belief beliefOutsideFamily(int variable) {
    return q.density(variable);
  }

  /**
   * A run is watched through the beliefs that take no averaging. The others follow from the same
   * Gaussian.
   */
  @Override
  public void beliefs(int[] variables, double[] into, FactorGraph graph) {
    int place = 0;
    for (int variable : variables) {
      if (density.unknowns.entryOf[variable] < 0 || density.unknowns.lastOf(variable) >= 0) {
        graph.family(variable).forget(into, place);
      } else {
        belief(variable, into, place);
      }
      place += graph.width(variable);
    }
  }

  @Override
  public double covariance(int a, int b) {
    return q.covariance(a, b);
  }

  @Override
  public double logZ() {
    return stage() == Stage.CONCAVE || stage() == Stage.AT_MODE
        ? log() + size * Special.LOG_TWO_PI / 2 + logVolume()
        : Double.NaN;
  }

  @Override
  public int[] members(int update) {
    return density.unknowns.variables;
  }

  @Override
  public double pending(int update) {
    return hiddenChange();
  }

  @Override
  public void dependents(int update, int turn, IntList into) {
    into.add(update);
  }

  @Override
  public void beginSweep() {}

  /** However loose the tolerance, only a mode that has been tested counts as settled. */
  @Override
  public double hiddenChange() {
    return stage() == Stage.AT_MODE
        ? 0
        : Math.max(length(), Math.max(ARRIVED, 2 * settings.tolerance()));
  }

  @Override
  public boolean hasBound() {
    return false;
  }

  @Override
  public double sweepWork() {
    return (2 * size + 4) * density.cost + (double) size * size * size;
  }

  @Override
  public boolean rehearse() {
    return update(0, null) == Outcome.DONE && stage() == Stage.AT_MODE;
  }

  @Override
  public int otherStarts() {
    return density.graph.model.starts().isEmpty() && sweepWork() < MOST_WORK_TO_RESTART
        ? OTHER_STARTS
        : 0;
  }

  @Override
  public void startOver(int trial) {
    double[] start =
        Start.of(density, variable -> Double.NaN, new Seeded(settings.seed(), trial + 1));
    if (density.logs(new double[][] {start}, new double[1][])[0] > Double.NEGATIVE_INFINITY) {
      beginAt(start);
    }
  }
}
