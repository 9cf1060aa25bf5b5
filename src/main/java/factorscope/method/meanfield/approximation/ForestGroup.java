package factorscope.method.meanfield.approximation;

import factorscope.family.Categorical;
import factorscope.graph.FactorGraph;
import factorscope.math.collections.IntList;
import factorscope.model.Limit;
import java.util.Arrays;
import java.util.List;

/**
 * A group whose factors each hold one or two of its members and make no loop, so that it takes
 * linear time. It has a table for each member and each link, but like links share theirs.
 */
final class ForestGroup extends TableGroup {
  /**
   * The factors that hold two members.
   *
   * @param ends the two of each, in rising order
   * @param kinds for each, a number that it shares with any whose term is always the same; or -1
   */
  record Links(IntList factors, IntList ends, IntList kinds) {}

  private final Forest forest;
  private final ForestSolver solver;
  private final int[] positionOf;

  /** For showing one link of a pool: the same forest with none, and its last solution. */
  private ForestSolver unpooled;

  private double[] solution;

  private ForestGroup(
      FactorGraph graph, int[] members, Forest forest, int[] kinds, int[] positionOf) {
    super(graph, members);
    this.forest = forest;
    this.positionOf = positionOf;
    for (int k = 0; k < members.length; k++) {
      int parent = forest.parents()[k];
      sweepCost +=
          graph.states[forest.variables()[k]]
              * (parent < 0 ? 1 : 1.0 + graph.states[forest.variables()[parent]]);
    }
    if (sweepCost > Limit.GROUP.most()) {
      throw GroupRefusals.tooLarge(graph, Limit.GROUP, members);
    }
    solver = new ForestSolver(forest, graph.states, kinds, 2 * graph.factors.templates().size());
    firstLog = solver.size;
    proposal = new double[2 * firstLog + 1];
  }

  /** Null if the links make a loop, or a set that is watched is no member and no link. */
  static ForestGroup of(
      FactorGraph graph, int[] members, Links links, List<int[]> watched, int[] positionOf) {
    Forest forest = Forest.of(members, links.ends, positionOf);
    if (forest == null) {
      return null;
    }
    int[] kinds = new int[members.length];
    Arrays.fill(kinds, -1);
    boolean[] isTaken = new boolean[members.length];
    for (int i = 0; i < links.kinds.size(); i++) {
      int k =
          forest.childOf(positionOf[links.ends.get(2 * i)], positionOf[links.ends.get(2 * i + 1)]);
      kinds[k] = isTaken[k] ? -1 : links.kinds.get(i);
      isTaken[k] = true;
    }
    for (int[] scope : watched) {
      if (scope.length > 1) {
        int k = scope.length > 2 ? -1 : forest.childOf(positionOf[scope[0]], positionOf[scope[1]]);
        if (k < 0) {
          return null;
        }
        kinds[k] = -1;
      }
    }
    return new ForestGroup(graph, members, forest, kinds, positionOf);
  }

  /** Writes for each factor of a pool the first one in it. */
  void findLeaders(Links links, int[] leaders) {
    int firstPool = firstPool();
    int[] leaderAt = new int[firstLog - firstPool];
    Arrays.fill(leaderAt, Integer.MAX_VALUE);
    int[] places = new int[links.factors.size()];
    for (int i = 0; i < places.length; i++) {
      places[i] =
          solver.pairAt[childOf(links.ends.get(2 * i), links.ends.get(2 * i + 1))] - firstPool;
      if (places[i] >= 0) {
        leaderAt[places[i]] = Math.min(leaderAt[places[i]], links.factors.get(i));
      }
    }
    for (int i = 0; i < places.length; i++) {
      if (places[i] >= 0) {
        leaders[links.factors.get(i)] = leaderAt[places[i]];
      }
    }
  }

  private int firstPool() {
    return solver.pools.isEmpty() ? firstLog : solver.pools.get(0).at();
  }

  private int childOf(int a, int b) {
    return forest.childOf(positionOf[a], positionOf[b]);
  }

  @Override
  public boolean overlaps() {
    return false;
  }

  /** For a link of a pool, it is where their sum is. */
  @Override
  public int marginalAt(int... scope) {
    int child = scope.length == 2 ? childOf(scope[0], scope[1]) : -1;
    return scope.length == 1 ? marginalOf(scope[0]) : child < 0 ? -1 : solver.pairAt[child];
  }

  @Override
  int marginalOf(int member) {
    return solver.singleAt[positionOf[member]];
  }

  @Override
  public int logsOf(int marginal) {
    return firstLog + marginal;
  }

  @Override
  double solve(double[] parameters) {
    return solver.solve(parameters);
  }

  /** Finds the marginal of every link, for parameters at an offset. */
  void unpool(double[] values, int at) {
    if (unpooled == null) {
      int[] kinds = new int[members.length];
      Arrays.fill(kinds, -1);
      unpooled = new ForestSolver(forest, graph.states, kinds, 0);
      solution = new double[2 * unpooled.size];
    }
    System.arraycopy(
        values, at + firstLog, solution, unpooled.size, solver.singleAt[members.length]);
    for (int k = 0; k < members.length; k++) {
      System.arraycopy(
          values,
          at + logsOf(solver.pairAt[k]),
          solution,
          unpooled.size + unpooled.pairAt[k],
          solver.entries(k));
    }
    unpooled.solve(solution);
  }

  /** One entry of a link's marginal, as {@link #unpool} last found it. */
  double unpooled(int a, int b, int entry) {
    return solution[unpooled.pairAt[childOf(a, b)] + entry];
  }

  @Override
  public double entropy(double[] values, int at) {
    return values[at + proposal.length - 1]
        - Categorical.expectation(values, at, values, at + firstLog, firstLog);
  }

  /**
   * A pool is judged by its mean, which with the members' own marginals settles every pair in it.
   */
  @Override
  public double distance(double[] values, int at) {
    double most = Categorical.distance(proposal, 0, values, at, firstPool());
    for (ForestSolver.Pool pool : solver.pools) {
      most =
          Math.max(
              most,
              Categorical.distance(proposal, pool.at(), values, at + pool.at(), pool.size())
                  / pool.links());
    }
    return most;
  }
}
