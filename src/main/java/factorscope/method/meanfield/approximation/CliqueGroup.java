package factorscope.method.meanfield.approximation;

import factorscope.family.Categorical;
import factorscope.graph.FactorGraph;
import factorscope.graph.order.Elimination;
import factorscope.graph.order.EliminationTree;
import factorscope.math.collections.Assignments;
import factorscope.model.Limit;
import factorscope.model.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A group that is solved by elimination. Where typed groups overlap there is one table for each. A
 * lone group has one for each set of its members that a factor holds.
 */
public final class CliqueGroup extends TableGroup {
  /** A lone group with no more joint states than this also keeps its whole table, to show. */
  private static final int SHOWN_STATES = 256;

  public final List<int[]> scopes = new ArrayList<>();

  /** Where each table's logarithms begin, with one more entry for the end of them all. */
  public final int[] tableAt;

  private final boolean overlaps;
  private final JointMarginals solver;
  private final int[] marginalAt;

  /** For each marginal that begins there, one more than the number of its table. */
  private final int[] tableOf;

  /**
   * @param typed the typed groups, none inside another
   * @param held the sets of members that the factors hold
   * @param watched other sets whose marginals are read
   */
  CliqueGroup(
      FactorGraph graph,
      int[] members,
      List<int[]> typed,
      List<int[]> held,
      List<int[]> watched,
      int[] positionOf) {
    super(graph, members);
    overlaps = typed.size() > 1;
    List<int[]> candidates = new ArrayList<>(overlaps ? typed : held);
    List<int[]> wanted = new ArrayList<>(watched);
    for (int member : members) {
      (overlaps ? wanted : candidates).add(new int[] {member});
    }
    wanted.addAll(candidates);
    wanted.addAll(held);
    wanted.addAll(!overlaps && isShown(graph, members) ? List.of(members) : List.of());
    solver = byElimination(candidates, wanted, positionOf);
    tableOf = new int[solver.size()];
    for (int[] scope : candidates) {
      if (tableOf[solver.offset(scope)] == 0) {
        scopes.add(scope);
        tableOf[solver.offset(scope)] = scopes.size();
      }
    }
    int count = scopes.size();
    marginalAt = new int[count];
    tableAt = new int[count + 1];
    firstLog = solver.size();
    tableAt[0] = firstLog;
    for (int table = 0; table < count; table++) {
      marginalAt[table] = solver.offset(scopes.get(table));
      tableAt[table + 1] =
          tableAt[table] + (int) Assignments.count(graph.sizesOf(scopes.get(table)));
    }
    // An overlapping table's update solves the group once for each of its entries.
    sweepCost = (overlaps ? tableAt[count] - tableAt[0] : 1) * solver.cost();
    if (sweepCost > Limit.OVERLAP.most()) {
      throw GroupRefusals.tooManyOverlaps(graph, members);
    }
    proposal = new double[tableAt[count] + 1];
    solver.read(scopes, tableAt);
  }

  static boolean isShown(FactorGraph graph, int[] members) {
    return Assignments.count(graph.sizesOf(members)) <= SHOWN_STATES;
  }

  private JointMarginals byElimination(List<int[]> cliques, List<int[]> wanted, int[] positionOf) {
    if (!overlaps && Elimination.hasWidePart(graph, members, Limit.GROUP.most())) {
      throw GroupRefusals.tooLarge(graph, Limit.GROUP, members);
    }
    Elimination order = new Elimination(graph, members, positionOf, Limit.GROUP.most());
    for (int[] clique : cliques) {
      for (int variable : clique) {
        order.include(variable);
      }
      order.closeClique();
    }
    EliminationTree tree = order.tree();
    if (tree == null) {
      throw GroupRefusals.tooLarge(graph, Limit.GROUP, members);
    }
    tree.recordPositions(positionOf);
    JointMarginals joints = new JointMarginals(tree, graph.states, positionOf);
    for (int[] scope : wanted) {
      if (!joints.request(scope)) {
        throw GroupRefusals.tooLarge(graph, Limit.GROUP, members);
      }
    }
    return joints;
  }

  @Override
  public boolean overlaps() {
    return overlaps;
  }

  @Override
  public int marginalAt(int... scope) {
    return solver.offset(scope);
  }

  @Override
  public int logsOf(int marginal) {
    return tableAt[tableOf[marginal] - 1];
  }

  @Override
  double solve(double[] parameters) {
    return solver.solve(parameters);
  }

  private int entries(int table) {
    return tableAt[table + 1] - tableAt[table];
  }

  /** E[log table], for parameters at an offset. */
  public double expectedLog(int table, double[] values, int at) {
    return Categorical.expectation(
        values, at + marginalAt[table], values, at + tableAt[table], entries(table));
  }

  @Override
  public double entropy(double[] values, int at) {
    double entropy = values[at + proposal.length - 1];
    for (int table = 0; table < scopes.size(); table++) {
      entropy -= expectedLog(table, values, at);
    }
    return entropy;
  }

  @Override
  void adoptMarginals(double[] values, int at) {
    if (!overlaps) {
      super.adoptMarginals(values, at);
    } else if (!adoptInFirstTables(values, at, true)) {
      adoptInFirstTables(values, at, false);
    }
  }

  private boolean adoptInFirstTables(double[] values, int at, boolean withZeros) {
    Arrays.fill(proposal, 0);
    Set<Integer> placed = new HashSet<>();
    for (int table = 0; table < scopes.size(); table++) {
      int[] scope = scopes.get(table);
      int[] sizes = graph.sizesOf(scope);
      if (withZeros) {
        System.arraycopy(zeros(table), 0, proposal, tableAt[table], entries(table));
      }
      for (int slot = 0; slot < scope.length; slot++) {
        if (placed.add(scope[slot])) {
          int from = at + marginalOf(scope[slot]);
          for (int entry = 0; entry < entries(table); entry++) {
            proposal[tableAt[table] + entry] +=
                Math.log(values[from + Assignments.stateAt(entry, sizes, slot)]);
          }
        }
      }
    }
    return adoptIfPossible(values, at);
  }

  /**
   * Minus infinity where a factor inside the table's scope is zero, and 0 elsewhere. An overlapping
   * table holds these from the start, since no other table could be updated until it did.
   */
  public double[] zeros(int table) {
    int[] scope = scopes.get(table);
    double[] logs = new double[entries(table)];
    for (int member : scope) {
      for (int edge : graph.edgesOf.slice(member)) {
        int factor = graph.edgeFactor[edge];
        Table own = graph.tables[factor];
        if (own == null || !own.hasZero) {
          continue;
        }
        int[] inner = graph.discreteScope(factor);
        int[] ofOwn =
            Groups.holds(scope, inner)
                ? Assignments.projection(scope, inner, graph.states)
                : new int[0];
        for (int entry = 0; entry < ofOwn.length; entry++) {
          if (own.logs[ofOwn[entry]] == Double.NEGATIVE_INFINITY) {
            logs[entry] = Double.NEGATIVE_INFINITY;
          }
        }
      }
    }
    return logs;
  }

  @Override
  double coupling(int marginal, double[] values, int at) {
    int logs = tableOf[marginal] == 0 ? -1 : at + logsOf(marginal);
    return logs < 0
        ? 0
        : 0 + (values[logs] - values[logs + 1] - values[logs + 2] + values[logs + 3]) / 4;
  }
}
