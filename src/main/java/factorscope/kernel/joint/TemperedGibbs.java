package factorscope.kernel.joint;

import factorscope.family.Gamma;
import factorscope.family.Gaussian;
import factorscope.graph.Derived;
import factorscope.graph.FactorGraph;
import factorscope.graph.density.Unknowns;
import factorscope.graph.lower.Substitution;
import factorscope.graph.lower.Switches;
import factorscope.math.Hot;
import factorscope.math.collections.IntList;
import factorscope.math.sampling.Seeded;
import factorscope.math.special.Special;
import factorscope.model.Density;
import factorscope.model.Potential;
import factorscope.model.Support;
import factorscope.model.Table;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Function;

/**
 * Draws each variable in turn given the rest: exactly where it is discrete or conjugate, and
 * otherwise by slice sampling. The distribution is a {@link TemperedDensity}, which is the
 * posterior unless it is told otherwise. {@code gibbs}, the other chains and the truth all move by
 * it.
 */
public final class TemperedGibbs {
  /** About how often one slice move finds the density. */
  private static final int SLICE_COST = 8;

  private static final double WIDEST = 1e12;

  public final LogJoint joint;

  /** Where slice sampling is used: about how widely each variable is spread. 0 stands for 1. */
  public double[] widths;

  /** Whether those follow the moves, which they may only in a warm-up. */
  public boolean adapts;

  public Seeded random;

  private final FactorGraph graph;
  private final TemperedDensity density;
  private final FullConditionals conditionals;
  private final StateDraws states;
  private final SliceMoves slices;
  private final Blocks blocks;

  /** The first of each set of variables that are drawn together, parents first. */
  private final int[] leaders;

  private final StateDraws.Block[] blockOf;

  /** Null for a variable that is always drawn exactly. */
  private final SliceMoves.Site[] sites;

  private final boolean[] isConjugate;
  private final IntList functions = new IntList();
  private final double[] room;

  /** For a graph that {@link #lower} has made, and to which there is no {@link #objection}. */
  public TemperedGibbs(FactorGraph graph, Function<Support, Density> usualOn, Seeded random) {
    this.graph = graph;
    this.random = random;
    joint = LogJoint.forSampling(graph, usualOn);
    density = new TemperedDensity(joint);
    conditionals = density.conditionals;
    states = new StateDraws(density, graph);
    slices = new SliceMoves(density, states);
    blocks = new Blocks(graph);
    int count = graph.states.length;
    blockOf = new StateDraws.Block[count];
    sites = new SliceMoves.Site[count];
    isConjugate = new boolean[count];
    widths = new double[count];
    room = new double[graph.hasOnlyTables ? 0 : joint.size];
    IntList found = new IntList();
    for (int variable : graph.model.ancestralOrder()) {
      if (!graph.isFree(variable)) {
        continue;
      }
      if (Unknowns.isFunction(graph, variable)) {
        functions.add(variable);
      } else if ((graph.states[variable] > 0 && blocks.of[variable] == null)
          || membersOf(variable)[0] == variable) {
        found.add(variable);
        prepare(variable);
      }
    }
    leaders = found.toArray();
  }

  /** Writes out deterministic variables and exact constraints, which no chain could move across. */
  public static FactorGraph lower(FactorGraph conditioned) {
    return Substitution.withConstraints(Switches.apply(conditioned));
  }

  /** Why no chain can take a factor of such a graph, as a clause; or null. */
  public static String objection(FactorGraph graph, int factor) {
    for (Potential branch : Potential.branchesOf(graph.factors.shape(factor))) {
      if (branch.form() == Potential.Form.EQUATION
          && !Unknowns.isFunction(graph, graph.child(factor))) {
        return "no variable can be solved for in its exact constraint, so no move would keep it";
      }
    }
    return null;
  }

  private void prepare(int variable) {
    if (graph.states[variable] > 0) {
      blockOf[variable] = blocks.of[variable] == null ? null : states.blockOf(blocks.of[variable]);
      return;
    }
    SliceMoves.Site site = slices.siteOf(variable, membersOf(variable));
    boolean isBare =
        graph.model.definitions()[variable] < 0 && !graph.variables.domain(variable).isReal();
    isConjugate[variable] =
        site.support().entry() != Support.COUNT
            && site.support() != Support.DEFINITE
            && site.locked().isEmpty()
            && !isBare
            && joint.hasConjugateTerms(variable, true);
    sites[variable] = site;
  }

  /** Those that are drawn with a variable. */
  public int[] membersOf(int variable) {
    if (graph.states[variable] > 0) {
      return blocks.of[variable] != null ? blocks.of[variable] : new int[] {variable};
    }
    int definition = graph.model.definitions()[variable];
    Potential prior =
        definition < 0 ? Table.ONE : Potential.branchesOf(graph.factors.shape(definition)).get(0);
    Support support = SliceMoves.supportOf(graph, variable);
    int[] members = support.rank > 0 ? Potential.membersOf(prior) : null;
    if (members == null) {
      return new int[] {variable};
    }
    IntList free = new IntList();
    for (int member : members) {
      if (graph.isFree(member)) {
        free.add(member);
      }
    }
    return free.toArray();
  }

  public int[] leaders() {
    return leaders;
  }

  /** Whether zeros or thresholds may wall off states that no move reaches. */
  public boolean mayBeTrapped() {
    return blocks.isCut || slices.isTrapped;
  }

  /** Has each discrete variable propose a state and judge it, in place of a draw. */
  public void proposeStates() {
    states.proposes = true;
  }

  /** False unless every continuous variable has a prior that keeps to its domain. */
  public boolean canDraw() {
    for (int variable : leaders) {
      if (graph.states[variable] == 0 && !hasOwnPrior(variable)) {
        return false;
      }
    }
    return true;
  }

  private boolean hasOwnPrior(int variable) {
    int definition = graph.model.definitions()[variable];
    if (definition < 0 || graph.variables.domain(variable).isReal()) {
      return definition >= 0;
    }
    Potential prior = Potential.branchesOf(graph.factors.shape(definition)).get(0);
    return prior instanceof Potential.General general
        ? general.density().signature().support().domain().equals(graph.variables.domain(variable))
        : Potential.normalsOf(prior).isEmpty();
  }

  /** About how many operations a sweep takes. */
  public double cost() {
    double cost = 10 + graph.edgeVariable.length + 2 * joint.terms.length;
    for (int variable : leaders) {
      if (graph.states[variable] > 0) {
        StateDraws.Block block = blockOf[variable];
        cost +=
            block == null
                ? graph.states[variable] * (4 + graph.degree(variable))
                : 3.0 * block.size() * (2 + block.factors().length);
        continue;
      }
      double terms = 6;
      for (int number : joint.termsOf.slice(variable)) {
        terms += joint.terms[number].work();
      }
      for (StateDraws.Block block : sites[variable].locked()) {
        terms += (double) block.size() * block.factors().length;
      }
      cost += (isConjugate[variable] ? 2 : SLICE_COST * sites[variable].slots().length) * terms;
    }
    return cost;
  }

  public void temper(double share, double strictness) {
    conditionals.share = share;
    density.strictness = strictness;
  }

  /** The logarithm of the number of joint states of the discrete variables that have no prior. */
  public double logUniformStates() {
    double log = 0;
    for (int variable = 0; variable < graph.states.length; variable++) {
      log +=
          graph.isFree(variable) && graph.model.definitions()[variable] < 0
              ? Math.log(graph.states[variable])
              : 0;
    }
    return log;
  }

  /** Parents first. A continuous variable with no prior is put within a few units of 0, or of 1. */
  public void drawFromPrior(Point point) {
    conditionals.point = point;
    boolean proposes = states.proposes;
    states.proposes = false;
    for (int variable : graph.model.ancestralOrder()) {
      conditionals.onlyPriorOf = variable;
      if (graph.isFree(variable) && graph.states[variable] > 0) {
        states.draw(variable, random, null);
      } else if (sites[variable] != null) {
        drawFromOwnPrior(variable);
        for (int member : membersOf(variable)) {
          conditionals.refresh(joint.leader(member));
        }
      }
    }
    conditionals.onlyPriorOf = -1;
    states.proposes = proposes;
  }

  private void drawFromOwnPrior(int variable) {
    Point point = conditionals.point;
    if (!hasOwnPrior(variable)) {
      double place = 2 * random.signed();
      joint.placeWithLog(
          point, variable, graph.variables.domain(variable).isReal() ? place : Math.exp(place));
      return;
    }
    for (int number : joint.termsOf.slice(variable)) {
      LogTerm term = joint.terms[number];
      if (term.child == variable && term.general != null && term.isChosen(point.values)) {
        drawFrom(term.general, variable);
        return;
      }
    }
    conditionals.refresh(variable);
    drawConjugate(variable, null);
  }

  private void drawFrom(Potential.General law, int variable) {
    double[] arguments = law.argumentsAt(conditionals.point);
    if (Potential.General.admits(law.layout(), arguments, law.valueSize())) {
      law.density().draw(arguments, random);
    }
    for (int i = 0; i < law.valueSize(); i++) {
      int member = law.members() == null ? variable : law.members()[i];
      if (graph.isFree(member)) {
        joint.placeWithLog(
            conditionals.point,
            member,
            graph.variables.domain(member).isUnit()
                ? Math.max(1e-300, Math.min(1 - 1e-16, arguments[i]))
                : arguments[i]);
      }
    }
  }

  /** Draws every variable, and then tallies the likelihood and the breach. */
  public void sweep(Point point) {
    draw(point, leaders, 0, leaders.length, null);
    density.tally(false);
  }

  /** Draws a stretch of some leaders. The report, which may be null, is of the first. */
  @Hot
  public void draw(Point point, int[] some, int from, int to, DrawReport report) {
    conditionals.moveTo(point);
    for (int i = from; i < to; i++) {
      int variable = some[i];
      DrawReport own = i == from ? report : null;
      if (own != null) {
        own.members = membersOf(variable);
        own.before = point.values.clone();
      }
      if (graph.states[variable] == 0) {
        drawContinuous(variable, own);
      } else if (blockOf[variable] == null) {
        states.draw(variable, random, own);
      } else {
        states.draw(blockOf[variable], random, own);
      }
      if (own != null) {
        own.drawn = new double[own.members.length];
        Arrays.setAll(own.drawn, k -> point.values[report.members[k]]);
      }
    }
  }

  private void drawContinuous(int variable, DrawReport report) {
    if (isConjugate[variable] && drawConjugate(variable, report)) {
      return;
    }
    SliceMoves.Site site = sites[variable];
    if (isLeaf(site)) {
      drawFromOwnPrior(variable);
      if (report != null) {
        report.kind = DrawReport.Kind.PRIOR;
      }
      return;
    }
    double width = widths[variable] == 0 ? 1 : widths[variable];
    double gone = slices.slide(site, width, random, report);
    widths[variable] = adapts ? Math.min(WIDEST, 0.8 * width + 0.6 * gone) : widths[variable];
  }

  /** Whether its own general distribution is its only factor, and has none of its entries known. */
  private boolean isLeaf(SliceMoves.Site site) {
    int definition = graph.model.definitions()[site.variable()];
    if (site.factors().length != 1
        || site.factors()[0] != definition
        || !site.locked().isEmpty()
        || !hasOwnPrior(site.variable())) {
      return false;
    }
    int[] members = Potential.membersOf(graph.factors.shape(definition));
    return (members == null || members.length <= site.slots().length)
        && graph.factors.shape(definition).form() != Potential.Form.JOINT_NORMAL;
  }

  /**
   * False, with nothing changed, where the conditional is no density or a threshold is not yet
   * strict.
   */
  private boolean drawConjugate(int variable, DrawReport report) {
    Point point = conditionals.point;
    int[] simplex = joint.simplexOf[variable];
    conditionals.report = report;
    boolean isDrawn = true;
    if (simplex != null) {
      drawSimplex(variable, simplex, report);
    } else if (graph.variables.domain(variable).isReal()) {
      isDrawn = drawReal(variable, report);
    } else {
      Gamma gamma = conditionals.gamma(variable);
      isDrawn = gamma.shape() > 0 && gamma.rate() > 0 && gamma.rate() < Double.POSITIVE_INFINITY;
      point.setLog(
          variable,
          isDrawn
              ? (random.logGamma(gamma.shape()) - Math.log(gamma.rate())) / conditionals.power
              : point.logs[variable]);
      if (report != null) {
        report.kind = DrawReport.Kind.GAMMA;
        report.power = conditionals.power;
        report.parameters = new double[] {gamma.shape(), gamma.rate()};
      }
    }
    conditionals.report = null;
    return isDrawn;
  }

  private boolean drawReal(int variable, DrawReport report) {
    conditionals.findMove(variable);
    double precision = conditionals.precision;
    double sd = Math.sqrt(Gaussian.varianceOf(precision));
    double low = conditionals.low;
    double high = conditionals.high;
    boolean isCut = low > Double.NEGATIVE_INFINITY || high < Double.POSITIVE_INFINITY;
    if (!(sd > 0 && sd < Double.POSITIVE_INFINITY)
        || (isCut && !(density.strictness == Double.POSITIVE_INFINITY && low < high))) {
      return false;
    }
    double mean = Gaussian.meanOf(precision, conditionals.shift);
    double value = conditionals.point.values[variable];
    conditionals.shift(
        variable,
        mean
            + sd
                * (isCut
                    ? random.normalWithin((low - mean) / sd, (high - mean) / sd)
                    : random.normal()));
    if (report != null) {
      report.kind = DrawReport.Kind.NORMAL;
      report.parameters = new double[] {precision, precision * (value + mean)};
      report.cut = isCut ? new double[] {value + low, value + high} : null;
    }
    return true;
  }

  private void drawSimplex(int variable, int[] simplex, DrawReport report) {
    Point point = conditionals.point;
    conditionals.concentrations(variable, room);
    if (report != null) {
      report.kind = DrawReport.Kind.DIRICHLET;
      report.parameters = new double[simplex.length];
      Arrays.setAll(report.parameters, k -> room[simplex[k]]);
    }
    for (int slot : simplex) {
      point.logs[slot] = random.logGamma(room[slot]);
    }
    for (int k = 0; k < simplex.length; k++) {
      room[k] = point.logs[simplex[k]];
    }
    double total = Special.logSum(room, 0, simplex.length);
    for (int slot : simplex) {
      point.setLog(slot, point.logs[slot] - total);
    }
  }

  /** Writes the values of the variables that are functions of the others. */
  public void complete(double[] values) {
    for (int i = 0; i < functions.size(); i++) {
      int variable = functions.get(i);
      int factor = graph.model.definitions()[variable];
      Potential branch =
          Potential.branchesOf(graph.factors.potential(factor)).get(graph.entry(factor, values));
      values[variable] = 0;
      values[variable] =
          branch instanceof Potential.General function
              ? function.arguments().get(1).evaluate(each -> values[each])
              : 0 - Potential.sumOf(branch).evaluate(values);
    }
    for (Map.Entry<Integer, Derived> entry : graph.derived.entrySet()) {
      values[entry.getKey()] =
          entry.getValue() instanceof Derived.Lookup lookup
              ? lookup.stateGiven(values)
              : graph.valueOf(entry.getKey()).evaluate(values);
    }
  }

  /** Sets {@link #likelihood} and {@link #breach}. */
  public void measure(Point point) {
    conditionals.moveTo(point);
    density.tally(false);
  }

  /**
   * The logarithm of the factors that are no prior, at the point that was last swept or measured.
   */
  public double likelihood() {
    return density.likelihood;
  }

  public double breach() {
    return density.breach;
  }

  /** The logarithm of the whole joint density, less any breach. */
  public double logDensity(Point point) {
    conditionals.moveTo(point);
    density.tally(true);
    return density.likelihood - density.breach;
  }

  /** Takes the slices' widths from how some points are spread. */
  public void adaptTo(Point[] points) {
    for (int variable : leaders) {
      if (sites[variable] != null
          && (!isConjugate[variable] || density.strictness < Double.POSITIVE_INFINITY)) {
        double gaps = 0;
        for (int i = 1; i < points.length; i++) {
          double gap =
              Math.abs(coordinate(points[i], variable) - coordinate(points[i - 1], variable));
          gaps += gap < Double.POSITIVE_INFINITY ? gap : 0;
        }
        widths[variable] = 3 * gaps / points.length;
      }
    }
  }

  private double coordinate(Point point, int variable) {
    int[] simplex = joint.simplexOf[variable];
    return simplex != null
        ? point.logs[simplex[0]] - point.logs[simplex[1]]
        : graph.variables.domain(variable).isReal() ? point.values[variable] : point.logs[variable];
  }
}
