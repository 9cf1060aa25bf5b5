package factorscope.method.propagation;

import factorscope.graph.FactorGraph;
import factorscope.graph.Sums;
import factorscope.math.collections.IntList;
import factorscope.method.propagation.rule.SumFunction;
import factorscope.model.Potential;
import factorscope.model.Settings;
import factorscope.model.Template;
import factorscope.term.Polynomial;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Chooses which Gaussian vectors are one node. On a tree their entries can stay apart, since scalar
 * messages then give the same beliefs in steps that are easier to follow.
 */
final class Vectors {
  /** Those that every other factor sees through one sum, so that each site has rank one. */
  final List<Settings.Group> joint = new ArrayList<>();

  /** The free entries of the others, whose messages are matrices, by the first. */
  final Map<Integer, int[]> dense = new HashMap<>();

  private final FactorGraph graph;

  /**
   * For each variable, one more than the factor that made it part of a vector or -1 in a typed
   * group.
   */
  private final int[] owner;

  /** The typed groups come first, and keep their members. */
  Vectors(FactorGraph graph, List<Settings.Group> typed) {
    this.graph = graph;
    joint.addAll(typed);
    boolean isWanted = !graph.hasOnlyTables && needsVectors(graph);
    owner = new int[isWanted ? graph.states.length : 0];
    for (int i = 0; isWanted && i < typed.size(); i++) {
      for (int member : typed.get(i).members()) {
        owner[member] = -1;
      }
    }
    for (int factor = 0; isWanted && factor < graph.factors.count(); factor++) {
      if (Potential.branchesOf(graph.factors.shape(factor)).get(0)
          instanceof Potential.JointNormal) {
        adopt(factor, graph.factors.members(factor));
      }
    }
  }

  /** Whether real variables lie on a loop, or scalar messages would be slow or lose digits. */
  private static boolean needsVectors(FactorGraph graph) {
    boolean hasVector = false;

    for (Template template : graph.factors.continuousTemplates()) {
      hasVector |= Potential.branchesOf(template.shape()).get(0) instanceof Potential.JointNormal;
    }
    return hasVector
        && (graph.hasSingularVector()
            || Propagation.quadratures(graph) > 0
            || graph.hasLoop(variable -> graph.states[variable] == 0));
  }

  private void adopt(int factor, int[] entries) {
    IntList free = new IntList();
    for (int entry : entries) {
      if (owner[entry] != 0) {
        return;
      }
      if (graph.isFree(entry)) {
        free.add(entry);
      }
    }
    if (free.size() < 2) {
      return;
    }
    int[] members = free.toArray();
    Arrays.sort(members);
    for (int member : members) {
      owner[member] = factor + 1;
    }
    boolean hasRankOneSites =
        graph.factors.shape(factor) instanceof Potential.JointNormal && isInside(factor, factor);
    boolean isConstrained = false;
    Set<Integer> seen = new HashSet<>(List.of(factor));
    for (int member : members) {
      for (int edge : graph.edgesOf.slice(member)) {
        int user = graph.edgeFactor[edge];
        boolean isConstraint =
            graph.factors.shape(user).form() == Potential.Form.EQUATION && isInside(user, factor);
        isConstrained |= isConstraint;
        hasRankOneSites =
            hasRankOneSites && (!seen.add(user) || isConstraint || seesOneSum(user, factor));
      }
    }
    if (hasRankOneSites) {
      joint.add(new Settings.Group(members, graph.factors.span(factor)));
    } else if (!isConstrained) {
      // A constraint's message would have an infinite precision.
      dense.put(members[0], members);
    }
  }

  private boolean isInside(int factor, int vector) {
    boolean isInside = true;
    for (int slot = 0; slot < graph.arity(factor); slot++) {
      isInside &= owner[graph.factors.variable(factor, slot)] == vector + 1;
    }
    return isInside;
  }

  private boolean seesOneSum(int factor, int vector) {
    List<Polynomial> parts = new ArrayList<>();
    for (Potential branch : Potential.branchesOf(graph.factors.potential(factor))) {
      Potential.General general = SumFunction.generalOf(branch);
      if (general != null) {
        parts.addAll(Sums.of(general).sums);
      } else if (branch.form() == Potential.Form.JOINT_NORMAL
          || branch.form() == Potential.Form.QUADRATIC) {
        return false;
      } else if (branch.form() != Potential.Form.CHANCE
          && branch.form() != Potential.Form.POISSON) {
        parts.add(Potential.sumOf(branch));
      }
    }
    parts.replaceAll(
        part ->
            part.substitute(variable -> owner[variable] == vector + 1 ? null : Polynomial.of(0)));
    parts.removeIf(Polynomial::isConstant);
    boolean isOne = true;
    for (Polynomial part : parts) {
      isOne &= part.isParallelTo(parts.get(0));
    }
    return isOne;
  }
}
