package factorscope.method.meanfield.approximation;

import factorscope.math.collections.Buckets;
import factorscope.math.collections.IntList;

/**
 * The members of a group whose factors make no loop, by position, with children before their
 * parents.
 *
 * @param parents each one's position, or -1 at a root
 */
record Forest(int[] variables, int[] parents) {
  /** The links are pairs of members, end to end. Null if they make a loop. */
  static Forest of(int[] members, IntList links, int[] positionOf) {
    int count = members.length;
    place(members, positionOf);
    IntList lower = new IntList(links.size() / 2);
    IntList upper = new IntList(links.size() / 2);
    for (int i = 0; i < links.size(); i += 2) {
      lower.add(positionOf[links.get(i)]);
      upper.add(positionOf[links.get(i + 1)]);
    }
    // A leaf's one neighbour is all that is left of the exclusive or of them all.
    int[] degrees = new int[count];
    int[] neighbours = new int[count];
    int[] lastPartner = new int[count];
    Buckets partners = Buckets.of(lower, upper, count);
    for (int a = 0; a < count; a++) {
      for (int i = 0; i < partners.size(a); i++) {
        int b = partners.get(a, i);
        if (lastPartner[b] != a + 1) {
          lastPartner[b] = a + 1;
          degrees[a]++;
          degrees[b]++;
          neighbours[a] ^= b;
          neighbours[b] ^= a;
        }
      }
    }
    int[] order = new int[count];
    int[] parents = new int[count];
    int taken = 0;
    for (int first = 0; first < count; first++) {
      for (int leaf = first; leaf >= 0 && leaf <= first && (degrees[leaf] & ~1) == 0; ) {
        int parent = degrees[leaf] == 0 ? -1 : neighbours[leaf];
        order[taken] = members[leaf];
        parents[taken++] = parent < 0 ? -1 : members[parent];
        degrees[leaf] = -1;
        if (parent >= 0) {
          degrees[parent]--;
          neighbours[parent] ^= leaf;
        }
        leaf = parent;
      }
    }
    if (taken < count) {
      return null;
    }
    place(order, positionOf);
    for (int k = 0; k < count; k++) {
      parents[k] = parents[k] < 0 ? -1 : positionOf[parents[k]];
    }
    return new Forest(order, parents);
  }

  private static void place(int[] variables, int[] positionOf) {
    for (int k = 0; k < variables.length; k++) {
      positionOf[variables[k]] = k;
    }
  }

  /** Of two positions, the child; or -1 if they are not linked. */
  int childOf(int a, int b) {
    return parents[a] == b ? a : parents[b] == a ? b : -1;
  }
}
