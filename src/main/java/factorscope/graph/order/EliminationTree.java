package factorscope.graph.order;

import factorscope.math.collections.Buckets;
import factorscope.math.collections.IntList;
import java.util.Arrays;

/**
 * An order in which to eliminate variables, and the neighbours that each still has when its turn
 * comes. Everything but {@code variables} speaks of positions in that order. A variable and those
 * neighbours form its clique; the earliest of them is its parent in the tree.
 *
 * @param variables the variable at each position
 * @param start where each position's neighbours begin in {@code neighbours}
 * @param neighbours in rising order for each position
 */
public record EliminationTree(int[] variables, int[] start, int[] neighbours) {
  /** One clique of the variables 0, 1, …, in that order. */
  public static EliminationTree dense(int size) {
    int[] variables = new int[size];
    int[] start = new int[size + 1];
    IntList neighbours = new IntList();
    for (int position = 0; position < size; position++) {
      variables[position] = position;
      for (int later = position + 1; later < size; later++) {
        neighbours.add(later);
      }
      start[position + 1] = neighbours.size();
    }
    return new EliminationTree(variables, start, neighbours.toArray());
  }

  /** The entries in all the cliques' tables, given each variable's number of states. */
  public double entries(int[] states) {
    double total = 0;
    for (int position = 0; position < size(); position++) {
      double entries = states[variables[position]];
      for (int i = 0; i < width(position); i++) {
        entries *= states[variables[neighbour(position, i)]];
      }
      total += entries;
    }
    return total;
  }

  /** The entries in all the cliques' matrices, for real variables. */
  public double matrixEntries() {
    double total = 0;
    for (int position = 0; position < size(); position++) {
      total += (width(position) + 1.0) * (width(position) + 1);
    }
    return total;
  }

  public int size() {
    return variables.length;
  }

  public int width(int position) {
    return start[position + 1] - start[position];
  }

  public int neighbour(int position, int index) {
    return neighbours[start[position] + index];
  }

  /** The variables at a position's neighbours. */
  public int[] neighbourVariables(int position) {
    int[] found = new int[width(position)];
    Arrays.setAll(found, i -> variables[neighbour(position, i)]);
    return found;
  }

  /** The parent, or -1 for a root. */
  public int parent(int position) {
    return width(position) == 0 ? -1 : neighbours[start[position]];
  }

  /** The place in {@code neighbours} of the link between two positions of one clique. */
  public int link(int a, int b) {
    int earlier = Math.min(a, b);
    int later = Math.max(a, b);
    int from = start[earlier];
    int end = start[earlier + 1];
    // In a chain or a dense clique, the neighbours are the positions that follow.
    int guess = from + later - earlier - 1;
    return guess < end && neighbours[guess] == later
        ? guess
        : Arrays.binarySearch(neighbours, from, end, later);
  }

  /** Writes each variable's position into an array over all variables. */
  public void recordPositions(int[] positionOf) {
    for (int position = 0; position < variables.length; position++) {
      positionOf[variables[position]] = position;
    }
  }

  /** From the nodes in order, and the nodes that were left beside each, which are written over. */
  static EliminationTree of(int[] names, int[] order, int[] start, int[] left) {
    int[] variables = new int[order.length];
    int[] positionOf = new int[order.length];
    int[] rowOf = new int[left.length];
    for (int position = 0; position < order.length; position++) {
      variables[position] = names[order[position]];
      positionOf[order[position]] = position;
      Arrays.fill(rowOf, start[position], start[position + 1], position);
    }
    for (int i = 0; i < left.length; i++) {
      left[i] = positionOf[left[i]];
    }
    // One counting sort serves all the rows.
    int[] next = Arrays.copyOf(start, order.length);
    int[] sorted = new int[left.length];
    for (int place : Buckets.of(left, order.length).items()) {
      sorted[next[rowOf[place]]++] = left[place];
    }
    return new EliminationTree(variables, start, sorted);
  }
}
