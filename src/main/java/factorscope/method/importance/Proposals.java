package factorscope.method.importance;

import factorscope.graph.FactorGraph;
import factorscope.graph.density.Unknowns;
import factorscope.math.collections.IntList;
import factorscope.math.transform.Range;
import factorscope.model.Factors;
import factorscope.model.ModelError;
import factorscope.model.Potential;
import factorscope.model.Support;
import factorscope.model.Table;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The distributions of {@code propose}, each checked to reach all that the posterior does. */
final class Proposals {
  /** Its factors are the proposals, with no evidence put in. Null if there are none. */
  final FactorGraph graph;

  /** Those that draw something. A later one for a variable replaces an earlier. */
  final IntList used = new IntList();

  private final FactorGraph target;
  private final Map<Integer, Integer> byVariable = new HashMap<>();

  Proposals(FactorGraph target) {
    this.target = target;
    Factors factors = target.model.proposals();
    double[] unknown = new double[factors.count() == 0 ? 0 : target.states.length];
    Arrays.fill(unknown, Double.NaN);
    graph =
        factors.count() == 0
            ? null
            : new FactorGraph(target.model, factors, unknown, Map.of(), Map.of());
    int[] turn = new int[unknown.length];
    for (int i = 0; i < turn.length; i++) {
      turn[target.model.ancestralOrder()[i]] = i;
    }
    for (int own = factors.count() - 1; own >= 0; own--) {
      if (target.isFree(firstOf(own)) && of(firstOf(own)) < 0) {
        for (int member : membersOf(own)) {
          require(own, member, turn);
          byVariable.put(member, own);
        }
        used.add(own);
      }
    }
  }

  boolean isEmpty() {
    return used.isEmpty();
  }

  /** The one that draws a variable, or -1. */
  int of(int variable) {
    return graph == null ? -1 : byVariable.getOrDefault(variable, -1);
  }

  int firstOf(int own) {
    return membersOf(own)[0];
  }

  private int[] membersOf(int own) {
    int[] members = graph.factors.members(own);
    return members != null ? members : new int[] {graph.factors.child(own)};
  }

  private void require(int own, int variable, int[] turn) {
    int definition = target.model.definitions()[variable];
    Potential prior =
        definition < 0
            ? Table.ONE
            : Potential.branchesOf(target.factors.potential(definition)).get(0);
    int[] together =
        prior.form() == Potential.Form.JOINT_NORMAL ? null : Potential.membersOf(prior);
    String fault =
        !target.isFree(variable) || of(variable) >= 0
            ? "is observed, or has another proposal, so its array cannot be proposed whole"
            : definition >= 0 && target.factors.isDeterministic(definition)
                ? "follows from its parents, so it is never drawn. Propose those"
                : together != null && together.length > membersOf(own).length
                    ? "is drawn with the rest of its array. Propose the whole of it"
                    : !reaches(own, variable, prior)
                        ? "can take values that this proposal never gives, so the answer would be wrong. Propose a distribution that covers them"
                        : null;
    for (int slot = 0; slot < graph.arity(own) && fault == null; slot++) {
      int read = graph.factors.variable(own, slot);
      boolean isOwn = read >= firstOf(own) && read < firstOf(own) + membersOf(own).length;
      fault =
          !isOwn && !target.isKnown(read) && (turn[read] > turn[variable] || !target.isFree(read))
              ? "is drawn before "
                  + target.variables.quoted(read)
                  + ", so its proposal cannot use that"
              : null;
    }
    if (fault != null) {
      throw new ModelError(
          graph.factors.span(own), target.variables.quoted(variable) + " " + fault + ".");
    }
  }

  private boolean reaches(int own, int variable, Potential prior) {
    if (target.states[variable] > 0) {
      return graph.zeros()[own] == null;
    }
    Range needed = isCount(prior) ? Range.POSITIVE : Unknowns.rangeOf(target, variable);
    for (int edge : target.edgesOf.slice(variable)) {
      if (target.factors.potential(target.edgeFactor[edge]) instanceof Potential.Interval cut
          && cut.expression().termCount() == 1
          && cut.expression().degree() == 1) {
        double a = (cut.low() - cut.expression().constant()) / cut.expression().scale();
        double b = (cut.high() - cut.expression().constant()) / cut.expression().scale();
        needed = needed.intersect(Math.min(a, b), Math.max(a, b));
      }
    }
    for (Potential branch : Potential.branchesOf(graph.factors.potential(own))) {
      Range given = rangeOf(branch);
      if (given == null
          || given.low() > needed.low()
          || given.high() < needed.high()
          || isCount(branch) != isCount(prior)) {
        return false;
      }
    }
    return true;
  }

  private static Range rangeOf(Potential law) {
    return switch (law.form()) {
      case GAMMA, POISSON -> Range.POSITIVE;
      case DIRICHLET -> Range.UNIT;
      case GENERAL -> Unknowns.rangeOf((Potential.General) law);
      case TABLE, NORMAL, JOINT_NORMAL, CHANCE, QUADRATIC, EQUATION, INTERVAL, MIXTURE ->
          Range.REAL;
    };
  }

  private static boolean isCount(Potential law) {
    return law.form() == Potential.Form.POISSON
        || (law instanceof Potential.General general
            && general.density().signature().support().entry() == Support.COUNT);
  }
}
