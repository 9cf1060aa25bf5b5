package factorscope.method.meanfield;

import factorscope.family.Belief;
import factorscope.family.Wishart;
import factorscope.graph.FactorGraph;
import factorscope.graph.feasibility.Feasibility;
import factorscope.math.collections.IntList;
import factorscope.method.meanfield.approximation.Approximation;
import factorscope.method.meanfield.approximation.ImpliedBeliefs;
import factorscope.method.meanfield.report.EmStep;
import factorscope.method.meanfield.report.Escape;
import factorscope.method.meanfield.report.UpdateReport;
import factorscope.method.meanfield.restate.Restated;
import factorscope.method.meanfield.rules.Updates;
import factorscope.method.meanfield.starts.Initializer;
import factorscope.run.Beliefs;
import factorscope.run.Engine;
import factorscope.run.GroupTable;
import factorscope.run.Probe;
import factorscope.run.State;
import java.util.ArrayList;
import java.util.List;

/**
 * Coordinate ascent on the ELBO. An update gives one group its best q, with the others held still.
 */
final class MeanField implements Engine.Iterative {
  /** How many of a group's members a probe is told about. */
  private static final int REPORTED = 64;

  final Approximation q;
  final Updates updates;
  final Restated restated;
  private final FactorGraph graph;
  private final ImpliedBeliefs implied;
  private final Initializer starts;

  /** {@code feasible} is from {@link Feasibility}. */
  MeanField(Restated restated, int[] feasible, State state) {
    this.restated = restated;
    graph = restated.graph;
    q = new Approximation(restated, state);
    boolean untied = graph.model.settings().ties().isEmpty();
    updates = new Updates(graph, q, untied ? feasible : Feasibility.tiedAssignment(graph), state);
    implied = new ImpliedBeliefs(graph, q);
    state.onRestore(implied::forget);
    starts = new Initializer(graph, q, updates, state);
  }

  @Override
  public int updates() {
    return updates.count();
  }

  @Override
  public int[] members(int update) {
    return updates.members(update);
  }

  @Override
  public void beginSweep() {
    starts.leave();
    updates.beginSweep();
  }

  @Override
  public int updateStretch(int from, int to) {
    implied.forget();
    return updates.make(from, to, null);
  }

  @Override
  public Outcome update(int update, Probe probe) {
    List<Belief> before = probe == null ? null : firstBeliefs(members(update));
    double level = probe != null && q.hasPoints ? logZ() : 0;
    boolean isMade = updates.make(update, update + 1, probe) > update;
    Outcome outcome = isMade ? Outcome.DONE : updates.recover(update);
    implied.forget();
    if (probe != null) {
      UpdateReport.Kind kind =
          !isMade && outcome == Outcome.DONE ? UpdateReport.Kind.RESTART : updates.kind(update);
      probe.add(
          new UpdateReport(
              kind, members(update), graph.model.settings().damping(), before, restated.powers));
      if (q.hasPoints) {
        probe.add(new EmStep(q.isPointGroup(updates.group(update)), level, logZ(), touches()));
      }
    }
    return outcome;
  }

  /**
   * Whether q is now the posterior given the points: no factor joins two of its parts, and each is
   * at its best.
   */
  private boolean touches() {
    for (int factor = 0; factor < graph.factors.count(); factor++) {
      int held = -1;
      for (int slot = 0; slot < graph.arity(factor); slot++) {
        int group = q.groups.groupOf[graph.factors.variable(factor, slot)];
        if (q.isPointGroup(group)) {
          continue;
        }
        if ((held >= 0 && held != group)
            || (q.tableGroups[group] != null && q.tableGroups[group].overlaps())) {
          return false;
        }
        held = group;
      }
    }
    for (int update = updates() - 1; update >= 0; update--) {
      if (!q.isPointGroup(updates.group(update)) && updates.pending(update) > 1e-9) {
        return false;
      }
    }
    return true;
  }

  @Override
  public boolean isPoint(int variable) {
    return implied.isPoint(variable);
  }

  @Override
  public boolean isDegenerate() {
    return updates.isDegenerate();
  }

  private List<Belief> firstBeliefs(int[] members) {
    List<Belief> beliefs = new ArrayList<>();
    for (int i = 0; i < Math.min(REPORTED, members.length); i++) {
      beliefs.add(Beliefs.of(restated.written, this, members[i]));
    }
    return beliefs;
  }

  @Override
  public boolean rehearse() {
    implied.forget();
    return updates.sweep(family -> true);
  }

  @Override
  public double sweepWork() {
    return updates.work();
  }

  @Override
  public double pending(int update) {
    return updates.pending(update);
  }

  @Override
  public void dependents(int update, int turn, IntList into) {
    updates.dependents(update, turn, into);
  }

  @Override
  public int stuck() {
    return updates.stuck();
  }

  @Override
  public double hiddenChange() {
    return updates.largestMove();
  }

  @Override
  public double hiddenDistance() {
    return restated.isPlain() ? Stiffness.remaining(graph, q, updates.squares()) : 0;
  }

  @Override
  public boolean hasBound() {
    return true;
  }

  @Override
  public double logZ() {
    return updates.objective();
  }

  @Override
  public double objectiveAfterSweep() {
    return updates.objectiveAfterSweep();
  }

  @Override
  public void belief(int variable, double[] into, int at) {
    implied.write(variable, into, at);
  }

  @Override
  public void beliefs(int[] variables, double[] into, FactorGraph of) {
    implied.writeAll(variables, into);
  }

  @Override
  public Belief beliefOutsideFamily(int variable) {
    return implied.outsideFamily(variable);
  }

  @Override
  public Wishart matrixFrom(int variable) {
    return implied.matrixFrom(variable);
  }

  @Override
  public double covariance(int a, int b) {
    return implied.covariance(a, b);
  }

  @Override
  public List<GroupTable> groupTables() {
    List<GroupTable> tables = new ArrayList<>();
    for (int update = 0; update < updates(); update++) {
      int group = updates.group(update);
      if (q.tableGroups[group] != null) {
        tables.add(q.tableGroups[group].describe(members(update), q.values, q.groupAt[group]));
      }
    }
    return tables;
  }

  @Override
  public boolean startsSymmetric() {
    return starts.isSymmetric();
  }

  @Override
  public boolean isSaddle() {
    return starts.isSaddle(new Beliefs(restated.written, this));
  }

  @Override
  public void escape(Probe probe) {
    Escape escape = starts.escape(new Beliefs(restated.written, this));
    implied.forget();
    if (probe != null) {
      probe.add(escape);
    }
  }

  @Override
  public int otherStarts() {
    return starts.otherStarts();
  }

  @Override
  public void startOver(int trial) {
    starts.startOver(trial);
    implied.forget();
  }
}
