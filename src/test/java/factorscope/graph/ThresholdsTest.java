package factorscope.graph;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import factorscope.api.Session;
import factorscope.language.Options;
import factorscope.model.ModelError;
import factorscope.testing.Expectation;
import factorscope.testing.Models;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ThresholdsTest {
  private static final String THREE = "a ~ Normal(0, 1)\nb ~ Normal(0, 1)\nc ~ Normal(0, 1)\n";

  private static final Options SAMPLING = Options.of(Map.of("method", "importance"));

  /** Null if the model opens. */
  private static String refusal(String source) {
    try {
      Session.open(source, SAMPLING);
      return null;
    } catch (ModelError refusal) {
      Expectation.assertForUsers(refusal.getMessage());
      assertTrue(refusal.getMessage().contains("impossible"), refusal.getMessage());
      return refusal.getMessage();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "observe a > b; observe b > c; observe c > a + 1",
        "observe a > b; observe b > c; observe c > a",
        "observe a >= b; observe b >= c; observe c >= a",
        "observe a > 1; observe b > a; observe b < 0",
        "observe a + b > 3; observe a < 1; observe -5 < b < 2",
        "t = a - b; u = 2*b - 2*c; observe t > 0; observe u > 0; observe c > a",
        "g ~ Gamma(shape=1, rate=1); observe a > g; observe a < 0",
        "p ~ Dirichlet([1, 1, 1]); observe p[1] > 0.6; observe p[2] > 0.5"
      })
  void aConflictNamesItsObservationsAndNoOthers(String lines) {
    String source = THREE + "d ~ Normal(0, 1)\nobserve d > a\n" + lines.replace("; ", "\n");
    String message = refusal(source + "\nobserve d > b");
    assertNotNull(message);
    for (String line : lines.split("; ", -1)) {
      assertTrue(!line.startsWith("observe") || message.contains("`" + line + "`"), message);
    }
    assertFalse(message.contains("observe d"), message);
  }

  @Test
  void aConflictIsPlacedAtItsLastObservation() {
    ModelError refusal =
        Models.refusal(THREE + "observe c = 2\nobserve a > c\nobserve b > a\nobserve b < 1\n");
    assertEquals(
        "The evidence is impossible: `observe a > c`, `observe b > a` and `observe b < 1` cannot all hold for `a`, `c = 2` and `b`. Change one of them.",
        refusal.getMessage());
    assertEquals(7, refusal.span().line());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "observe a > b; observe b > c; observe c > a - 1e-9",
        "observe a > 1e6; observe b > a; observe b < 1e6 + 1e-9",
        "n ~ Normal(c, sd=1e-9); observe a > b; observe b > c; observe n > a + 1",
        "observe a > b; observe b > c; observe c > 1.0000000001 * a + 1",
        "t = a; observe t >= a; observe a > b",
        "t = 0.1*a + 0.3; u = 10*t - 3; observe u >= a - 1e-9; observe u <= a + 1e-9",
        "z ~ Bernoulli(0.5); t = z == 1 ? a : b; u = t; observe t >= a; observe u <= a",
        "observe a * b > 1; observe a < 0; observe b < 0",
        "x[0] ~ Normal(0, 1); for i in 1..3000 { x[i] ~ Normal(0, 1); observe x[i] > x[i-1] / 2 }; observe x[0] > 1; observe x[3000] < 1e-300"
      })
  void aModelWithAnyRoomOpens(String lines) {
    assertNull(refusal(THREE + lines.replace("; ", "\n")));
  }

  @ParameterizedTest
  @CsvSource({
    "observe x[N] < x[1]",
    "observe x[1] > 10",
    "for i in 1..N { observe x[i] > 10 - i }"
  })
  void aLongChainIsFollowed(String last) {
    String chain =
        """
        const N = 20000
        for i in 1..N { x[i] ~ Normal(0, 1) }
        for i in 2..N {
          d[i] = x[i] - x[i-1]
          observe d[i] > 0
          observe x[i] < 9
        }
        """;
    assertNull(refusal(chain));
    assertNotNull(refusal(chain + last));
  }

  @Test
  void oneUpsetAmongManyGamesWithNoNoiseIsFound() {
    String games =
        """
        for p in 1..101 { s[p] ~ Normal(0, 1) }
        for g in 1..10000 {
          const i = g % 101 + 1
          const j = (g + 1 + g % 97) % 101 + 1
          observe s[max(i, j)] > s[min(i, j)]
        }
        """;
    assertNull(refusal(games));
    assertNotNull(refusal(games + "observe s[3] > s[90]"));
  }

  /**
   * Planes are drawn round a point. One more, the reverse of a positive sum of some, leaves no
   * room.
   */
  @Test
  void denseSystemsAreDecided() {
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed);
      int size = 2 + random.nextInt(seed % 10 == 0 ? 25 : 6);
      int[] point = random.ints(size, -9, 10).toArray();
      boolean throughOrigin = seed % 2 == 0;
      StringBuilder source =
          new StringBuilder("for j in 1.." + size + " { w[j] ~ Normal(0, 1) }\n");
      int[] sum = new int[size];
      double sumOfBounds = 0;
      for (int row = random.nextInt(30 * size); row >= 0; row--) {
        int[] plane = random.ints(size, -3, 4).toArray();
        int at = IntStream.range(0, size).map(j -> plane[j] * point[j]).sum();
        if (at > 0) {
          double bound = throughOrigin ? 0 : at - 1.0 / (1 << random.nextInt(20));
          source.append("observe dot(" + Arrays.toString(plane) + ", w) > " + bound + "\n");
          int weight = random.nextInt(3);
          Arrays.setAll(sum, j -> sum[j] + weight * plane[j]);
          sumOfBounds += weight * bound;
        }
      }
      assertNull(refusal(source.toString()), source::toString);
      source.append(
          "observe dot("
              + Arrays.toString(sum)
              + ", w) < "
              + (throughOrigin ? 0 : sumOfBounds - 0.001));
      assertThrows(
          ModelError.class, () -> Session.open(source.toString(), SAMPLING), source::toString);
    }
  }
}
