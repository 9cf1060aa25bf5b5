package factorscope.graph.lower;

import factorscope.graph.Derived;
import factorscope.graph.FactorGraph;
import factorscope.term.Polynomial;
import java.util.Map;

/** Finds the deterministic variables that can be kept as a {@link Derived.Increment}. */
final class RunningSums {
  /** A sum of fewer terms is written out. */
  private static final int LONG = 32;

  /** How far back a variable's last use is looked for. */
  private static final int REACH = 64;

  private final FactorGraph graph;
  private final Map<Integer, Derived> derived;
  private final boolean[] isUsed;

  RunningSums(FactorGraph graph, Map<Integer, Derived> derived) {
    this.graph = graph;
    this.derived = derived;
    isUsed = new boolean[graph.states.length];
  }

  /** Null unless the value is a long sum that does not grow by itself, plus free variables. */
  Derived.Increment stepOf(Polynomial value) {
    int earlier = -1;
    for (Polynomial.Summand term = value.terms(); term != null; term = term.next()) {
      int variable = term.monomial().variable();
      if (term.monomial().rest() != null
          || (!isPlain(variable) && (earlier >= 0 || !continues(variable)))) {
        return null;
      }
      earlier = isPlain(variable) ? earlier : variable;
    }
    double scale = earlier < 0 ? Double.NaN : value.slope(earlier).constant();
    if (!(Math.abs(scale) <= 1)) {
      return null;
    }
    Polynomial rest = value.plus(-scale, Polynomial.variable(earlier));
    double[] carried = new double[rest.termCount()];
    int i = 0;
    for (Polynomial.Summand term = rest.terms(); term != null; term = term.next(), i++) {
      int variable = term.monomial().variable();
      carried[i] = isUsed[variable] ? scale * coefficient(variable, earlier) : 0;
      // A variance must not be what is left of large ones that cancel.
      if (!(term.coefficient() * carried[i] >= 0)) {
        return null;
      }
    }
    rest.forEachVariable(variable -> isUsed[variable] = true);
    return new Derived.Increment(earlier, scale, rest, carried);
  }

  private boolean isPlain(int variable) {
    int prior = graph.model.definitions()[variable];
    return graph.variables.domain(variable).isReal()
        && (prior < 0
            || (!graph.factors.isDeterministic(prior)
                && !graph.factors.template(prior).isGeneral()));
  }

  private boolean continues(int variable) {
    if (!(derived.get(variable) instanceof Derived.Expression start)) {
      return derived.get(variable) instanceof Derived.Increment;
    }
    boolean[] suits = {start.polynomial().termCount() >= LONG && start.polynomial().degree() == 1};
    start
        .polynomial()
        .forEachVariable(
            root -> {
              suits[0] &= isPlain(root);
              isUsed[root] = true;
            });
    return suits[0];
  }

  /** Of a free variable in a sum. NaN if that takes long to find. */
  private double coefficient(int variable, int sum) {
    double weight = 1;
    Derived at = derived.get(sum);
    for (int back = 0; back < REACH; back++) {
      if (!(at instanceof Derived.Increment step)) {
        return weight * ((Derived.Expression) at).polynomial().slope(variable).constant();
      }
      int i = 0;
      for (Polynomial.Summand term = step.rest().terms(); term != null; term = term.next(), i++) {
        if (term.monomial().variable() == variable) {
          return weight * (term.coefficient() + step.carried()[i]);
        }
      }
      weight *= step.scale();
      at = derived.get(step.earlier());
    }
    return Double.NaN;
  }
}
