package factorscope.math.sampling;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import factorscope.testing.Seeds;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RankingTest {
  @Test
  void ordersDrawsWithTiesHeavyTailsAndInfinities() {
    for (int seed = 0; seed < 40; seed++) {
      Random random = Seeds.random(seed);
      double[] values = new double[1 + random.nextInt(3000)];
      double spread = Math.pow(10, seed % 4);
      int kind = seed % 3;
      Arrays.setAll(
          values,
          i ->
              kind == 0
                  ? Math.floor(spread * random.nextGaussian())
                  : (kind == 1 ? 1 : random.nextGaussian() + 9)
                      * Math.exp(spread * random.nextGaussian()));
      double[] sorted = values.clone();
      Arrays.sort(sorted);
      int[] order = new int[values.length];
      new Ranking(values.length).order(values, order);
      assertArrayEquals(sorted, Arrays.stream(order).mapToDouble(i -> values[i]).toArray());
    }
  }
}
