import de.gesundkrank.jskills.GameInfo;
import de.gesundkrank.jskills.IPlayer;
import de.gesundkrank.jskills.Player;
import de.gesundkrank.jskills.Rating;
import de.gesundkrank.jskills.Team;
import de.gesundkrank.jskills.trueskill.FactorGraphTrueSkillCalculator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.StringJoiner;

/** One pass of JSkills' factor graph over games, each a line with the winner and the loser. */
final class Skills {
  /** A draw in ten gives the margin of the model in workloads.js. */
  private static final GameInfo RULES = new GameInfo(25, 8.3, 4.2, 0, 0.1);

  private Skills() {}

  public static void main(String[] arguments) {
    List<int[]> games = new ArrayList<>();
    for (Scanner input = new Scanner(System.in); input.hasNextInt(); ) {
      games.add(new int[] {input.nextInt(), input.nextInt()});
    }
    double least = Double.POSITIVE_INFINITY;
    Map<Integer, Rating> ratings = Map.of();
    for (int trial = 0; trial < 12; trial++) {
      long start = System.nanoTime();
      ratings = rate(games);
      least = Math.min(least, (System.nanoTime() - start) / 1e6);
    }
    StringJoiner means = new StringJoiner(", ", "{", "}");
    ratings.forEach(
        (player, rating) -> means.add("\"skill[" + player + "]\": " + rating.getMean()));
    String jar = GameInfo.class.getProtectionDomain().getCodeSource().getLocation().getPath();
    String version = jar.replaceAll(".*-|\\.jar$", "");
    System.out.printf(
        "{\"version\": \"%s\", \"times\": {\"sweep\": %s}, \"means\": %s}", version, least, means);
  }

  private static Map<Integer, Rating> rate(List<int[]> games) {
    FactorGraphTrueSkillCalculator calculator = new FactorGraphTrueSkillCalculator();
    Map<Integer, Rating> ratings = new HashMap<>();
    for (int[] game : games) {
      IPlayer winner = new Player<>(game[0]);
      IPlayer loser = new Player<>(game[1]);
      Team won = new Team(winner, ratings.getOrDefault(game[0], RULES.getDefaultRating()));
      Team lost = new Team(loser, ratings.getOrDefault(game[1], RULES.getDefaultRating()));
      Map<IPlayer, Rating> after =
          calculator.calculateNewRatings(RULES, Team.concat(won, lost), 1, 2);
      ratings.put(game[0], after.get(winner));
      ratings.put(game[1], after.get(loser));
    }
    return ratings;
  }
}
