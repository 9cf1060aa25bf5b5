package factorscope.infer.propagation;

import factorscope.graph.FactorGraph;
import factorscope.infer.PairBlocks;
import factorscope.math.Hot;

/**
 * Sends a stretch of the commonest messages in one loop: undamped plain weights, between tables of
 * one or two variables and variables that are no hubs. The arithmetic is that of a single update;
 * what it saves is choosing a rule and finding the arrays anew for each message.
 */
final class PlainSweep {
  // What an edge's messages are. The others are not sent here.
  private static final byte SINGLE = 1;
  private static final byte PAIR = 2;
  private static final byte BINARY_PAIR = 3;

  private final FactorGraph graph;
  private final Messages messages;
  private final PairBlocks blocks;
  private final int[] order;
  private final double[] largestMove;
  private final double[] proposal;
  private final byte[] kinds;

  /** How far it is to the other edge of the same factor. */
  private final byte[] toPartner;

  PlainSweep(
      FactorGraph graph, PairBlocks blocks, Messages messages, int[] order, double[] largestMove) {
    this.graph = graph;
    this.blocks = blocks;
    this.messages = messages;
    this.order = order;
    this.largestMove = largestMove;
    proposal = new double[graph.widest()];
    kinds = new byte[graph.edgeVariable.length];
    toPartner = new byte[kinds.length];
    for (int factor = 0; factor < graph.tables.length; factor++) {
      int first = graph.firstEdge[factor];
      int last = graph.firstEdge[factor + 1] - 1;
      if (last < first || blocks.at[first] < 0) {
        continue;
      }
      int a = graph.edgeVariable[first];
      int b = graph.edgeVariable[last];
      boolean firstIsPlain = !messages.isHub(a);
      boolean lastIsPlain = !messages.isHub(b);
      boolean binary = firstIsPlain && lastIsPlain && graph.states[a] == 2 && graph.states[b] == 2;
      byte kind = first == last ? SINGLE : binary ? BINARY_PAIR : PAIR;
      kinds[first] = firstIsPlain ? kind : 0;
      kinds[last] = lastIsPlain ? kind : 0;
      toPartner[first] = (byte) (last - first);
      toPartner[last] = (byte) (first - last);
    }
  }

  /** Returns the first update that it has not made. */
  int send(int from, int to) {
    int update = from;
    for (int before = -1; update > before && update < to; ) {
      before = update;
      update = sendEach(sendThroughBinaryPairs(update, to), to);
    }
    return update;
  }

  /**
   * How many times the updates from here pass into a pair factor and out at its other edge: 0, 1 or
   * 2.
   */
  private static int passes(int[] codes, int update, int edge, int other) {
    return codes[update + 1] == MessageOrder.toVariable(other)
        ? 1
        : codes[update + 1] == MessageOrder.toFactor(other)
                && codes[update + 2] == MessageOrder.toVariable(edge)
                && codes[update + 3] == MessageOrder.toVariable(other)
            ? 2
            : 0;
  }

  /**
   * A message of two weights can stay in registers from the variable, through the table, to the
   * next.
   */
  @Hot
  private int sendThroughBinaryPairs(int from, int to) {
    int[] codes = order;
    byte[] kindOf = kinds;
    byte[] partners = toPartner;
    int[] edgeVariable = graph.edgeVariable;
    int[] inboxAt = messages.inboxAt;
    int[] toVariable = messages.toVariable;
    int[] toFactor = messages.toFactor;
    int[] blockAt = blocks.at;
    double[] entries = blocks.entries;
    double[] values = messages.values;
    double largest = largestMove[0];
    int update = from;
    sending:
    while (update + 3 < to) {
      int code = codes[update];
      int edge = code >> 1;
      int other = edge + partners[edge];
      int passes =
          (code & 1) == 0 && kindOf[edge] == BINARY_PAIR ? passes(codes, update, edge, other) : 0;
      if (passes == 0) {
        break;
      }
      for (int pass = 0; pass < passes; pass++) {
        int variable = edgeVariable[edge];
        int own = toVariable[edge];
        double first = 1;
        double second = 1;
        for (int at = inboxAt[variable], end = inboxAt[variable + 1]; at < end; at += 2) {
          if (at != own) {
            first *= values[at];
            second *= values[at + 1];
          }
        }
        double top = first > second ? first : second;
        if (top == 0) {
          break sending;
        }
        first /= top;
        second /= top;
        int at = toFactor[edge];
        values[at] = first;
        values[at + 1] = second;
        int block = blockAt[other];
        double firstOut = entries[block] * first + entries[block + 2] * second;
        double secondOut = entries[block + 1] * first + entries[block + 3] * second;
        top = firstOut > secondOut ? firstOut : secondOut;
        firstOut /= top;
        secondOut /= top;
        at = toVariable[other];
        double move = Math.abs(firstOut - values[at]);
        largest = move > largest ? move : largest;
        move = Math.abs(secondOut - values[at + 1]);
        largest = move > largest ? move : largest;
        values[at] = firstOut;
        values[at + 1] = secondOut;
        other = edge;
        edge += partners[edge];
      }
      update += 2 * passes;
    }
    largestMove[0] = largest;
    return update;
  }

  /** Stops where the loop above can take over. */
  @Hot
  private int sendEach(int from, int to) {
    int[] codes = order;
    byte[] kindOf = kinds;
    int[] edgeVariable = graph.edgeVariable;
    int[] states = graph.states;
    int[] inboxAt = messages.inboxAt;
    int[] toVariable = messages.toVariable;
    int[] toFactor = messages.toFactor;
    int[] blockAt = blocks.at;
    double[] entries = blocks.entries;
    double[] values = messages.values;
    double[] fresh = proposal;
    double largest = largestMove[0];
    int update = from;
    for (; update < to; update++) {
      int code = codes[update];
      int edge = code >> 1;
      int kind = kindOf[edge];
      if (kind == 0 || (kind == BINARY_PAIR && (code & 1) == 0 && update > from)) {
        break;
      }
      int variable = edgeVariable[edge];
      int width = states[variable];
      if ((code & 1) == 0) {
        int at = toFactor[edge];
        double top =
            Weights.multiply(
                values,
                inboxAt[variable],
                inboxAt[variable + 1],
                width,
                toVariable[edge],
                values,
                at);
        if (top == 0) {
          break;
        }
        for (int i = at; i < at + width; i++) {
          values[i] /= top;
        }
        continue;
      }
      int other = edge + toPartner[edge];
      double top =
          kind == SINGLE
              ? Weights.copy(entries, blockAt[edge], fresh, width)
              : Weights.contract(
                  entries,
                  blockAt[edge],
                  values,
                  toFactor[other],
                  states[edgeVariable[other]],
                  fresh,
                  width);
      for (int state = 0, at = toVariable[edge]; state < width; state++, at++) {
        double weight = fresh[state] / top;
        double move = Math.abs(weight - values[at]);
        largest = move > largest ? move : largest;
        values[at] = weight;
      }
    }
    largestMove[0] = largest;
    return update;
  }
}
