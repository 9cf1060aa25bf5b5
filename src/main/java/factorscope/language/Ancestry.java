package factorscope.language;

import factorscope.math.collections.IntList;
import factorscope.model.Factors;
import factorscope.model.ModelError;
import factorscope.model.Potential;
import factorscope.model.Variables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Orders variables after their parents, and refuses a model in which that cannot be done. */
final class Ancestry {
  private static final byte OPEN = 1;
  private static final byte PLACED = 2;

  private Ancestry() {}

  /** For each variable, the first factor that has it on the left, or -1. */
  static int[] definitions(Variables variables, Factors factors) {
    int[] definitions = new int[variables.count()];
    Arrays.fill(definitions, -1);
    for (int factor = factors.count() - 1; factor >= 0; factor--) {
      if (factors.child(factor) >= 0) {
        definitions[factors.child(factor)] = factor;
      } else if (Potential.membersOf(factors.shape(factor)) != null) {
        for (int member : factors.members(factor)) {
          definitions[member] = factor;
        }
      }
    }
    return definitions;
  }

  /** A depth-first walk with its own stack, since a chain may be a million long. */
  static int[] order(Variables variables, Factors factors, int[] definitions) {
    if (isDeclaredInOrder(variables, factors, definitions)) {
      int[] declared = new int[definitions.length];
      Arrays.setAll(declared, variable -> variable);
      return declared;
    }
    IntList order = new IntList();
    IntList path = new IntList();
    byte[] marks = new byte[definitions.length];
    int[] nextSlot = new int[definitions.length];
    for (int root = 0; root < definitions.length; root++) {
      if (marks[root] != PLACED) {
        path.add(root);
      }
      while (!path.isEmpty()) {
        int variable = path.get(path.size() - 1);
        int factor = definitions[variable];
        marks[variable] = OPEN;
        if (factor < 0 || nextSlot[variable] == factors.arity(factor)) {
          marks[variable] = PLACED;
          order.add(path.removeLast());
          continue;
        }
        int parent = factors.variable(factor, nextSlot[variable]++);
        // The members of one array depend only on those before them.
        if (definitions[parent] == factor && comesAfter(variables, parent, variable)) {
          continue;
        }
        if (marks[parent] == 0) {
          path.add(parent);
        } else if (marks[parent] == OPEN && parent != variable) {
          List<String> cycle = new ArrayList<>();
          for (int i = path.indexOf(parent); i < path.size(); i++) {
            cycle.add(variables.name(path.get(i)));
          }
          throw new ModelError(
              factors.span(factor),
              ModelError.list(cycle, "and")
                  + " depend on each other in a circle. For an undirected link, use `factor`.");
        }
      }
    }
    return order.toArray();
  }

  private static boolean isDeclaredInOrder(
      Variables variables, Factors factors, int[] definitions) {
    for (int variable = 0; variable < definitions.length; variable++) {
      int factor = definitions[variable];
      for (int slot = factor < 0 ? 0 : factors.arity(factor); slot > 0; slot--) {
        int other = factors.variable(factor, slot - 1);
        if (other > variable
            && !(definitions[other] == factor && comesAfter(variables, other, variable))) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean comesAfter(Variables variables, int member, int other) {
    for (int d = 0; d < variables.rank(member); d++) {
      if (variables.index(member, d) != variables.index(other, d)) {
        return variables.index(member, d) > variables.index(other, d);
      }
    }
    return false;
  }
}
