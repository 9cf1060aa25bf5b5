package factorscope.api.protocol;

import factorscope.api.json.Wire.Omissible;
import factorscope.api.json.Wire.OrNull;
import factorscope.api.json.Wire.Spread;
import factorscope.api.json.Wire.Tag;
import factorscope.api.json.Wire.TaggedBy;
import factorscope.api.json.Wire.Tuple;
import factorscope.api.json.Wire.TypeScript;
import factorscope.api.protocol.Pair.TextPair;
import factorscope.api.protocol.Pair.WholePair;
import factorscope.explain.formula.Role;
import java.util.List;

/** What the open view draws. The class of {@code api.views} that makes each says what it is for. */
@TaggedBy("name")
public sealed interface View {
  /** One page of rows. */
  @Tag("marginals")
  record Marginals(int first, int pageSize, int total, List<MarginalRow> rows) implements View {}

  /**
   * A variable has a known value, or else an estimate. The best is its state in the best
   * assignment.
   */
  record MarginalRow(
      int id,
      Name symbol,
      @Omissible String known,
      @Spread @Omissible Estimate estimate,
      @Omissible String best) {}

  /**
   * A belief beside the truth.
   *
   * @param error the total variation between them
   * @param isSampled whether the truth is
   * @param standardErrors of the first figures, where the belief is sampled
   */
  record Estimate(
      @Spread Summary summary,
      @OrNull double error,
      boolean isSampled,
      @Omissible double[] standardErrors) {}

  /** The chief ones, by their labels, are those to compare methods by. */
  record Summary(List<Figure> figures, List<String> chief) {}

  /** A number of the belief, and the true one. */
  record Figure(String label, @OrNull String belief, @OrNull String truth) implements Tuple {}

  /** One variable, and those that could be shown in its place. */
  @Tag("closeup")
  record CloseUp(
      List<VariableChoice> choices,
      MarginalRow row,
      List<FitDivergence> divergences,
      Chart picture,
      @OrNull SampleCount samples)
      implements View {}

  /** One of those. */
  record VariableChoice(int id, String name) implements Tuple {}

  /** KL both ways between a curve and the truth. */
  record FitDivergence(Role role, String caption, @OrNull double fromQ, @OrNull double fromP) {}

  /** How many were drawn, and what they are worth. */
  record SampleCount(String name, int drawn, double effective, boolean enough) {}

  /** The objective, or else the size of the change. */
  @Tag("progress")
  record Trace(
      boolean ofObjective, @OrNull double[] byStep, double[] sweepEnds, @OrNull double[] bySweep)
      implements View {}

  /**
   * A function at the middles of square cells, row by row upwards, with the heights to draw. Both
   * are in thousandths.
   */
  record Field(Pair x, Pair y, int size, int[] values, int[] levels) {}

  /** Each ellipse is x and y in turn. */
  @Tag("contours")
  record Contours(
      TextPair axes,
      WholePair variables,
      Ranges ranges,
      @OrNull Field truth,
      List<double[]> ellipses,
      @OrNull Field belief,
      List<Pair> path,
      boolean canStart,
      List<Mark> marks)
      implements View {}

  /** Of the two axes. */
  record Ranges(Pair across, Pair up) implements Tuple {}

  /** The divergence is that at the end of the path. */
  @Tag("surface")
  record Surface(
      TextPair axes, WholePair variables, @OrNull Field surface, List<Pair> path, double divergence)
      implements View {}

  /** Three views that are drawn alike. */
  record Bands(BandsName name, TextPair axes, List<Band> bands, Band data) implements View {}

  /** Which of the three. */
  enum BandsName {
    FIT,
    SERIES,
    INTERVALS
  }

  /** A mean along an axis, and how far the band reaches on either side. */
  record Band(Role role, String label, double[] xs, double[] means, double[] reaches) {}

  /** The cells are the variables, row by row. */
  @Tag("grid")
  record Grid(
      int[] cells,
      GridValues belief,
      @OrNull GridValues truth,
      int truthPlaces,
      @OrNull GridValues error)
      implements View {}

  /** Means, or the probabilities of the likeliest labels. */
  record GridValues(@Spread Heat heat, @Omissible List<String> likeliest, double[] values) {}

  /** Two distributions, and KL in both directions. */
  @Tag("divergence")
  record Divergences(
      List<Draggable> shapes, int dimensions, @OrNull Chart picture, List<Direction> directions)
      implements View {}

  /** One of the two. */
  record Draggable(Role role, String label, List<Pair> handles, List<double[]> ellipses) {}

  /** KL in one direction. */
  record Direction(String from, String to, double total, List<DivergenceTerm> terms) {}

  /** One of its terms. */
  record DivergenceTerm(String name, @OrNull MathNode formula, double value) {}

  /** The form of q. */
  @Tag("factorisation")
  record Factorisation(
      int[] free, List<GroupedArray> arrays, List<JoinablePair> pairs, List<JointTable> tables)
      implements View {}

  /** The ways in which q can treat a whole array. */
  enum ArrayForm {
    SEPARATE,
    JOINT,
    TIED
  }

  /** Its form is "" if it is none of those. */
  record GroupedArray(
      String name, Name symbol, @TypeScript("ArrayForm | \"\"") String form, boolean canTie) {}

  /** Two variables that could share a group. */
  record JoinablePair(WholePair variables, List<String> names, boolean joined) {}

  /** The table of a small group. */
  record JointTable(List<String> names, double[] probabilities, @OrNull double coupling) {}

  /** The share is the probability of its group. */
  record LabelledPoint(Pair at, int group, double share) {}

  /** The chance of the upper class. */
  @Tag("boundary")
  record Boundary(TextPair axes, TextPair classes, Field chances, List<LabelledPoint> points)
      implements View {}

  /** On a line or in a plane. */
  @Tag("clusters")
  record Clusters(
      TextPair axes, boolean isPlanar, List<LabelledPoint> points, List<Cluster> components)
      implements View {}

  /** The outline is x and y in turn. */
  record Cluster(String label, double share, double[] outline) {}

  /** The first places of a chain of some length. */
  @Tag("trellis")
  record Trellis(String array, List<String> states, List<TrellisPlace> places, int length)
      implements View {}

  /** The best is its state on the best path. */
  record TrellisPlace(
      int index,
      double[] belief,
      double @OrNull [] truth,
      @OrNull Integer best,
      @OrNull Observation seen) {}

  /** As text, and as a height. */
  record Observation(String text, double value) {}

  /** 1 or 0 for each pixel. */
  @Tag("image")
  record Bitmap(String array, int[] lit) implements View {}

  /**
   * None are listed where there are too many. The order is what was chosen, and the usual cost is
   * min-fill's.
   */
  @Tag("cliques")
  record Cliques(
      List<CliqueNode> cliques,
      int count,
      int widest,
      int current,
      int[] order,
      double cost,
      @OrNull double usualCost)
      implements View {}

  /**
   * It is visited once going up and once coming down. The fill edges are those that it adds, and
   * its host is the maximal clique that holds it.
   */
  record CliqueNode(
      int id,
      String variable,
      List<String> separator,
      int parent,
      int visits,
      double entries,
      List<WholePair> fill,
      List<String> fillNames,
      int host) {}

  /** Views that are a few plots of lines and dots, with a choice of variable where there is one. */
  record Plots(
      PlotsName name,
      List<Panel> panels,
      List<String> notes,
      List<VariableChoice> choices,
      int variable)
      implements View {}

  /** Which of those. */
  enum PlotsName {
    CHAINS,
    PARTICLES,
    TRACK
  }

  /** One plot. */
  record Panel(String title, TextPair axes, Ranges ranges, boolean isWide, List<Mark> marks) {}

  /**
   * Points, as x and y in turn. Where they are one of several alike, the series is their number,
   * and else -1.
   *
   * @param sizes of dots, where 1 is usual; it may be empty
   */
  record Mark(
      MarkKind kind, Role role, int series, String label, double[] points, double[] sizes) {}

  /** How they are drawn. */
  enum MarkKind {
    LINE,
    THREAD,
    AREA,
    DOTS,
    RINGS
  }

  /**
   * The answer to a question about the graph. The sets are those asked about, and the answer's own.
   *
   * @param sentence "" until there is a question, and in practice until there is a guess
   */
  @Tag("structure")
  record Inquiry(
      List<VariableChoice> choices,
      int[] first,
      int[] second,
      int[] given,
      int[] answer,
      String sentence,
      List<Structure.Trail> trails,
      Structure.@OrNull Tabulation table,
      Structure.@OrNull Marking marking)
      implements View {}
}
