package factorscope.method.meanfield.approximation;

import factorscope.family.Categorical;
import factorscope.graph.order.EliminationTree;
import factorscope.kernel.table.TableElimination;
import factorscope.math.collections.Assignments;
import factorscope.math.collections.IntList;
import factorscope.model.Limit;
import factorscope.model.Table;
import java.util.Arrays;
import java.util.List;

/**
 * The joint marginals of chosen sets of variables, under a distribution that has been eliminated.
 * The set's earliest variable x depends on the rest only through its neighbours s, so P(set) = Σ
 * P(x | s) P(set ∪ s without x), and the same again for that set. A set need not lie in a clique,
 * and sets that meet on their way up the tree share the work from there on.
 */
final class JointMarginals {
  /** What a set costs beyond its entries, counted in entries. */
  private static final int OVERHEAD = 16;

  /** A set, and how its sum walks its own table, the conditional and the next set's table. */
  private static final class Joint {
    int[] scope;
    int at;
    int size;
    Joint next;
    Joint sibling;
    int[] sizes;
    int[] ownStrides;
    int[] cliqueStrides;
    int[] nextStrides;
  }

  private final EliminationTree tree;
  private final int[] states;
  private final int[] positionOf;

  /** By the position of their earliest variable, as linked lists. */
  private final Joint[] joints;

  private final int[] counter = new int[32];
  private int size;
  private double cost;

  private int[] tableAt;
  private Table[] tables;
  private TableElimination elimination;

  /** Both arrays are over all the model's variables. */
  JointMarginals(EliminationTree tree, int[] states, int[] positionOf) {
    this.tree = tree;
    this.states = states;
    this.positionOf = positionOf;
    joints = new Joint[tree.size()];
  }

  /** How many numbers it writes, at the start of the parameters. */
  int size() {
    return size;
  }

  /** About how many table entries one solution visits. */
  double cost() {
    return cost;
  }

  /** Asks for a set, in rising order. False if that takes the cost past the limit. */
  boolean request(int[] scope) {
    Joint previous = null;
    int[] current = scope;
    while (current.length > 0) {
      Joint joint = find(current);
      boolean isNew = joint == null;
      if (isNew) {
        joint = new Joint();
        current = plan(joint, current);
      }
      if (previous != null) {
        previous.next = joint;
      }
      if (!isNew || current == null) {
        return current != null;
      }
      previous = joint;
    }
    return true;
  }

  /** Where a set's marginal is, with the last fastest; -1 if it is not kept. */
  int offset(int[] scope) {
    Joint joint = find(scope);
    return joint == null ? -1 : joint.at;
  }

  private Joint find(int[] scope) {
    Joint joint = joints[lead(scope)];
    while (joint != null && !Arrays.equals(joint.scope, scope)) {
      joint = joint.sibling;
    }
    return joint;
  }

  private int lead(int[] scope) {
    int lead = Integer.MAX_VALUE;
    for (int variable : scope) {
      lead = Math.min(lead, positionOf[variable]);
    }
    return lead;
  }

  /** Returns the next set, or null past the limit. */
  private int[] plan(Joint joint, int[] scope) {
    int k = lead(scope);
    int own = tree.variables()[k];
    int[] clique = new int[tree.width(k) + 1];
    IntList union = new IntList();
    for (int i = 0; i < tree.width(k); i++) {
      clique[i] = tree.variables()[tree.neighbour(k, i)];
      union.add(clique[i]);
    }
    clique[tree.width(k)] = own;
    for (int variable : scope) {
      if (variable != own) {
        union.addIfAbsent(variable);
      }
    }
    int[] next = union.toArray();
    Arrays.sort(next);
    union.add(own);
    joint.sizes = new int[union.size()];
    Arrays.setAll(joint.sizes, slot -> states[union.get(slot)]);
    cost += OVERHEAD + Assignments.count(joint.sizes);
    if (cost > Limit.GROUP.most()) {
      return null;
    }
    joint.scope = scope;
    joint.ownStrides = strides(union, scope);
    joint.cliqueStrides = strides(union, clique);
    joint.nextStrides = strides(union, next);
    joint.at = size;
    joint.size = joint.ownStrides[union.indexOf(scope[0])] * states[scope[0]];
    size += joint.size;
    joint.sibling = joints[k];
    joints[k] = joint;
    return next;
  }

  private int[] strides(IntList union, int[] scope) {
    int[] strides = new int[union.size()];
    for (int i = scope.length - 1, stride = 1; i >= 0; stride *= states[scope[i]], i--) {
      strides[union.indexOf(scope[i])] = stride;
    }
    return strides;
  }

  /** Says where the tables' logarithms are. */
  void read(List<int[]> scopes, int[] tableAt) {
    this.tableAt = tableAt;
    tables = new Table[scopes.size()];
    for (int table = 0; table < tables.length; table++) {
      int[] scope = scopes.get(table);
      int[] sizes = new int[scope.length];
      Arrays.setAll(sizes, slot -> states[scope[slot]]);
      tables[table] = new Table(sizes, new double[0]);
    }
    elimination = TableElimination.of(tree, states, tables, scopes, positionOf);
  }

  /** Returns the logarithm of the sum of the tables' product. If that is 0, no marginal holds. */
  double solve(double[] parameters) {
    for (int table = 0; table < tables.length; table++) {
      tables[table] =
          new Table(
              tables[table].sizes,
              Arrays.copyOfRange(parameters, tableAt[table], tableAt[table + 1]));
    }
    if (!elimination.eliminateAll()) {
      return Double.NEGATIVE_INFINITY;
    }
    Arrays.fill(parameters, 0, size, 0);
    for (int k = joints.length - 1; k >= 0; k--) {
      double[] conditional = elimination.conditional(k);
      for (Joint joint = joints[k]; joint != null; joint = joint.sibling) {
        sum(joint, conditional, parameters);
      }
    }
    return elimination.logZ();
  }

  private void sum(Joint joint, double[] conditional, double[] into) {
    int[] sizes = joint.sizes;
    int own = joint.at;
    int clique = 0;
    int next = joint.next == null ? -1 : joint.next.at;
    int slot = 0;
    while (slot >= 0) {
      into[own] += next < 0 ? conditional[clique] : conditional[clique] * into[next];
      for (slot = sizes.length - 1; slot >= 0; slot--) {
        boolean carries = ++counter[slot] == sizes[slot];
        int move = carries ? 1 - sizes[slot] : 1;
        own += move * joint.ownStrides[slot];
        clique += move * joint.cliqueStrides[slot];
        next += move * joint.nextStrides[slot];
        if (!carries) {
          break;
        }
        counter[slot] = 0;
      }
    }
    Categorical.normalize(into, joint.at, joint.size);
  }
}
