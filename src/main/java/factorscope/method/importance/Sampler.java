package factorscope.method.importance;

import factorscope.family.Continuous;
import factorscope.graph.FactorGraph;
import factorscope.kernel.gaussian.Properness;
import factorscope.math.sampling.Seeded;
import factorscope.model.Potential;
import factorscope.run.Probe;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Draws each variable from its prior or its proposal, parents first, and weighs the sample by every
 * other factor, over the proposals. A discrete variable with neither is drawn uniformly.
 *
 * <p>It works on a block of samples at a time, so that a factor is looked at once for the whole
 * block.
 */
public final class Sampler {
  /** Something that a probe is told about the drawing of one variable. */
  sealed interface Draw {
    int variable();
  }

  record StateDraw(int variable, int state, double probability) implements Draw {}

  /** The law of a deterministic variable has no variance. */
  record FamilyDraw(int variable, double value, Continuous law) implements Draw {}

  record GeneralDraw(int variable, double value, Potential.General law, double[] arguments)
      implements Draw {}

  /** A draw of any kind, so that they can be read in order. */
  record Drawn(Draw draw) {}

  record Likelihood(int factor, double logValue) {}

  /** It is complete if each of its factors has been reported. */
  record Weight(double log, double logConstant, boolean isComplete) {}

  /** The drawing of a variable, and the variables that it reads. */
  record Move(int variable, int[] reads, Stages.Stage stage) {}

  /** The weighing by a factor. That by a proposal, which divides, has the proposal's number. */
  record Check(int factor, boolean isProposal, int[] reads, Stages.Stage stage) {}

  /** What the probe is told of a proposal's density, at the variable that it draws. */
  record Proposed(int variable, double logValue) {}

  private static final int WIDEST_BLOCK = 256;
  private static final int MOST_VALUES = 1 << 18;

  /** How many draws and weights a probe is told about. */
  private static final int REPORTED = 64;

  /** The most samples in a block. */
  public final int width;

  /**
   * Sample s of a variable is at {@code variable * width + s}. A state is given by its position.
   */
  public final double[] values;

  /** The block's weights, divided by {@code exp(top)}. */
  final double[] weights;

  double top;

  /** How many samples the block holds. */
  int count;

  Seeded random;

  final double[] logWeights;
  final double logConstant;
  final List<Move> moves = new ArrayList<>();
  final List<Check> checks = new ArrayList<>();
  final Proposals proposals;

  private Probe probe;
  private int reported;

  public Sampler(FactorGraph graph) {
    this(graph, Math.max(1, Math.min(WIDEST_BLOCK, MOST_VALUES / graph.states.length)));
  }

  Sampler(FactorGraph graph, int width) {
    this.width = width;
    values = new double[graph.states.length * width];
    weights = new double[width];
    logWeights = new double[width];
    proposals = new Proposals(graph);
    Drawing priors = new Drawing(graph, this);
    Drawing proposing = proposals.isEmpty() ? null : new Drawing(proposals.graph, this);
    int[] sources = new int[graph.states.length];
    double constant = graph.logConstant();
    for (int variable : graph.model.ancestralOrder()) {
      int own = proposals.of(variable);
      int factor = own >= 0 || !graph.isFree(variable) ? -1 : graph.model.definitions()[variable];
      sources[variable] = factor;
      if (own >= 0) {
        moves.add(
            new Move(
                variable,
                scopeOf(proposals.graph, own),
                proposing.drawing(variable, own, proposals.graph.factors.potential(own))));
      } else if (factor >= 0) {
        moves.add(
            new Move(
                variable,
                scopeOf(graph, factor),
                priors.drawing(variable, factor, graph.factors.potential(factor))));
      } else if (graph.isFree(variable) && graph.states[variable] == 0) {
        throw Properness.improper(graph, variable);
      } else if (graph.isFree(variable)) {
        moves.add(new Move(variable, new int[0], priors.uniform(variable)));
        constant += Math.log(graph.states[variable]);
      } else if (proposing != null && graph.isKnown(variable)) {
        // A proposal has not had the evidence put in.
        Arrays.fill(values, variable * width, (variable + 1) * width, graph.known(variable));
      }
    }
    logConstant = constant;
    Weighing weighing = new Weighing(graph, this, sources);
    for (int factor = 0; factor < graph.factors.count(); factor++) {
      if (graph.arity(factor) > 0 && !isDrawnFrom(graph, factor, sources)) {
        checks.add(
            new Check(
                factor,
                false,
                scopeOf(graph, factor),
                weighing.weighing(factor, graph.factors.potential(factor))));
      }
    }
    Weighing dividing = proposing == null ? null : new Weighing(proposals.graph, this, null);
    for (int own : proposals.used.toArray()) {
      checks.add(new Check(own, true, scopeOf(proposals.graph, own), dividing.against(own)));
    }
  }

  private static int[] scopeOf(FactorGraph graph, int factor) {
    return Arrays.copyOfRange(
        graph.edgeVariable, graph.firstEdge[factor], graph.firstEdge[factor + 1]);
  }

  /**
   * Whether all that a factor defines is drawn from it. Only a Gaussian vector can be drawn in
   * part.
   */
  private static boolean isDrawnFrom(FactorGraph graph, int factor, int[] sources) {
    int[] members = graph.factors.members(factor);
    if (members == null) {
      return graph.child(factor) >= 0 && sources[graph.child(factor)] == factor;
    }
    boolean all = true;
    for (int member : members) {
      all &= sources[member] == factor;
    }
    return Potential.branchesOf(graph.factors.shape(factor)).get(0).form()
            == Potential.Form.JOINT_NORMAL
        ? all
        : sources[members[0]] == factor;
  }

  /** About how many operations one sample takes. */
  static double cost(FactorGraph graph) {
    return 1.0 + graph.edgeVariable.length + 3 * graph.states.length;
  }

  /** Fills the block. The probe, which may be null, hears how its first sample came about. */
  public void drawBlock(int samples, Seeded source, Probe listener) {
    count = samples;
    random = source;
    probe = listener;
    Arrays.fill(logWeights, 0, count, logConstant);
    reported = 0;
    for (int i = 0; i < moves.size(); i++) {
      moves.get(i).stage.run(0, count);
    }
    reported = 0;
    for (int i = 0; i < checks.size(); i++) {
      double before = logWeights[0];
      Check check = checks.get(i);
      check.stage.run(0, count);
      if (probe != null && before > Double.NEGATIVE_INFINITY && reported++ < REPORTED) {
        double log = orZero(logWeights[0] - before);
        probe.add(
            check.isProposal
                ? new Proposed(proposals.firstOf(check.factor), -log)
                : new Likelihood(check.factor, log));
      }
    }
    top = Double.NEGATIVE_INFINITY;
    for (int s = 0; s < count; s++) {
      top = logWeights[s] > top ? logWeights[s] : top;
    }
    for (int s = 0; s < count; s++) {
      // A sample that ran off to infinity has a weight of NaN, and counts for nothing.
      double gap = logWeights[s] - top;
      weights[s] = gap == 0 ? 1 : gap > -700 ? Math.exp(gap) : 0;
    }
    if (probe != null) {
      probe.add(new Weight(orZero(logWeights[0]), logConstant, reported <= REPORTED));
    }
  }

  private static double orZero(double logWeight) {
    return Double.isNaN(logWeight) ? Double.NEGATIVE_INFINITY : logWeight;
  }

  boolean isReported(int sample) {
    return probe != null && sample == 0 && reported < REPORTED;
  }

  void report(Draw draw) {
    reported++;
    probe.add(new Drawn(draw));
  }
}
