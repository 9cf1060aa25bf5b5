package factorscope.method.meanfield.approximation;

import factorscope.graph.FactorGraph;
import factorscope.math.Hot;
import factorscope.math.collections.Buckets;
import factorscope.math.collections.DisjointSets;
import factorscope.math.collections.IntList;
import factorscope.method.meanfield.restate.Restated;
import factorscope.model.Domain;
import factorscope.model.Potential;
import factorscope.model.Settings;
import factorscope.model.Template;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The independent factors of q: a partition of the free variables, numbered in the order in which
 * they are updated. Typed groups that overlap are not independent, so together they make one.
 */
public final class Groups {
  /** Each variable's group, or -1 if it is not free. */
  public final int[] groupOf;

  public final Buckets members;

  /** For each group, the first one that it is tied to, which is itself if there is none. */
  public final int[] tiedTo;

  /** The groups that are tied to each. */
  public final Buckets ties;

  private final Map<Integer, List<int[]>> typedGroups = new HashMap<>();

  /** Those that were typed, or under EM those that it works with. */
  public final List<Settings.Group> asked;

  Groups(Restated restated) {
    FactorGraph graph = restated.graph;
    boolean[] isPoint = restated.isPoint;
    boolean hasPoints = isPoint != null;
    int count = graph.states.length;
    asked = hasPoints ? Points.groups(restated) : graph.model.settings().groups();
    DisjointSets joined = new DisjointSets(count);
    boolean[] grouped = new boolean[count];
    joinVectors(graph, joined, grouped);
    List<int[]> typed = join(graph, joined, grouped);
    joinSingular(graph, joined, grouped, isPoint);
    int[] firstTied = tie(graph, grouped);
    int[] turns = new int[count];
    for (int variable : graph.model.starts().keySet()) {
      turns[firstTied[joined.find(variable)]] = 1;
    }
    // Means come before precisions, whose M step reads them.
    for (int variable = 0; hasPoints && variable < count; variable++) {
      turns[variable] = !isPoint[variable] ? 0 : graph.variables.domain(variable).isReal() ? 1 : 2;
    }
    groupOf = new int[count];
    Arrays.fill(groupOf, -1);
    tiedTo =
        number(
            graph,
            joined,
            grouped,
            firstTied,
            turns,
            hasPoints ? 3 : graph.model.starts().isEmpty() ? 1 : 2);
    members = Buckets.of(groupOf, tiedTo.length);
    ties = Buckets.of(tiedTo, tiedTo.length);
    for (int[] scope : typed) {
      typedGroups.computeIfAbsent(groupOf[scope[0]], key -> new ArrayList<>()).add(scope);
    }
  }

  /**
   * A Gaussian vector with a singular covariance is always one group, since a factorised q would
   * give it no mass.
   */
  private static void joinSingular(
      FactorGraph graph, DisjointSets joined, boolean[] grouped, boolean[] isPoint) {
    for (Template template : graph.factors.continuousTemplates()) {
      for (Potential branch : Potential.branchesOf(template.shape())) {
        if (branch instanceof Potential.JointNormal joint && joint.singular() != null) {
          IntList free = new IntList();
          for (int member : joint.members()) {
            if (graph.isFree(member) && (isPoint == null || !isPoint[member])) {
              free.add(member);
            }
          }
          for (int i = 0; i < free.size() && free.size() > 1; i++) {
            joined.unite(free.get(0), free.get(i));
            grouped[free.get(i)] = true;
          }
        }
      }
    }
  }

  private static boolean isEntry(FactorGraph graph, int variable) {
    return graph.variables.domain(variable).isUnit()
        || graph.variables.domain(variable) == Domain.ENTRY;
  }

  /** The entries of a Dirichlet vector or a Wishart matrix are always one group. */
  @Hot
  private static void joinVectors(FactorGraph graph, DisjointSets joined, boolean[] grouped) {
    int[] states = graph.states;
    for (int variable = 0; variable < states.length; variable++) {
      if (states[variable] == 0 && graph.isFree(variable) && isEntry(graph, variable)) {
        int[] vector =
            Potential.membersOf(graph.factors.potential(graph.model.definitions()[variable]));
        joined.unite(vector[0], variable);
        grouped[variable] = vector.length > 1;
      }
    }
  }

  /**
   * Numbers the groups by their turns, in which points and those that have an {@code init} come
   * last, and returns what each is tied to.
   */
  @Hot
  private int[] number(
      FactorGraph graph,
      DisjointSets joined,
      boolean[] grouped,
      int[] firstTied,
      int[] turns,
      int passes) {
    int[] numbers = groupOf;
    int[] tied = new int[numbers.length];
    int count = 0;
    for (int pass = 0; pass < passes; pass++) {
      for (int variable = 0; variable < numbers.length; variable++) {
        if (graph.isFree(variable)
            && (!grouped[variable] || joined.find(variable) == variable)
            && turns[firstTied[variable]] == pass) {
          numbers[variable] = count;
          tied[count++] = numbers[firstTied[variable]];
        }
      }
    }
    for (int variable = 0; variable < numbers.length; variable++) {
      if (grouped[variable]) {
        numbers[variable] = numbers[joined.find(variable)];
      }
    }
    return Arrays.copyOf(tied, count);
  }

  /** Returns the free members of each typed group that has several, in rising order. */
  private List<int[]> join(FactorGraph graph, DisjointSets joined, boolean[] grouped) {
    List<int[]> typed = new ArrayList<>();
    for (Settings.Group group : asked) {
      int[] free = GroupRefusals.select(group, graph::isFree);
      // No factor holds two vectors of probabilities at once, so their best joint q is a product.
      if (free.length < 2
          || GroupRefusals.select(group, each -> graph.isFree(each) && !isEntry(graph, each)).length
              == 0) {
        continue;
      }
      Arrays.sort(free);
      boolean discrete = graph.states[free[0]] > 0;
      for (int member : free) {
        Domain domain = graph.variables.domain(member);
        if (discrete ? !domain.isDiscrete() : !domain.isReal()) {
          throw GroupRefusals.mixedKinds(graph, group, member);
        }
        if (grouped[member] && !discrete) {
          throw GroupRefusals.sharedGaussian(graph, group, member);
        }
        grouped[member] = true;
        joined.unite(free[0], member);
      }
      typed.add(free);
    }
    return typed;
  }

  /** For each variable, the first one that it is tied to. */
  private static int[] tie(FactorGraph graph, boolean[] grouped) {
    int[] firstTied = new int[grouped.length];
    for (int variable = 0; variable < firstTied.length; variable++) {
      firstTied[variable] = variable;
    }
    for (Settings.Group tie : graph.model.settings().ties()) {
      int[] free = GroupRefusals.select(tie, graph::isFree);
      Arrays.sort(free);
      for (int i = 0; free.length > 1 && i < free.length; i++) {
        Domain own = graph.variables.domain(free[i]);
        Domain first = graph.variables.domain(free[0]);
        if (grouped[free[i]]) {
          throw GroupRefusals.tiedTwice(graph, tie, free[i]);
        }
        if (!own.hasStatesOf(first) || (!own.isDiscrete() && own != first)) {
          throw GroupRefusals.tiedUnlike(graph, tie, free[0], free[i]);
        }
        grouped[free[i]] = true;
        firstTied[free[i]] = free[0];
      }
    }
    return firstTied;
  }

  public int count() {
    return members.start().length - 1;
  }

  public int first(int group) {
    return members.get(group, 0);
  }

  /** The typed groups that make this one up, without any that lies inside another. */
  List<int[]> maximalScopes(int group) {
    List<int[]> all = typedGroups.get(group);
    List<int[]> maximal = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      boolean inside = false;
      for (int j = 0; j < all.size() && !inside; j++) {
        inside = (j < i || all.get(j).length > all.get(i).length) && holds(all.get(j), all.get(i));
      }
      if (!inside) {
        maximal.add(all.get(i));
      }
    }
    return maximal;
  }

  /** The outer list is in rising order. */
  static boolean holds(int[] outer, int[] inner) {
    for (int variable : inner) {
      if (Arrays.binarySearch(outer, variable) < 0) {
        return false;
      }
    }
    return true;
  }

  /**
   * Some variables sorted by group, each part in rising order. The parts come as they first appear.
   */
  List<int[]> partsOf(int[] scope) {
    if (scope.length > 0 && isInOrderIn(scope, groupOf[scope[0]])) {
      return List.of(scope);
    }
    List<int[]> parts = new ArrayList<>();
    for (int slot = 0; slot < scope.length; slot++) {
      int first = 0;
      while (groupOf[scope[first]] != groupOf[scope[slot]]) {
        first++;
      }
      if (first == slot) {
        parts.add(partIn(scope, groupOf[scope[slot]]));
      }
    }
    return parts;
  }

  /** Those of some variables that are in a group, in rising order. It may be the array given. */
  int[] partIn(int[] scope, int group) {
    if (isInOrderIn(scope, group)) {
      return scope;
    }
    IntList found = new IntList();
    for (int variable : scope) {
      if (groupOf[variable] == group) {
        found.add(variable);
      }
    }
    int[] part = found.toArray();
    Arrays.sort(part);
    return part;
  }

  private boolean isInOrderIn(int[] scope, int group) {
    boolean isAll = true;
    for (int slot = 0; slot < scope.length; slot++) {
      isAll &= groupOf[scope[slot]] == group && (slot == 0 || scope[slot - 1] < scope[slot]);
    }
    return isAll;
  }

  /** Whether no earlier edge of its factor leads to the same group. */
  boolean isFirstOfItsGroup(FactorGraph graph, int edge) {
    for (int other = edge - 1; other >= graph.firstEdge[graph.edgeFactor[edge]]; other--) {
      if (groupOf[graph.edgeVariable[other]] == groupOf[graph.edgeVariable[edge]]) {
        return false;
      }
    }
    return true;
  }
}
