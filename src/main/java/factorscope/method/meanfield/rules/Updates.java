package factorscope.method.meanfield.rules;

import factorscope.graph.FactorGraph;
import factorscope.graph.Squares;
import factorscope.math.Hot;
import factorscope.math.collections.Buckets;
import factorscope.math.collections.IntList;
import factorscope.math.sampling.Seeded;
import factorscope.method.meanfield.approximation.Approximation;
import factorscope.method.meanfield.approximation.CliqueGroup;
import factorscope.method.meanfield.approximation.GroupFamily;
import factorscope.method.meanfield.approximation.Residuals;
import factorscope.method.meanfield.report.UpdateReport;
import factorscope.model.Schedule;
import factorscope.run.Engine;
import factorscope.run.Engine.Outcome;
import factorscope.run.Probe;
import factorscope.run.State;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/**
 * The updates of one sweep, and the ELBO that they raise. A group has one, but overlapping tables
 * have one each, and tied groups have one between them. Those in a row that have the same rule are
 * a stretch, which the rule makes in one loop.
 */
public final class Updates {
  /** About how many operations a sweep takes for each node of a quadrature. */
  private static final double SITE_WORK = 20;

  private final FactorGraph graph;
  private final Approximation q;
  private final SortedFactors sorted;
  private final ExpectedTables expected;
  private final CategoricalRule categorical;
  private final GaussianRule gaussian;
  private final GammaRule gamma;
  private final DirichletRule dirichlet;
  private final WishartRule wishart;
  private final Sites sites;

  /** Null where every factor is conjugate. */
  private final GradientRule gradient;

  private final int[] tableGroups;

  /** The group whose parameters each update writes. */
  private final int[] groups;

  /** Each update's stretch; and each stretch's rule, and the update that follows it. */
  private final int[] stretchOf;

  private final List<GroupRule> rules = new ArrayList<>();
  private final IntList ends = new IntList();

  /** A joint state that no factor forbids, or null. */
  private final int[] feasible;

  /** q as a parallel sweep began, or null for the other schedules. */
  private final double[] frozen;

  /**
   * The most that a discrete group's joint probabilities have moved in this sweep, or a gradient
   * step has been asked to.
   */
  private final double[] largestMove;

  /** Made when first needed. */
  private Buckets ofGroup;

  private boolean[] isListed;

  public Updates(FactorGraph graph, Approximation q, int[] feasible, State state) {
    this.graph = graph;
    this.q = q;
    this.feasible = feasible;
    sorted = new SortedFactors(graph, q);
    int widest = 0;
    for (Squares block : sorted.squares) {
      Residuals.requireSeparable(block, graph, q, block.firstFactor);
      widest = Math.max(widest, block.width);
    }
    Residuals residuals = new Residuals(q, sorted.squares.length, widest);
    expected = new ExpectedTables(graph, q, sorted, residuals);
    categorical = new CategoricalRule(graph, q, expected, state);
    gaussian = new GaussianRule(graph, q, sorted, residuals, expected.mixtures);
    gamma = new GammaRule(q, sorted, residuals, expected.mixtures);
    dirichlet = new DirichletRule(graph, q, expected.mixtures);
    wishart = new WishartRule(graph, q, sorted.matrices, residuals, expected.mixtures);
    tableGroups = q.groupsOf(GroupFamily.TABLES);
    frozen =
        graph.model.settings().schedule() == Schedule.PARALLEL
            ? state.allocate(q.values.length)
            : null;
    largestMove = state.allocate(1);
    sites = expected.mixtures.sites;
    gradient =
        sites.count() == 0
            ? null
            : new GradientRule(q, gaussian, expected.mixtures, largestMove, state);
    groups = plan();
    stretchOf = new int[groups.length];
    for (int stretch = 1; stretch < ends.size(); stretch++) {
      Arrays.fill(stretchOf, ends.get(stretch - 1), ends.get(stretch), stretch);
    }
  }

  /** Lists the stretches, and returns the group of each update. */
  @Hot
  private int[] plan() {
    GroupFamily[] families = q.families;
    int[] ties = q.groups.ties.start();
    IntList owners = new IntList(families.length);
    // The family of the latest stretch, if other groups can join that.
    GroupFamily open = null;
    for (int group = 0; group < families.length; group++) {
      int tied = ties[group + 1] - ties[group];
      if (tied == 1 && families[group] == open && !sites.touch(group)) {
        owners.add(group);
        ends.set(ends.size() - 1, owners.size());
      } else if (tied > 0) {
        for (GroupRule rule : rulesOf(group)) {
          rules.add(tied == 1 ? rule : new TiedRule(q, rule, group, this::objective));
          owners.add(group);
          ends.add(owners.size());
        }
        open =
            tied == 1 && q.tableGroups[group] == null && !sites.touch(group)
                ? families[group]
                : null;
      }
    }
    return owners.toArray();
  }

  /** One for each of the group's updates. */
  private List<GroupRule> rulesOf(int group) {
    return switch (q.families[group]) {
      case CATEGORICAL -> List.of(categorical);
      case TABLES -> tableRules(group);
      case GAUSSIAN -> List.of(sites.touch(group) ? gradient : gaussian);
      case GAMMA -> List.of(gamma);
      case DIRICHLET -> List.of(dirichlet);
      case WISHART -> List.of(wishart);
    };
  }

  private List<GroupRule> tableRules(int group) {
    if (!(q.tableGroups[group] instanceof CliqueGroup kernel && kernel.overlaps())) {
      return List.of(new JointRule(q, expected, largestMove, group));
    }
    int[] parts = expected.partsInOrder(kernel.members);
    List<GroupRule> each = new ArrayList<>();
    for (int table = 0; table < kernel.scopes.size(); table++) {
      each.add(new OverlapRule(q, expected, largestMove, group, kernel, parts, table));
    }
    return each;
  }

  private GroupRule rule(int update) {
    return rules.get(stretchOf[update]);
  }

  public int count() {
    return groups.length;
  }

  public int group(int update) {
    return groups[update];
  }

  /** The variables that an update is about. */
  public int[] members(int update) {
    return rule(update).members(groups[update]);
  }

  public UpdateReport.Kind kind(int update) {
    return rule(update).kind;
  }

  public void beginSweep() {
    largestMove[0] = 0;
    categorical.beginSweep();
    if (frozen != null) {
      System.arraycopy(q.values, 0, frozen, 0, frozen.length);
    }
  }

  /**
   * Makes these updates as the schedule and the damping have them, and returns the first that it
   * could not.
   */
  public int make(int from, int to, Probe probe) {
    q.source = frozen != null ? frozen : q.values;
    int reached = make(from, to, graph.model.settings().damping(), probe);
    q.source = q.values;
    return reached;
  }

  private int make(int from, int to, double damping, Probe probe) {
    int update = from;
    while (update < to) {
      int end = Math.min(to, ends.get(stretchOf[update]));
      expected.mixtures.beginStretch();
      update = rule(update).update(groups, update, end, damping, probe);
      if (update < end) {
        break;
      }
    }
    return update;
  }

  /**
   * Says what comes of an update that has just failed. If its neighbours forbid every state of a
   * discrete group, all go to one assignment that is possible, and that counts as done.
   */
  public Outcome recover(int update) {
    if (rule(update).overflowed) {
      return Outcome.OVERFLOWED;
    }
    if (feasible == null || !q.families[groups[update]].isDiscrete()) {
      return Outcome.SKIPPED;
    }
    for (int variable = 0; variable < feasible.length; variable++) {
      for (int state = 0; feasible[variable] >= 0 && state < graph.states[variable]; state++) {
        q.values[q.at[variable] + state] = state == feasible[variable] ? 1 : 0;
      }
    }
    q.adoptMarginals();
    beginSweep();
    largestMove[0] = 1;
    return Outcome.DONE;
  }

  /** Makes the updates of some families, in turn and undamped. False if one could not be made. */
  public boolean sweep(Predicate<GroupFamily> wanted) {
    boolean isWhole = true;
    int update = 0;
    while (update < groups.length) {
      int end = ends.get(stretchOf[update]);
      update = wanted.test(q.families[groups[update]]) ? make(update, end, 0, null) : end;
      if (update < end) {
        isWhole &= recover(update++) == Outcome.DONE;
      }
    }
    return isWhole;
  }

  private double[] propose(int update) {
    expected.mixtures.beginStretch();
    return rule(update).propose(groups[update], 0, null);
  }

  /** How far an update would move its group, undamped. */
  public double pending(int update) {
    double[] proposal = propose(update);
    double distance = proposal == null ? 0 : rule(update).distance(groups[update], proposal);
    return distance < GroupRule.HUGE ? distance : GroupRule.HUGE;
  }

  /** A continuous variable whose best q cannot be normalised, or -1. */
  public int stuck() {
    for (int update = 0; update < groups.length; update++) {
      if (!q.families[groups[update]].isDiscrete() && propose(update) == null) {
        return q.groups.first(groups[update]);
      }
    }
    return -1;
  }

  /** Whether some point's M step has no maximum. */
  public boolean isDegenerate() {
    for (int update = 0; q.hasPoints && update < groups.length; update++) {
      if (q.isPointGroup(groups[update])) {
        double[] proposal = propose(update);
        if (proposal == null || !rule(update).admit(groups[update], proposal)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Moves every group's parameters by about {@code size}. */
  public void nudge(double size, Seeded random) {
    for (int update = 0; update < groups.length; update++) {
      rule(update).nudge(groups[update], size, random);
    }
  }

  public double largestMove() {
    return largestMove[0];
  }

  /** The ELBO: Σ_f E[log f] plus the entropy of q. */
  public double objective() {
    expected.mixtures.beginStretch();
    double sum = graph.logConstant() + expected.total() + categorical.entropy();
    for (int group : tableGroups) {
      sum += q.tableGroups[group].entropy(q.source, q.groupAt[group]);
    }
    return sum
        + sorted.constant
        + gaussian.objective()
        + gamma.objective()
        + dirichlet.objective()
        + wishart.objective()
        + expected.mixtures.total();
  }

  /** The same as a sweep ends, when it may have been added up already. */
  public double objectiveAfterSweep() {
    double tallied = categorical.talliedObjective();
    return Double.isNaN(tallied) ? objective() : tallied;
  }

  /** For each of some labels in turn, how well each component explains its points. */
  public double[] fits(int... labels) {
    int states = graph.states[labels[0]];
    double[] fits = new double[labels.length * states];
    expected.mixtures.beginStretch();
    for (int i = 0; i < labels.length; i++) {
      for (int k = 0; k < graph.degree(labels[i]); k++) {
        int edge = graph.edgesOf.get(labels[i], k);
        if (expected.choosesComponent(edge)) {
          expected.add(edge, fits, i * states);
        }
      }
    }
    return fits;
  }

  /** The first mixture whose branches are those of this one. */
  public int exampleOf(int factor) {
    return sorted.examples[factor];
  }

  /** One entry of the table of a discrete draw, with its unknown probability at its mean. */
  public double chanceAtMean(int factor, int entry) {
    return expected.mixtures.chanceAtMean(factor, entry);
  }

  /** Whether the group takes gradient steps, which start from where it stands. */
  public boolean isNonConjugate(int group) {
    return sites.touch(group);
  }

  /** The largest variance with which a real variable should start. */
  public double widestStart(int variable) {
    return sites.widestStart(variable);
  }

  public Squares[] squares() {
    return sorted.squares;
  }

  /** Whether the model is linear and Gaussian, so that the ELBO has one optimum. */
  public boolean isConcave() {
    boolean concave =
        q.groupsOf(GroupFamily.GAUSSIAN).length == q.groups.count() && gradient == null;
    for (Squares block : sorted.squares) {
      concave &= block.isLinear;
    }
    return concave;
  }

  /** About how many operations a sweep takes. */
  public double work() {
    double work = q.values.length + q.tableWork() + graph.edgeVariable.length - sorted.normalEdges;
    for (Squares block : sorted.squares) {
      double expectations = block.choices == null ? 1 : block.count;
      work += block.rows.length + expectations * (block.isLinear ? 2 : block.width) * block.width;
    }
    return work + siteWork();
  }

  public double siteWork() {
    return SITE_WORK * sites.evaluations();
  }

  /** Lists the other updates that read what this one writes. */
  public void dependents(int update, int turn, IntList into) {
    if (ofGroup == null) {
      ofGroup = Buckets.of(groups, q.groups.count());
      isListed = new boolean[groups.length];
    }
    int first = into.size();
    isListed[update] = true;
    for (int tie = 0; tie < q.groups.ties.size(groups[update]); tie++) {
      int group = q.groups.ties.get(groups[update], tie);
      list(group, into);
      for (int k = 0; k < q.groups.members.size(group); k++) {
        listNeighbours(q.groups.members.get(group, k), turn, into);
      }
    }
    isListed[update] = false;
    for (int i = first; i < into.size(); i++) {
      isListed[into.get(i)] = false;
    }
  }

  private void listNeighbours(int variable, int turn, IntList into) {
    for (int i = 0; i < graph.degree(variable); i++) {
      int factor = graph.edgeFactor[graph.edgesOf.get(variable, i)];
      for (int edge = graph.firstEdge[factor]; edge < graph.firstEdge[factor + 1]; edge++) {
        int other = graph.edgeVariable[edge];
        if (Engine.Iterative.isTurnOf(Math.max(graph.degree(other), graph.arity(factor)), turn)) {
          list(q.groups.groupOf[other], into);
        }
      }
    }
  }

  private void list(int group, IntList into) {
    int owner = q.groups.tiedTo[group];
    for (int i = 0; i < ofGroup.size(owner); i++) {
      if (!isListed[ofGroup.get(owner, i)]) {
        isListed[ofGroup.get(owner, i)] = true;
        into.add(ofGroup.get(owner, i));
      }
    }
  }
}
