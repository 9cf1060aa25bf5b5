package factorscope.graph;

import factorscope.math.collections.IntList;
import factorscope.model.Factors;
import factorscope.model.Model;
import factorscope.model.Variables;
import java.util.HashMap;
import java.util.Map;

/**
 * Folds repetition: one node for all that a statement makes. Folds are numbered by their first
 * member.
 */
public final class Folding {
  private final Model model;
  private final int[] variableFolds;
  private final int[] factorFolds;

  public Folding(Model model) {
    this.model = model;
    Variables variables = model.variables();
    variableFolds = new int[variables.count()];
    Map<Integer, Map<String, Integer>> firstVariables = new HashMap<>();
    for (int variable = 0; variable < variableFolds.length; variable++) {
      int first = variable;
      boolean likeLast =
          variable > 0
              && variables.origin(variable).id() == variables.origin(variable - 1).id()
              && variables.base(variable).equals(variables.base(variable - 1));
      variableFolds[variable] =
          likeLast
              ? variableFolds[variable - 1]
              : firstVariables
                  .computeIfAbsent(variables.origin(variable).id(), id -> new HashMap<>())
                  .computeIfAbsent(variables.base(variable), base -> first);
    }
    factorFolds = new int[model.factors().count()];
    IntList firstFactors = new IntList();
    for (int factor = 0; factor < factorFolds.length; factor++) {
      int origin = model.factors().origin(factor).id();
      while (firstFactors.size() <= origin) {
        firstFactors.add(-1);
      }
      if (firstFactors.get(origin) < 0) {
        firstFactors.set(origin, factor);
      }
      factorFolds[factor] = firstFactors.get(origin);
    }
  }

  public int ofVariable(int variable) {
    return variableFolds[variable];
  }

  public int ofFactor(int factor) {
    return factorFolds[factor];
  }

  /**
   * The fold at the variable's end of an edge. The earlier of two links in a chain gets a node of
   * its own, numbered {@code ~fold}, so that a folded chain still reads as one.
   */
  public int ofEnd(int factor, int variable) {
    Variables variables = model.variables();
    Factors factors = model.factors();
    int[] members = factors.members(factor);
    int child = members != null ? members[0] : factors.child(factor);
    int later =
        child >= 0
            ? child
            : factors.arity(factor) == 2
                ? factors.variable(factor, 0) + factors.variable(factor, 1) - variable
                : variable;
    boolean precedes =
        variables.rank(variable) >= 1
            && variables.rank(later) == variables.rank(variable)
            && (variables.rank(variable) == 1 || members != null)
            && variables.index(later, 0) == variables.index(variable, 0) + 1
            && variableFolds[later] == variableFolds[variable]
            && factors.origin(factor).plate() != null;
    return precedes ? ~variableFolds[variable] : variableFolds[variable];
  }
}
