package factorscope.graph.separation;

import factorscope.math.collections.Buckets;
import factorscope.math.collections.IntList;
import factorscope.model.Factors;
import factorscope.model.Model;
import factorscope.model.Potential;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * A model as a directed graph. A factor that defines a variable gives arrows into it from the
 * others. Any other factor is one more node, an observed child of all its variables. So
 * d-separation here is graph separation where the factors are undirected: Frey (2003).
 */
public final class Arrows {
  /** The nodes below this are the variables. */
  public final int variables;

  final Buckets parents;
  final Buckets children;

  private final Model model;

  /** The factor that each later node stands for. */
  private final IntList factors = new IntList();

  public Arrows(Model model) {
    this.model = model;
    variables = model.variables().count();
    Factors all = model.factors();
    IntList from = new IntList();
    IntList to = new IntList();
    for (int factor = 0; factor < all.count(); factor++) {
      IntList defined = new IntList();
      IntList others = new IntList();
      for (int slot = 0; slot < all.arity(factor) && !model.isDropped(factor); slot++) {
        int variable = all.variable(factor, slot);
        (model.definitions()[variable] == factor ? defined : others).add(variable);
      }
      if (defined.isEmpty() && !others.isEmpty()) {
        defined.add(variables + factors.size());
        factors.add(factor);
      }
      for (int child : defined.toArray()) {
        for (int parent : parentsIn(factor, child, defined, others)) {
          from.add(parent);
          to.add(child);
        }
      }
    }
    parents = Buckets.of(to, from, size());
    children = Buckets.of(from, to, size());
  }

  /**
   * The entries of an array depend on those before them, and those of a Gaussian vector only where
   * it says so.
   */
  private int[] parentsIn(int factor, int child, IntList defined, IntList others) {
    IntList found = new IntList();
    if (child < variables
        && model.factors().potential(factor) instanceof Potential.JointNormal joint) {
      Potential.densityOf(joint, child)
          .forEachContinuous(
              variable -> {
                if (variable != child) {
                  found.addIfAbsent(variable);
                }
              });
      return found.toArray();
    }
    for (int parent : others.toArray()) {
      found.add(parent);
    }
    for (int i = 0; i < defined.size() && defined.get(i) != child; i++) {
      found.add(defined.get(i));
    }
    return found.toArray();
  }

  int size() {
    return variables + factors.size();
  }

  /** Whether a node is always given: a factor, or a variable that the model observes. */
  boolean isObserved(int node) {
    return node >= variables || model.variables().isObserved(node);
  }

  public boolean isParent(int parent, int child) {
    for (int i = 0; i < parents.size(child); i++) {
      if (parents.get(child, i) == parent) {
        return true;
      }
    }
    return false;
  }

  /**
   * A variable's parents, its children, and its children's other parents or its neighbours in
   * undirected factors.
   */
  public record Blanket(
      Set<Integer> parents,
      Set<Integer> children,
      Set<Integer> coParents,
      Set<Integer> neighbours) {
    public Set<Integer> all() {
      Set<Integer> all = new TreeSet<>(parents);
      all.addAll(children);
      all.addAll(coParents);
      all.addAll(neighbours);
      return all;
    }
  }

  public Blanket blanket(int variable) {
    Blanket blanket =
        new Blanket(new TreeSet<>(), new TreeSet<>(), new TreeSet<>(), new TreeSet<>());
    for (int parent : parents.slice(variable)) {
      blanket.parents.add(parent);
    }
    for (int child : children.slice(variable)) {
      if (child < variables) {
        blanket.children.add(child);
      }
      for (int other : parents.slice(child)) {
        (child < variables ? blanket.coParents : blanket.neighbours).add(other);
      }
    }
    blanket.neighbours.remove(variable);
    blanket.coParents.remove(variable);
    for (Set<Integer> nearer : List.of(blanket.parents, blanket.children, blanket.neighbours)) {
      blanket.coParents.removeAll(nearer);
    }
    return blanket;
  }
}
