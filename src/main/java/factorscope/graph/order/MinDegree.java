package factorscope.graph.order;

import factorscope.math.Hot;
import factorscope.math.collections.Buckets;
import factorscope.math.collections.IntList;
import java.util.Arrays;

/**
 * Orders a large graph by approximate minimum degree: Amestoy, Davis and Duff (1996). Cliques stay
 * as lists and no link is ever written, so it is some ten times as fast as {@link MinFill}.
 */
final class MinDegree {
  private final int count;

  /** The cliques end to end: those given, and then one for each node that has gone. */
  private final IntList nodes = new IntList();

  private final IntList starts = new IntList();
  private final int given;

  /** By clique: the later one that has taken it in, or 0. */
  private final int[] takenBy;

  /** By clique: how many of its nodes are outside the latest, and as of which clique. */
  private final int[] outside;

  private final int[] countedIn;

  /** Each node's cliques, and where the list now ends. A hub's is never brought up to date. */
  private final Buckets cliquesOf;

  private final int[] ends;
  private final boolean[] isHub;
  private final int[] latestClique;

  // The nodes of each degree, as rings. Their heads are numbered after the nodes.
  private final int[] next;
  private final int[] previous;
  private final int[] degrees;
  private int least;

  /** The starts have one more entry, for the end of the last clique. */
  MinDegree(int count, IntList cliques, IntList cliqueStarts) {
    this.count = count;
    given = cliqueStarts.size() - 1;
    nodes.addAll(cliques.items(), 0, cliques.size());
    starts.addAll(cliqueStarts.items(), 0, given + 1);
    takenBy = new int[given + count];
    outside = new int[takenBy.length];
    countedIn = new int[takenBy.length];
    degrees = new int[count];
    IntList owners = new IntList(nodes.size());
    for (int clique = 0; clique < given; clique++) {
      for (int i = starts.get(clique); i < starts.get(clique + 1); i++) {
        owners.add(clique);
        degrees[nodes.get(i)] = Math.min(count - 1, degrees[nodes.get(i)] + size(clique) - 1);
      }
    }
    cliquesOf = Buckets.of(nodes, owners, count);
    ends = Arrays.copyOfRange(cliquesOf.start(), 1, count + 1);
    isHub = new boolean[count];
    latestClique = new int[count];
    next = new int[2 * count + 1];
    Arrays.setAll(next, ring -> ring);
    previous = next.clone();
    for (int node = count - 1; node >= 0; node--) {
      isHub[node] = cliquesOf.size(node) > Math.sqrt(count);
      enlist(node, isHub[node] ? count : degrees[node]);
    }
  }

  private int size(int clique) {
    return starts.get(clique + 1) - starts.get(clique);
  }

  /**
   * Null if a clique would have more nodes than this. The tree's variables are {@code names[node]}.
   */
  EliminationTree eliminate(int[] names, double most) {
    int[] order = new int[count];
    for (int position = 0; position < count; position++) {
      while (next[count + least] == count + least) {
        least++;
      }
      order[position] = next[count + least];
      delist(order[position]);
      int clique = given + position;
      merge(order[position], clique);
      if (size(clique) + 1 > most || nodes.size() > MinFill.MOST_LINKS + starts.get(given)) {
        return null;
      }
      countOutside(clique);
      findDegrees(clique, count - position - 2);
    }
    int[] start = new int[count + 1];
    Arrays.setAll(start, position -> starts.get(given + position) - starts.get(given));
    return EliminationTree.of(
        names, order, start, Arrays.copyOfRange(nodes.items(), starts.get(given), nodes.size()));
  }

  /** Makes one clique of all that held a node, without it. */
  private void merge(int node, int clique) {
    latestClique[node] = clique + 1;
    for (int i = cliquesOf.start()[node]; i < ends[node]; i++) {
      int old = cliquesOf.items()[i];
      while (takenBy[old] > 0) {
        int later = takenBy[old] - 1;
        takenBy[old] = clique + 1;
        old = later;
      }
      if (old != clique) {
        takenBy[old] = clique + 1;
        for (int at = starts.get(old), end = starts.get(old + 1); at < end; at++) {
          int other = nodes.get(at);
          if (latestClique[other] != clique + 1) {
            latestClique[other] = clique + 1;
            nodes.add(other);
          }
        }
      }
    }
    starts.add(nodes.size());
  }

  @Hot
  private void countOutside(int clique) {
    int[] members = nodes.items();
    int[] first = cliquesOf.start();
    int[] lists = cliquesOf.items();
    for (int at = starts.get(clique), end = nodes.size(); at < end; at++) {
      int node = members[at];
      for (int i = first[node], last = isHub[node] ? i : ends[node]; i < last; i++) {
        int other = lists[i];
        outside[other] = (countedIn[other] == clique + 1 ? outside[other] : size(other)) - 1;
        countedIn[other] = clique + 1;
      }
    }
  }

  /** A node has lost at least one clique, so there is room in its list for the new one. */
  @Hot
  private void findDegrees(int clique, int most) {
    int[] members = nodes.items();
    int[] first = cliquesOf.start();
    int[] lists = cliquesOf.items();
    int inside = size(clique) - 1;
    for (int at = starts.get(clique), end = nodes.size(); at < end; at++) {
      int node = members[at];
      if (isHub[node]) {
        continue;
      }
      int kept = first[node];
      int beyond = 0;
      for (int i = kept; i < ends[node]; i++) {
        int other = lists[i];
        if (takenBy[other] == 0 && outside[other] == 0) {
          takenBy[other] = clique + 1;
        } else if (takenBy[other] == 0) {
          beyond = Math.min(most, beyond + outside[other]);
          lists[kept++] = other;
        }
      }
      lists[kept] = clique;
      ends[node] = kept + 1;
      delist(node);
      enlist(node, Math.min(most, inside + Math.min(degrees[node], beyond)));
    }
  }

  private void enlist(int node, int degree) {
    int head = count + degree;
    degrees[node] = degree;
    least = Math.min(least, degree);
    next[node] = next[head];
    previous[node] = head;
    previous[next[head]] = node;
    next[head] = node;
  }

  private void delist(int node) {
    next[previous[node]] = next[node];
    previous[next[node]] = previous[node];
  }
}
