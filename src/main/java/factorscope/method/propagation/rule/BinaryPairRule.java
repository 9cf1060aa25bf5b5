package factorscope.method.propagation.rule;

import factorscope.graph.feasibility.Contradiction;
import factorscope.math.Hot;
import factorscope.method.propagation.message.Weights;

/**
 * The rule of a 2 × 2 table between variables that are no hubs, as in an Ising model: μ_f→x(x) =
 * f(x, 0) μ_y→f(0) + f(x, 1) μ_y→f(1). With no loop over states, a message stays in registers, and
 * a sweep takes two thirds of the time.
 */
final class BinaryPairRule extends PairRule {
  BinaryPairRule(TableRule tables) {
    super(tables);
  }

  @Override
  boolean suits(int edge) {
    return !messages.logs && isBinary(edge);
  }

  @Override
  @Hot
  public int send(int[] order, int from, int to, double[] proposal, boolean delivers) {
    byte[] partners = toPartner;
    int[] edgeVariable = graph.edgeVariable;
    int[] inboxAt = messages.inboxAt;
    int[] toVariable = messages.toVariable;
    int[] toFactor = messages.toFactor;
    int[] blockAt = tables.blocks.at;
    double[] table = tables.blocks.entries;
    double[] values = messages.values;
    double damping = messages.damping;
    boolean isUnusual = !delivers || damping > 0;
    double largest = 0;
    int update = from;
    for (; update < to; update++) {
      int code = order[update];
      int edge = code >> 1;
      int partner = partners[edge];
      if (partner == 0) {
        break;
      }
      boolean fromFactor = (code & 1) == 1;
      int own = toVariable[edge];
      double first = 1;
      double second = 1;
      if (fromFactor) {
        int heard = toFactor[edge + partner];
        int block = blockAt[edge];
        first = table[block] * values[heard] + table[block + 2] * values[heard + 1];
        second = table[block + 1] * values[heard] + table[block + 3] * values[heard + 1];
      } else {
        int variable = edgeVariable[edge];
        int end = inboxAt[variable + 1];
        // Two loops, since a test in one would cost as much as its product.
        for (int at = inboxAt[variable]; at < own; at += 2) {
          first *= values[at];
          second *= values[at + 1];
        }
        for (int at = own + 2; at < end; at += 2) {
          first *= values[at];
          second *= values[at + 1];
        }
      }
      if (first > second) {
        second /= first;
        first = 1;
      } else if (second > 0) {
        first /= second;
        second = 1;
      } else {
        throw Contradiction.around(graph, edgeVariable[edge]);
      }
      if (isUnusual && (!delivers || fromFactor)) {
        proposal[0] = first;
        proposal[1] = second;
        if (!delivers) {
          continue;
        }
        first = Weights.damped(values[own], first, damping);
        second = Weights.damped(values[own + 1], second, damping);
        double top = first > second ? first : second;
        first /= top;
        second /= top;
      }
      if (!fromFactor) {
        int at = toFactor[edge];
        values[at] = first;
        values[at + 1] = second;
      } else {
        double firstMove = Math.abs(first - values[own]);
        double secondMove = Math.abs(second - values[own + 1]);
        largest = firstMove > largest ? firstMove : largest;
        largest = secondMove > largest ? secondMove : largest;
        values[own] = first;
        values[own + 1] = second;
      }
    }
    if (largest > messages.largestMove[0]) {
      messages.largestMove[0] = largest;
    }
    return update;
  }
}
