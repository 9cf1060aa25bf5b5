package factorscope.graph.order;

import factorscope.graph.FactorGraph;
import factorscope.math.collections.IntList;
import factorscope.model.Domain;
import factorscope.model.Limit;
import factorscope.model.Potential;
import factorscope.model.Settings;
import factorscope.term.Monomial;
import factorscope.term.Polynomial;
import java.util.Arrays;

/** Builds the elimination tree of a set of variables, from the subsets that must share a clique. */
public final class Elimination {
  /** Pairs of nodes to look at in all the orders tried, which takes about half a second. */
  private static final double PATIENCE = 1e7;

  private static final int MOST_ORDERS = 40;

  /** A graph far larger than this is first judged by one part of this many variables. */
  private static final int PART = 2_500;

  /**
   * The quick order of a large graph can be this much wider than the careful one, and is not
   * refused for that.
   */
  private static final double LEEWAY = 1.25;

  private final int[] members;
  private final int[] placeOf;
  private final double[] weights;
  private final double heaviest;
  private final Band band;

  /** The nodes to take first, in order. */
  private final IntList first = new IntList();

  /** The cliques end to end, with the one in the making last, and where each begins. */
  private final IntList nodes = new IntList();

  private final IntList starts = new IntList();

  /** Null until it is needed. */
  private MinFill order;

  private boolean tooLarge;

  /**
   * @param placeOf room for a number for each variable of the model, which this writes to
   * @param largest the most entries in a clique of discrete variables, or the most real variables
   */
  public Elimination(FactorGraph graph, int[] members, int[] placeOf, int largest) {
    this(graph, members, placeOf, largest, members.length > 0 && graph.states[members[0]] > 0);
  }

  private Elimination(
      FactorGraph graph, int[] members, int[] placeOf, int largest, boolean discrete) {
    this.members = members;
    this.placeOf = placeOf;
    weights = new double[members.length];

    for (int place = 0; place < members.length; place++) {
      placeOf[members[place]] = place;
      weights[place] = discrete ? Math.log(graph.states[members[place]]) : 1;
    }
    heaviest = (discrete ? Math.log(largest) : largest) + 1e-9;
    band = new Band(members.length);
    starts.add(0);
  }

  /** The tree of all the free discrete variables, or null if a clique has too many entries. */
  public static EliminationTree ofDiscrete(FactorGraph graph, int mostEntries) {
    return among(graph, free(graph, true), mostEntries).tree();
  }

  /**
   * The same within the limits of exact inference. Other orders are tried if the greedy one is too
   * large.
   */
  public static EliminationTree ofDiscreteWithinLimits(FactorGraph graph) {
    int[] all = free(graph, true);
    // No graph is narrower than a part of it, and a wide part is found far sooner.
    boolean hopeless = all.length > 3 * PART && bestOrder(graph, centralPart(graph, all)) == null;
    return hopeless ? null : bestOrder(graph, all);
  }

  /**
   * Whether a small part of some discrete variables, in rising order, already needs a larger
   * clique.
   */
  public static boolean hasWidePart(FactorGraph graph, int[] members, int mostEntries) {
    return members.length > 3 * PART
        && among(graph, centralPart(graph, members), mostEntries).tree() == null;
  }

  /** Those of some discrete variables, in rising order, that are nearest to their middle one. */
  private static int[] centralPart(FactorGraph graph, int[] all) {
    int centre = all[all.length / 2];
    IntList part = new IntList();
    boolean[] taken = new boolean[graph.states.length];
    part.add(centre);
    taken[centre] = true;
    for (int passed = 0; passed < part.size(); passed++) {
      for (int i = 0; i < graph.degree(part.get(passed)) && part.size() < PART; i++) {
        for (int other :
            graph.discreteScope(graph.edgeFactor[graph.edgesOf.get(part.get(passed), i)])) {
          if (!taken[other]) {
            taken[other] = true;
            part.add(other);
          }
        }
      }
    }
    IntList own = new IntList();
    for (int variable : all) {
      if (taken[variable]) {
        own.add(variable);
      }
    }
    return own.toArray();
  }

  private static EliminationTree bestOrder(FactorGraph graph, int[] members) {
    Elimination elimination = among(graph, members, Limit.CLIQUE.most());
    EliminationTree best = elimination.tree();
    double least = best == null ? Double.POSITIVE_INFINITY : best.entries(graph.states);
    boolean searching = least > Limit.ELIMINATION.most() && elimination.order != null;
    double work = searching ? elimination.order.work() : 0;
    for (int attempt = 0;
        searching && attempt < MOST_ORDERS && (attempt < 2 || work < PATIENCE);
        attempt++) {
      MinFill order = elimination.order.again(attempt);
      EliminationTree tree = order.eliminate(members, elimination.heaviest);
      work += order.work();
      if (tree != null && tree.entries(graph.states) < least) {
        best = tree;
        least = tree.entries(graph.states);
      }
    }
    return best;
  }

  /**
   * The tree of the free discrete or real variables, with those of the model's {@code order(…)}
   * first. Null if a clique is too large.
   */
  public static EliminationTree inChosenOrder(FactorGraph graph, boolean discrete, int largest) {
    Elimination elimination = among(graph, free(graph, discrete), largest);
    Settings.Group chosen = graph.model.settings().order();
    for (int variable : chosen == null ? new int[0] : chosen.members()) {
      int place = Arrays.binarySearch(elimination.members, variable);
      if (place >= 0) {
        elimination.first.add(place);
      }
    }
    return elimination.tree();
  }

  /** The tree of all the free real variables, or null if a clique has too many of them. */
  public static EliminationTree ofReals(FactorGraph graph, int mostVariables) {
    return among(graph, free(graph, false), mostVariables).tree();
  }

  /** The tree of the free discrete variables as bare nodes, or null if a clique has too many. */
  public static EliminationTree ofDiscreteNodes(FactorGraph graph, int mostVariables) {
    return new Elimination(
            graph, free(graph, true), new int[graph.states.length], mostVariables, false)
        .joinAll(graph)
        .tree();
  }

  private static int[] free(FactorGraph graph, boolean discrete) {
    IntList members = new IntList();
    for (int variable = 0; variable < graph.states.length; variable++) {
      Domain domain = graph.variables.domain(variable);
      if (graph.isFree(variable) && (discrete ? domain.isDiscrete() : domain.isReal())) {
        members.add(variable);
      }
    }
    return members.toArray();
  }

  private static Elimination among(FactorGraph graph, int[] members, int largest) {
    return new Elimination(graph, members, new int[graph.states.length], largest).joinAll(graph);
  }

  private Elimination joinAll(FactorGraph graph) {
    nodes.reserve(members.length == 0 ? 0 : graph.edgeVariable.length);
    for (int factor = 0; factor < graph.factors.count() && members.length > 0; factor++) {
      join(graph, factor);
    }
    return this;
  }

  /** Puts the members that this factor couples into one clique. */
  public void join(FactorGraph graph, int factor) {
    if (graph.factors.shape(factor) instanceof Potential.Quadratic quadratic) {
      for (Polynomial.Summand term = graph.factors.fillIn(quadratic.exponent(), factor).terms();
          term != null;
          term = term.next()) {
        for (Monomial part = term.monomial(); part != null; part = part.rest()) {
          include(part.variable());
        }
        closeClique();
      }
      return;
    }
    for (int edge = graph.firstEdge[factor]; edge < graph.firstEdge[factor + 1]; edge++) {
      include(graph.edgeVariable[edge]);
    }
    closeClique();
  }

  /** Adds a variable to the clique in the making, if it is a member. */
  public void include(int variable) {
    int place = placeOf[variable];
    if (place < members.length && members[place] == variable) {
      nodes.add(place);
    }
  }

  public void closeClique() {
    int from = starts.get(starts.size() - 1);
    int size = nodes.size() - from;
    tooLarge |= size > 2 * Limit.GAUSSIAN_CLIQUE.most();
    // Rows of data repeat one clique many times over.
    boolean repeated = starts.size() > 1 && from - starts.get(starts.size() - 2) == size;
    for (int i = from; repeated && i < from + size; i++) {
      repeated = nodes.get(i) == nodes.get(i - size);
    }
    if (repeated || size < 2 || tooLarge) {
      nodes.truncate(from);
    } else {
      band.add(nodes.items(), from, from + size);
      starts.add(nodes.size());
    }
  }

  /** Null if a clique is too large. */
  public EliminationTree tree() {
    boolean isEven = first.isEmpty() && !tooLarge && members.length > 0;
    for (int node = 1; isEven && node < weights.length; node++) {
      isEven = weights[node] == weights[0];
    }
    EliminationTree chain =
        isEven ? band.tree(members, (int) Math.min(MinFill.CROWDED, heaviest / weights[0])) : null;
    if (chain != null || tooLarge) {
      return chain;
    }
    return isEven && weights[0] == 1 && members.length > 3 * PART
        ? new MinDegree(members.length, nodes, starts).eliminate(members, LEEWAY * heaviest)
        : byMinFill();
  }

  private EliminationTree byMinFill() {
    order = new MinFill(weights, first);
    for (int clique = 1; clique < starts.size(); clique++) {
      for (int i = starts.get(clique - 1), from = i; i < starts.get(clique); i++) {
        for (int j = from; j < i; j++) {
          order.connect(nodes.get(i), nodes.get(j));
        }
      }
    }
    return order.eliminate(members, heaviest);
  }
}
