package factorscope.graph.order;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import factorscope.math.collections.IntList;
import factorscope.testing.Seeds;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MinDegreeTest {
  /** Eliminating in its order, link by link, leaves just the neighbours that it lists. */
  @Test
  void itsCliquesAreThoseOfItsOrder() {
    for (int seed = 0; seed < 200; seed++) {
      Random random = Seeds.random(seed);
      int count = 5 + random.nextInt(60);
      boolean[][] linked = new boolean[count][count];
      IntList nodes = new IntList();
      IntList starts = new IntList();
      starts.add(0);
      for (int clique = random.nextInt(2 * count); clique > 0; clique--) {
        // Node 0 is a hub in every other graph, and a clique may name a node twice.
        int[] members = random.ints(2 + random.nextInt(3), 0, count).toArray();
        members[0] = seed % 2 == 0 && random.nextBoolean() ? 0 : members[0];
        nodes.addAll(members, 0, members.length);
        starts.add(nodes.size());
        link(members, linked);
      }
      int[] names = IntStream.range(0, count).toArray();
      EliminationTree tree = new MinDegree(count, nodes, starts).eliminate(names, count);
      assertArrayEquals(names, Arrays.stream(tree.variables()).sorted().toArray());
      for (int position = 0; position < count; position++) {
        int own = tree.variables()[position];
        int[] left =
            Arrays.stream(tree.variables(), position + 1, count)
                .filter(other -> linked[own][other])
                .toArray();
        assertArrayEquals(left, tree.neighbourVariables(position), "seed " + seed);
        link(left, linked);
      }
    }
  }

  private static void link(int[] members, boolean[][] linked) {
    for (int a : members) {
      for (int b : members) {
        linked[a][b] = true;
      }
    }
  }
}
