package factorscope.method.exact;

import factorscope.graph.FactorGraph;
import factorscope.graph.feasibility.Contradiction;
import factorscope.graph.order.Elimination;
import factorscope.graph.order.EliminationTree;
import factorscope.kernel.gaussian.GaussianElimination;
import factorscope.kernel.gaussian.GaussianPasses;
import factorscope.kernel.gaussian.LinearGaussian;
import factorscope.kernel.table.CliqueWork;
import factorscope.kernel.table.TableElimination;
import factorscope.math.collections.Buckets;
import factorscope.model.Limit;
import factorscope.model.Potential;
import factorscope.run.Clique;
import factorscope.run.CliqueTree;
import factorscope.run.Engine;
import factorscope.run.Probe;
import factorscope.run.State;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/**
 * Exact inference by gₓ(s) = Σₓ ∏ f(x, s), and then p(x) = Σₛ p(x | s) p(s): Koller and Friedman
 * (2009), chapters 9 and 10. The steps go up the elimination tree, summing or integrating out one
 * variable each, and then down it, finding one marginal each: first for discrete variables, then
 * for real ones.
 */
public final class Exact implements Engine, CliqueTree {
  public final TableElimination tables;
  final GaussianElimination gaussian;
  private final FactorGraph graph;
  private final int[] positionOf;
  private final int discrete;
  private final int reals;
  private GaussianPasses passes;

  /** The only state: each step writes results that no later one changes. */
  private final double[] stepsTaken;

  Exact(FactorGraph graph, State state) {
    this(
        graph,
        required(
            graph.model.settings().order() == null
                ? Elimination.ofDiscreteWithinLimits(graph)
                : Elimination.inChosenOrder(graph, true, Limit.CLIQUE.most()),
            Limit.CLIQUE,
            graph),
        required(
            Elimination.inChosenOrder(graph, false, Limit.GAUSSIAN_CLIQUE.most()),
            Limit.GAUSSIAN_CLIQUE,
            graph),
        state);
  }

  public Exact(
      FactorGraph graph, EliminationTree discreteTree, EliminationTree realTree, State state) {
    this.graph = graph;
    discrete = discreteTree.size();
    reals = realTree.size();
    positionOf = new int[graph.states.length];
    discreteTree.recordPositions(positionOf);
    realTree.recordPositions(positionOf);
    int[] sizes = new int[discrete];
    for (int k = 0; k < discrete; k++) {
      sizes[k] = graph.states[discreteTree.variables()[k]];
    }
    int[] positions = new int[discrete == 0 ? 0 : graph.edgeVariable.length];
    for (int edge = 0; edge < positions.length; edge++) {
      positions[edge] = positionOf[graph.edgeVariable[edge]];
    }
    tables =
        new TableElimination(
            discreteTree, sizes, graph.tables, new Buckets(graph.firstEdge, positions));
    gaussian = LinearGaussian.solve(graph, realTree);
    stepsTaken = state.allocate(1);
  }

  static EliminationTree required(EliminationTree tree, Limit limit, FactorGraph graph) {
    if (tree == null && graph.model.settings().order() != null) {
      throw limit.exceeded(
          graph.model.settings().order().span(), "Choose another order, or leave it to min-fill.");
    }
    if (tree == null) {
      String advice = "The graph is too densely looped for exact inference; try `infer bp`.";
      throw limit.exceeded(graph.model.settings().span(), advice, "bp");
    }
    return tree;
  }

  @Override
  public int updates() {
    return 2 * (discrete + reals);
  }

  @Override
  public Outcome update(int update, Probe probe) {
    boolean isDiscrete = update < 2 * discrete;
    boolean up = eliminates(update);
    int k = cliqueOf(update) - (isDiscrete ? 0 : discrete);
    CliqueWork work = probe != null && isDiscrete ? new CliqueWork() : null;
    if (probe != null) {
      probe.add(new CliqueReport(k, up, work, isDiscrete ? null : passes()));
    }
    if (isDiscrete && !up) {
      tables.distribute(k, work);
    } else if (isDiscrete && !tables.eliminate(k, work)) {
      throw Contradiction.around(graph, tables.tree.variables()[k]);
    }
    stepsTaken[0] = update + 1;
    return Outcome.DONE;
  }

  /**
   * The Gaussian part was solved at the start, to refuse an improper model; its steps show that.
   */
  private GaussianPasses passes() {
    passes = passes != null ? passes : LinearGaussian.watch(graph, gaussian.tree);
    return passes;
  }

  @Override
  public void belief(int variable, double[] into, int at) {
    int k = positionOf[variable];
    int states = graph.states[variable];
    if (stepsTaken[0] < (states > 0 ? 2 * discrete : updates()) - k) {
      graph.family(variable).forget(into, at);
    } else if (states == 0) {
      into[at] = gaussian.solution[gaussian.means + k];
      into[at + 1] = gaussian.solution[gaussian.variances + k];
    } else {
      for (int state = 0; state < states; state++) {
        into[at + state] = tables.marginal(k, state);
      }
    }
  }

  @Override
  public double[] jointOfTable(int factor) {
    return graph.arity(factor) > 1 && stepsTaken[0] >= 2 * discrete ? tables.joint(factor) : null;
  }

  /** It is 0 until both variables have their marginals. */
  @Override
  public double covariance(int a, int b) {
    if (stepsTaken[0] < updates() - Math.min(positionOf[a], positionOf[b])) {
      return 0;
    }
    double[] first = new double[reals];
    double[] second = new double[reals];
    first[positionOf[a]] = 1;
    second[positionOf[b]] = 1;
    return gaussian.covariance(gaussian.solution, 0, first, second);
  }

  /**
   * The Gaussian part is the product's height at the mean times its volume, so no large terms
   * cancel.
   */
  @Override
  public double logZ() {
    if (stepsTaken[0] < (reals > 0 ? 2 * discrete + reals : discrete)) {
      return Double.NaN;
    }
    double sum = graph.logConstant() + tables.logZ() + gaussian.logVolume();
    IntToDoubleFunction means =
        variable -> gaussian.solution[gaussian.means + positionOf[variable]];
    for (int factor = 0; factor < graph.factors.count(); factor++) {
      if (graph.tables[factor] == null
          && !(graph.factors.shape(factor) instanceof Potential.Equation)) {
        sum += graph.factors.logValue(factor, means);
      }
    }
    return sum;
  }

  /** The discrete variables' cliques, and then the real ones'. */
  @Override
  public List<Clique> cliques() {
    return Clique.of(graph, List.of(tables.tree, gaussian.tree));
  }

  /**
   * The clique that an update is about. Each has two: the first eliminates, and the second finds a
   * marginal.
   */
  @Override
  public int cliqueOf(int update) {
    int first = update < 2 * discrete ? 0 : discrete;
    int count = update < 2 * discrete ? discrete : reals;
    int within = update - 2 * first;
    return first + Math.min(within, 2 * count - 1 - within);
  }

  boolean eliminates(int update) {
    return update < discrete || (update >= 2 * discrete && update < 2 * discrete + reals);
  }

  @Override
  public CliqueTree cliqueTree() {
    return this;
  }

  @Override
  public void close() {
    tables.release();
  }
}
