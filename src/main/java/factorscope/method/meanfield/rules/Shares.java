package factorscope.method.meanfield.rules;

import factorscope.graph.FactorGraph;
import factorscope.math.Hot;
import factorscope.math.collections.Assignments;
import factorscope.math.collections.Buckets;
import factorscope.math.collections.IntList;
import factorscope.method.meanfield.approximation.Approximation;
import factorscope.method.meanfield.approximation.IndependentParts;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * The probability under q that each branch of a mixture applies, and its sum over the mixtures that
 * follow one example.
 */
final class Shares {
  private final Approximation q;
  private final IndependentParts[] parts;

  /** By factor, where its branches' probabilities lie in order, or -1. */
  private final int[] sharesAt;

  /** For a mixture that has no such place, each branch's joint state of its parts. */
  private final int[][] jointStates;

  /** The mixtures that each stands for, itself among them. */
  final Buckets followers;

  /** For each example, the places whose sum is wanted, or ~factor for a follower that has none. */
  private final Buckets summed;

  private final double[][] sums;
  private final int[] summedIn;
  private final Map<Integer, Integer> unpooledIn = new HashMap<>();
  private final int[][] choosers;

  /** The parts are by factor, and null for a mixture that one variable chooses. */
  Shares(FactorGraph graph, Approximation q, SortedFactors sorted, IndependentParts[] parts) {
    this.q = q;
    this.parts = parts;
    choosers = sorted.choosers;
    int count = choosers.length;
    followers = Buckets.of(sorted.examples, count);
    sharesAt = new int[count];
    jointStates = new int[count][];
    sums = new double[count][];
    summedIn = new int[count];
    IntList examples = new IntList();
    IntList places = new IntList();
    for (int factor = 0; factor < count; factor++) {
      if (choosers[factor] == null || q.follows(factor)) {
        continue;
      }
      int chooser = graph.edgeVariable[graph.firstEdge[factor]];
      sharesAt[factor] = parts[factor] == null ? q.at[chooser] : placeOfParts(factor);
      if (followers.size(sorted.examples[factor]) > 1) {
        examples.add(sorted.examples[factor]);
        places.add(sharesAt[factor] < 0 ? ~factor : sharesAt[factor]);
      }
    }
    summed = Buckets.of(examples, places, count);
  }

  private int placeOfParts(int factor) {
    IndependentParts joint = parts[factor];
    if (joint.at().length == 1 && joint.entries() == null) {
      return joint.at()[0];
    }
    jointStates[factor] = new int[joint.count()];
    for (int i = 0; i < jointStates[factor].length; i++) {
      jointStates[factor][joint.entry(i)] = i;
    }
    return -1;
  }

  /** Where a branch's probability is among q's parameters, or -1 if it is a product. */
  int placeOf(int factor, int branch) {
    return branch < 0 ? q.certain : sharesAt[factor] < 0 ? -1 : sharesAt[factor] + branch;
  }

  /** It is 1 for the branch -1, outside a mixture. The leader of a pool has the sum. */
  double of(int factor, int branch) {
    int place = placeOf(factor, branch);
    return place >= 0
        ? q.source[place]
        : parts[factor].probability(jointStates[factor][branch], q.source);
  }

  /** Of one factor, in a pool or not. The stretch is as for {@link #total}. */
  double own(int factor, int branch, int stretch) {
    int leader = q.leaderOf(factor);
    if (leader < 0) {
      return of(factor, branch);
    }
    if (!Objects.equals(unpooledIn.put(leader, stretch), stretch)) {
      q.unpool(leader);
    }
    return q.unpooled(factor, sharesAt[leader] >= 0 ? branch : jointStates[leader][branch]);
  }

  /** With its followers'. The stretch is a number that changes whenever those may have. */
  double total(int factor, int branch, int stretch) {
    if (branch < 0 || summed.size(factor) == 0) {
      return of(factor, branch);
    }
    if (summedIn[factor] != stretch) {
      summedIn[factor] = stretch;
      sums[factor] = addUp(factor);
    }
    return sums[factor][branch];
  }

  @Hot
  private double[] addUp(int example) {
    double[] source = q.source;
    int[] places = summed.items();
    int from = summed.start()[example];
    int to = summed.start()[example + 1];
    double[] found = new double[(int) Assignments.count(choosers[example])];
    // Two branches at a time, since the additions to one sum have to wait for each other.
    for (int branch = 0; branch < found.length; branch += 2) {
      int next = Math.min(branch + 1, found.length - 1);
      double first = 0;
      double second = 0;
      for (int i = from; i < to; i++) {
        int place = places[i];
        first += place >= 0 ? source[place + branch] : of(~place, branch);
        second += place >= 0 ? source[place + next] : of(~place, next);
      }
      found[branch] = first;
      found[next] = second;
    }
    return found;
  }
}
