package factorscope.graph.order;

import factorscope.math.Hot;
import factorscope.math.collections.Buckets;
import factorscope.math.collections.IntList;
import factorscope.math.collections.Tournament;
import factorscope.math.sampling.Seeded;
import java.util.Arrays;

/** Orders an elimination greedily: next comes the node that adds the fewest links. */
final class MinFill {
  /**
   * A node with more neighbours is taken to need every link, which saves counting them at a hub.
   */
  static final int CROWDED = 48;

  static final int MOST_LINKS = 20_000_000;

  /** The nodes to take first, in order. */
  private final IntList first;

  private final double[] weights;
  private final PairSet links;
  // Adjacency as linked lists, from which eliminated nodes drop out when they are next passed.
  private final int[] head;
  private final IntList target = new IntList();
  private final IntList following = new IntList();
  private final int[] degree;
  private final boolean[] gone;
  private final IntList clique = new IntList();
  private final IntList nearby = new IntList();
  private final IntList stale = new IntList();
  private final boolean[] isStale;

  /** For each node, the number of the latest clique that held it, or 0. */
  private final int[] latestClique;

  private int cliques;

  /** How many entries of {@code target} the graph had before any was eliminated. */
  private int givenEntries;

  /** Null for the plain greedy order. */
  private double[] handicaps;

  /** Whether the handicaps alone give the order. */
  private boolean sweeping;

  private double work;

  /** A clique's weight is the sum of its nodes' weights. */
  MinFill(double[] weights, IntList first) {
    this.first = first;
    this.weights = weights;
    links = new PairSet(weights.length);
    head = new int[weights.length];
    Arrays.fill(head, -1);
    degree = new int[weights.length];
    gone = new boolean[weights.length];
    isStale = new boolean[weights.length];
    latestClique = new int[weights.length];
  }

  boolean connect(int a, int b) {
    boolean added = a != b && links.add(a, b);
    if (added) {
      append(a, b);
      append(b, a);
    }
    return added;
  }

  /**
   * Null if a clique would weigh more than {@code heaviest}. The tree's variables are {@code
   * names[node]}.
   */
  EliminationTree eliminate(int[] names, double heaviest) {
    givenEntries = target.size();
    int count = weights.length;
    double[] cells = new double[2 * count];
    for (int node = 0; node < count; node++) {
      cells[node] = score(node);
    }
    Tournament best = new Tournament(cells);
    int[] order = new int[count];
    int[] start = new int[count + 1];
    IntList remaining = new IntList();
    boolean complete = false;
    for (int position = 0; position < count; position++) {
      int node = position < first.size() ? first.get(position) : best.winner();
      collectNeighbours(node, clique);
      if (weight(node, clique) > heaviest || links.size() > MOST_LINKS) {
        return null;
      }
      order[position] = node;
      gone[node] = true;
      best.set(node, Double.NEGATIVE_INFINITY);
      for (int i = 0; i < clique.size(); i++) {
        remaining.add(clique.get(i));
      }
      start[position + 1] = remaining.size();
      if (!complete) {
        fillClique(best);
      }
      // Once one clique holds all that is left, no order adds a link.
      complete |= clique.size() == count - position - 1;
    }
    return EliminationTree.of(names, order, start, remaining.toArray());
  }

  /** Pairs of nodes looked at so far. */
  double work() {
    return work;
  }

  /**
   * The graph as it was given, to be eliminated in another order. The first two attempts sweep it,
   * as numbered and then breadth first, which suits grids. Later ones blur the greedy scores.
   */
  MinFill again(int attempt) {
    MinFill fresh = new MinFill(weights, new IntList());
    for (int entry = 0; entry < givenEntries; entry += 2) {
      fresh.connect(target.get(entry), target.get(entry + 1));
    }
    fresh.work = givenEntries + weights.length;
    fresh.sweeping = attempt < 2;
    fresh.handicaps = new double[weights.length];
    Seeded random = new Seeded(attempt);
    Arrays.setAll(
        fresh.handicaps, node -> attempt == 0 ? node : attempt == 1 ? 0 : random.uniform());
    if (attempt == 1) {
      fresh.rankBreadthFirst();
    }
    return fresh;
  }

  /** From a node with the fewest neighbours, which in a grid is a corner. */
  private void rankBreadthFirst() {
    IntList queue = new IntList();
    int passed = 0;
    for (int root : Buckets.of(degree, weights.length).items()) {
      if (handicaps[root] == 0) {
        queue.add(root);
        handicaps[root] = queue.size();
      }
      while (passed < queue.size()) {
        collectNeighbours(queue.get(passed++), nearby);
        for (int i = 0; i < nearby.size(); i++) {
          if (handicaps[nearby.get(i)] == 0) {
            queue.add(nearby.get(i));
            handicaps[nearby.get(i)] = queue.size();
          }
        }
      }
    }
  }

  /** Two nodes of one earlier clique are linked already, and in a wide graph that is most pairs. */
  @Hot
  private void fillClique(Tournament best) {
    int[] nodes = clique.items();
    int[] latest = latestClique;
    boolean isOfOne = true;
    for (int i = 0; i < clique.size(); i++) {
      int a = nodes[i];
      degree[a]--;
      markStale(a);
      work += i;
      int own = latest[a] == 0 ? -1 : latest[a];
      isOfOne &= own == latest[nodes[0]];
      for (int j = 0; j < i && !isOfOne; j++) {
        if (latest[nodes[j]] != own && connect(a, nodes[j]) && !sweeping) {
          markCommonNeighbours(a, nodes[j]);
        }
      }
    }
    cliques++;
    for (int i = 0; i < clique.size(); i++) {
      latest[nodes[i]] = cliques;
    }
    while (!stale.isEmpty()) {
      int node = stale.removeLast();
      isStale[node] = false;
      best.set(node, score(node));
    }
  }

  private void markCommonNeighbours(int a, int b) {
    int sparser = degree[a] < degree[b] ? a : b;
    if (degree[sparser] > CROWDED) {
      return;
    }
    collectNeighbours(sparser, nearby);
    for (int i = 0; i < nearby.size(); i++) {
      if (!isStale[nearby.get(i)] && links.contains(nearby.get(i), a + b - sparser)) {
        markStale(nearby.get(i));
      }
    }
  }

  private void markStale(int node) {
    if (!isStale[node]) {
      isStale[node] = true;
      stale.add(node);
    }
  }

  /** Higher is better. The lighter clique breaks a tie. */
  private double score(int node) {
    if (sweeping) {
      return -handicaps[node];
    }
    if (degree[node] > CROWDED) {
      return -0.5 * degree[node] * degree[node];
    }
    collectNeighbours(node, nearby);
    int missing = links.countMissing(nearby.items(), nearby.size());
    work += nearby.size() * nearby.size() / 2.0;
    double blur = handicaps == null ? 0 : handicaps[node] * (1 + 0.25 * missing);
    return -(missing + blur + weight(node, nearby) / 1024);
  }

  private double weight(int node, IntList neighbours) {
    double weight = weights[node];
    for (int i = 0; i < neighbours.size(); i++) {
      weight += weights[neighbours.get(i)];
    }
    return weight;
  }

  private void collectNeighbours(int node, IntList into) {
    into.clear();
    int previous = -1;
    for (int entry = head[node]; entry >= 0; entry = following.get(entry)) {
      if (!gone[target.get(entry)]) {
        into.add(target.get(entry));
        previous = entry;
      } else if (previous < 0) {
        head[node] = following.get(entry);
      } else {
        following.set(previous, following.get(entry));
      }
    }
  }

  private void append(int node, int neighbour) {
    target.add(neighbour);
    following.add(head[node]);
    head[node] = target.size() - 1;
    degree[node]++;
  }
}
