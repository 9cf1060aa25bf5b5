package factorscope.method.propagation;

import factorscope.family.Beta;
import factorscope.family.Categorical;
import factorscope.family.Gaussian;
import factorscope.graph.FactorGraph;
import factorscope.math.Hot;
import factorscope.math.special.LogProduct;
import factorscope.method.propagation.message.Messages;
import factorscope.method.propagation.rule.Rules;

/**
 * Σ_f log Z_f + Σ_x (1 − degree) log Z_x, which is the Bethe estimate of log Z and EP's: Yedidia,
 * Freeman and Weiss (2005), "Constructing free-energy approximations and generalized belief
 * propagation algorithms". Every message is scaled to 1 at its variable's centre, which is its mean
 * or mode, so that no large terms have to cancel. A factor of power α has Z_f from f^α and its
 * cavities, and counts 1/α times, in the degrees too.
 */
final class Bethe {
  private final FactorGraph graph;
  private final Messages messages;
  private final Nodes nodes;
  private final Rules rules;

  /** For each variable, a value or the position of a state. */
  private final double[] centres;

  /** The logarithm of each belief there. */
  private final double[] logPeaks;

  /** The messages to the factor in hand, while its cavities stand in their place. */
  private double[] held = new double[0];

  /** The product of the cavities of plain weights, each at its centre. */
  private final LogProduct scales = new LogProduct();

  Bethe(Nodes nodes, Rules rules) {
    this.nodes = nodes;
    this.rules = rules;
    graph = nodes.graph;
    messages = nodes.messages;
    centres = new double[graph.states.length];
    logPeaks = new double[centres.length];
  }

  double logZ() {
    double sum = graph.logConstant() + atVariables();
    sum += atFactors();
    for (JointBelief joint : nodes.joints) {
      sum += joint.logNormalizer();
    }
    return Double.isFinite(sum) ? sum : Double.NaN;
  }

  private double atVariables() {
    double[] belief = new double[graph.widest()];
    double sum = 0;
    for (int variable = 0; variable < centres.length; variable++) {
      if (messages.isVector(nodes.nodeOf(variable))) {
        nodes.belief(variable, belief, 0);
        centres[variable] = belief[0];
        logPeaks[variable] =
            messages.isVector(variable) ? nodes.vectorBelief(variable).logPeak() : 0;
        sum += (graph.degree(variable) - 1) * logPeaks[variable];
      } else if (graph.isFree(variable) && nodes.jointOf(variable) == null) {
        int states = graph.states[variable];
        nodes.belief(variable, belief, 0);
        int mode = Categorical.mode(belief, states);
        Beta beta =
            states == 0 && graph.variables.domain(variable).isUnit()
                ? new Beta(belief[0], belief[1])
                : null;
        centres[variable] = states > 0 ? mode : beta != null ? beta.mean() : belief[0];
        logPeaks[variable] =
            states > 0
                ? Math.log(belief[mode])
                : beta != null ? beta.logDensity(beta.mean()) : Gaussian.logPeak(1 / belief[1]);
        sum += (graph.degree(variable) - 1) * logPeaks[variable];
      }
    }
    return sum;
  }

  @Hot
  private double atFactors() {
    int[] firstEdge = graph.firstEdge;
    int[] toFactor = messages.toFactor;
    double sum = 0;
    for (int factor = 0; factor < firstEdge.length - 1; factor++) {
      int first = firstEdge[factor];
      int end = firstEdge[factor + 1];
      if (end > first) {
        int from = toFactor[first];
        int count = (end < toFactor.length ? toFactor[end] : messages.inboxAt[0]) - from;
        held = count > held.length ? new double[count] : held;
        System.arraycopy(messages.values, from, held, 0, count);
        for (int edge = first; edge < end; edge++) {
          sum += placeCavity(edge, nodes.powers.of(factor));
        }
        double own = rules.of(factor).logNormalizer(factor, messages.values, centres);
        sum +=
            nodes.powers.values == null
                ? own
                : (own + nodes.powers.logScales[factor]) / nodes.powers.of(factor);
        System.arraycopy(held, 0, messages.values, from, count);
      }
    }
    return sum - scales.log();
  }

  /** Writes it over the message to the factor, and returns what its scale and power add. */
  @Hot
  private double placeCavity(int edge, double power) {
    double[] cavities = messages.values;
    int variable = graph.edgeVariable[edge];
    int states = graph.states[variable];
    int at = messages.toFactor[edge];
    double sum = 0;
    if (states > 0 && !messages.logs) {
      messages.product(variable, messages.toVariable[edge], cavities, at);
      Categorical.normalize(cavities, at, states);
      scales.multiply(cavities[at + (int) centres[variable]]);
      return 0;
    }
    nodes.cavity(edge, cavities, at);
    if (states > 0) {
      messages.family(variable).store(cavities, at, cavities, at, states, messages.unmeasured);
      sum -= cavities[at + (int) centres[variable]] / power;
    } else if (nodes.jointOf(variable) != null) {
      Gaussian marginal = nodes.jointOf(variable).marginal(edge);
      centres[variable] = marginal.mean();
      logPeaks[variable] = Gaussian.logPeak(marginal.precision());
    }
    return power == 1 ? sum : sum + (1 / power - 1) * logPeaks[variable];
  }
}
