package factorscope.method.meanfield.approximation;

import factorscope.family.Beta;
import factorscope.family.Gamma;
import factorscope.family.MvGaussian;
import factorscope.family.Wishart;
import factorscope.graph.Derived;
import factorscope.graph.FactorGraph;
import factorscope.graph.Power;
import factorscope.graph.Sums;
import factorscope.graph.order.Elimination;
import factorscope.graph.order.EliminationTree;
import factorscope.kernel.gaussian.GaussianElimination;
import factorscope.math.Hot;
import factorscope.math.collections.IntList;
import factorscope.math.special.Special;
import factorscope.method.meanfield.restate.Restated;
import factorscope.model.Domain;
import factorscope.model.Limit;
import factorscope.run.State;
import factorscope.term.Monomial;
import factorscope.term.Polynomial;
import java.util.Arrays;
import java.util.List;

/** The parameters of q, in one array, and the expectations under it. */
public final class Approximation {
  public final Groups groups;
  public final double[] values;
  public final GroupFamily[] families;

  /** Where each group's parameters begin. Tied groups have the same ones. */
  public final int[] groupAt;

  public final int[] groupSize;

  /** Where a variable's probabilities, shape or mean are. */
  public final int[] at;

  /** Each Gaussian group's kernel. Groups of one share theirs. */
  public final GaussianElimination[] kernels;

  /** Null but for a group of several discrete variables. */
  public final TableGroup[] tableGroups;

  public final int[] positionOf;

  /** Where the probabilities 1 and 0 are, after all the parameters. */
  public final int certain;

  private boolean hasTableGroups;

  /** By template, as {@link Power#areShared} has it. */
  public final boolean[] sharesPowers;

  private final TableGroupMaker maker;

  /** What expectations read: {@code values}, or in a parallel sweep a copy from its start. */
  public double[] source;

  private final int[] groupOf;

  /**
   * Pairs of an argument and its digamma or logarithm, three pairs a variable. Made when first
   * needed.
   */
  private double[] digammas;

  /**
   * By variable. A real point is a Gaussian with its variances made 0, a positive one is its shape
   * over its rate, and a probability is its share of the concentrations. So every mean is read as
   * for any other q.
   */
  private final boolean[] isPoint;

  public final boolean hasPoints;

  public final Restated restated;

  public Approximation(Restated restated, State state) {
    this.restated = restated;
    FactorGraph graph = restated.graph;
    isPoint = restated.isPoint;
    hasPoints = isPoint != null;
    sharesPowers = Power.areShared(graph);
    groups = new Groups(restated);
    groupOf = groups.groupOf;
    families = new GroupFamily[groups.count()];
    kernels = new GaussianElimination[groups.count()];
    tableGroups = new TableGroup[groups.count()];
    groupAt = new int[groups.count()];
    groupSize = new int[groups.count()];
    at = new int[groupOf.length];
    positionOf = new int[groupOf.length];
    maker = new TableGroupMaker(graph, groups, sharesPowers, positionOf);
    certain = layOut(graph);
    values = state.allocate(certain + 2);
    values[certain] = 1;
    source = values;
  }

  /** Returns the number of parameters. */
  @Hot
  private int layOut(FactorGraph graph) {
    int[] start = groups.members.start();
    int[] members = groups.members.items();
    int[] tiedTo = groups.tiedTo;
    int[] states = graph.states;
    GaussianElimination single = new GaussianElimination(EliminationTree.dense(1));
    GroupFamily categorical = GroupFamily.CATEGORICAL;
    double most = Limit.STATE.most();
    int total = 0;
    for (int group = 0; group < tiedTo.length; group++) {
      int first = members[start[group]];
      groupAt[group] = tiedTo[group] == group ? total : groupAt[tiedTo[group]];
      if (states[first] > 0 && start[group + 1] - start[group] == 1) {
        families[group] = categorical;
        groupSize[group] = states[first];
        at[first] = groupAt[group];
      } else {
        layOutOther(graph, group, single);
      }
      total += tiedTo[group] == group ? groupSize[group] : 0;
      if (total > most) {
        Limit.STATE.check(total, null);
      }
    }
    return total;
  }

  /** Of any group but a discrete variable on its own. */
  private void layOutOther(FactorGraph graph, int group, GaussianElimination single) {
    int count = groups.members.size(group);
    Domain domain = graph.variables.domain(groups.first(group));
    if (domain.isDiscrete()) {
      families[group] = GroupFamily.TABLES;
      tableGroups[group] = maker.make(group);
      groupSize[group] = tableGroups[group].proposal.length;
      hasTableGroups = true;
    } else if (domain.isReal()) {
      families[group] = GroupFamily.GAUSSIAN;
      kernels[group] = count == 1 ? single : jointKernel(graph, group);
      groupSize[group] = kernels[group].solution.length;
    } else if (domain == Domain.ENTRY) {
      families[group] = GroupFamily.WISHART;
      groupSize[group] = 1 + count;
    } else {
      families[group] = domain.isUnit() ? GroupFamily.DIRICHLET : GroupFamily.GAMMA;
      groupSize[group] = Math.max(2, count);
    }
    for (int i = 0; i < count; i++) {
      int member = groups.members.get(group, i);
      at[member] =
          groupAt[group]
              + (kernels[group] != null
                  ? kernels[group].means + positionOf[member]
                  : tableGroups[group] == null ? i : tableGroups[group].marginalOf(member));
    }
  }

  /** The groups of one family, in order. */
  @Hot
  public int[] groupsOf(GroupFamily family) {
    GroupFamily[] all = families;
    IntList found = new IntList();
    for (int group = 0; group < all.length; group++) {
      if (all[group] == family) {
        found.add(group);
      }
    }
    return found.toArray();
  }

  private GaussianElimination jointKernel(FactorGraph graph, int group) {
    int[] members = groups.members.slice(group);
    Elimination elimination =
        new Elimination(graph, members, positionOf, Limit.GAUSSIAN_CLIQUE.most());
    for (int member : members) {
      joinFactors(graph, member, elimination);
    }
    for (Derived derived : graph.derived.values()) {
      if (derived instanceof Derived.Expression expression) {
        expression.polynomial().forEachVariable(elimination::include);
        elimination.closeClique();
      }
    }
    for (Sums function : restated.functions.values()) {
      function.sums.forEach(sum -> sum.forEachVariable(elimination::include));
      elimination.closeClique();
    }
    EliminationTree tree = elimination.tree();
    if (tree == null) {
      throw GroupRefusals.tooLarge(graph, Limit.GAUSSIAN_CLIQUE, members);
    }
    tree.recordPositions(positionOf);
    return new GaussianElimination(tree);
  }

  @Hot
  private void joinFactors(FactorGraph graph, int member, Elimination elimination) {
    int[] edges = graph.edgesOf.items();
    int[] edgeFactor = graph.edgeFactor;

    for (int i = graph.edgesOf.start()[member], end = graph.edgesOf.start()[member + 1];
        i < end;
        i++) {
      int factor = edgeFactor[edges[i]];
      if (!graph.factors.repeatsContinuous(factor) && groups.isFirstOfItsGroup(graph, edges[i])) {
        elimination.join(graph, factor);
      }
    }
  }

  public boolean isInTableGroup(int variable) {
    return hasTableGroups && tableGroups[groupOf[variable]] != null;
  }

  /** Where the joint probabilities of some variables of one group are. */
  int marginalAt(int[] part) {
    int group = groupOf[part[0]];
    return part.length == 1 ? at[part[0]] : groupAt[group] + tableGroups[group].marginalAt(part);
  }

  /**
   * For a link of a pool, the first factor in it; else -1. Where its marginal would be is the sum
   * of them all, so the first answers for the rest.
   */
  public int leaderOf(int factor) {
    return maker.leaders == null ? -1 : maker.leaders[factor];
  }

  public boolean follows(int factor) {
    return leaderOf(factor) >= 0 && leaderOf(factor) != factor;
  }

  /** Finds the marginal of each link of a pool, which takes a solution of its group. */
  public void unpool(int factor) {
    int group = groupOf[restated.graph.factors.variable(factor, 0)];
    ((ForestGroup) tableGroups[group]).unpool(source, groupAt[group]);
  }

  /** One entry of such a marginal, with the later variable fastest. */
  public double unpooled(int factor, int entry) {
    int first = restated.graph.factors.variable(factor, 0);
    return ((ForestGroup) tableGroups[groupOf[first]])
        .unpooled(first, restated.graph.factors.variable(factor, 1), entry);
  }

  /**
   * Makes each discrete group the product of the marginals that have been written for its members.
   */
  public void adoptMarginals() {
    for (int group = 0; hasTableGroups && group < tableGroups.length; group++) {
      if (tableGroups[group] != null) {
        tableGroups[group].adoptMarginals(values, groupAt[group]);
      }
    }
  }

  /** About how many table entries the discrete groups visit in a sweep. */
  public double tableWork() {
    double work = 0;
    for (TableGroup group : tableGroups) {
      work += group == null ? 0 : group.sweepCost;
    }
    return work;
  }

  public boolean isPoint(int variable) {
    return hasPoints && isPoint[variable];
  }

  public boolean isPointGroup(int group) {
    return hasPoints && isPoint[groups.first(group)];
  }

  /**
   * The standard deviation of a real variable; for a point, how far it can move before the
   * objective falls by ½.
   */
  public double spread(int variable) {
    return Math.sqrt(
        isPoint(variable)
            ? 1 / source[groupAt[groupOf[variable]] + positionOf[variable]]
            : covariance(variable, variable));
  }

  /** The power of a positive variable that q holds. */
  public int power(int variable) {
    return restated.powers.getOrDefault(variable, 1);
  }

  /** Of the matrix that holds an entry. A point is the mean of this. */
  public Wishart wishart(int entry) {
    int from = groupAt[groupOf[entry]];
    return new Wishart(
        source[from], Arrays.copyOfRange(source, from + 1, from + groupSize[groupOf[entry]]));
  }

  /**
   * The means and covariances of some sums of real variables, whose members share a clique in each
   * group.
   */
  public MvGaussian joint(List<Polynomial> sums) {
    int count = sums.size();
    MvGaussian joint = new MvGaussian(new double[count], new double[count * count]);
    for (int i = 0; i < count; i++) {
      joint.mean()[i] = sums.get(i).evaluate(this::mean);
      for (int j = 0; j <= i; j++) {
        double sum = 0;
        for (Polynomial.Summand a = sums.get(i).terms(); a != null; a = a.next()) {
          for (Polynomial.Summand b = sums.get(j).terms(); b != null; b = b.next()) {
            sum +=
                a.coefficient()
                    * b.coefficient()
                    * covariance(a.monomial().variable(), b.monomial().variable());
          }
        }
        joint.covariance()[i * count + j] = sum;
        joint.covariance()[j * count + i] = sum;
      }
    }
    return joint;
  }

  public Gamma gamma(int variable) {
    return new Gamma(source[at[variable]], source[at[variable] + 1]);
  }

  /** The mean of a Gamma variable, or 1 for the variable -1. */
  public double multiplier(int variable) {
    return variable < 0 ? 1 : source[at[variable]] / source[at[variable] + 1];
  }

  public double logMultiplier(int variable) {
    return variable < 0
        ? 0
        : isPoint(variable)
            ? Math.log(multiplier(variable))
            : digamma(variable, 0, source[at[variable]])
                - remembered(variable, 1, source[at[variable] + 1], false);
  }

  /** The marginal of a Beta variable or Dirichlet entry. */
  public Beta beta(int variable) {
    return new Beta(source[at[variable]], otherConcentrations(variable));
  }

  /** The mean of such a variable. */
  public double probability(int variable) {
    return source[at[variable]] / (source[at[variable]] + otherConcentrations(variable));
  }

  private double otherConcentrations(int variable) {
    double sum = 0;
    for (int i = groupAt[groupOf[variable]], end = i + groupSize[groupOf[variable]]; i < end; i++) {
      sum += i == at[variable] ? 0 : source[i];
    }
    return sum;
  }

  /** E[log x], or E[log(1 − x)], for such a variable. */
  public double logProbability(int variable, boolean complement) {
    double own = source[at[variable]];
    double others = otherConcentrations(variable);
    if (isPoint(variable)) {
      return Math.log((complement ? others : own) / (own + others));
    }
    return (complement ? digamma(variable, 1, others) : digamma(variable, 0, own))
        - digamma(variable, 2, own + others);
  }

  /** Many factors ask for the same few, so the last is remembered. */
  private double digamma(int variable, int slot, double x) {
    return remembered(variable, slot, x, true);
  }

  private double remembered(int variable, int slot, double x, boolean isDigamma) {
    digammas = digammas != null ? digammas : new double[6 * at.length];
    int place = 6 * variable + 2 * slot;
    if (digammas[place] != x) {
      digammas[place] = x;
      digammas[place + 1] = isDigamma ? Special.digamma(x) : Math.log(x);
    }
    return digammas[place + 1];
  }

  /** Takes the variances and covariances out of a solution for a group of real points. */
  public void collapse(int group, double[] solution, int from) {
    GaussianElimination kernel = kernels[group];
    int size = kernel.tree.size();
    Arrays.fill(solution, from + kernel.variances, from + kernel.variances + size, 0);
    Arrays.fill(
        solution,
        from + groupSize[group] - kernel.tree.neighbours().length,
        from + groupSize[group],
        0);
  }

  /**
   * Makes a Gaussian group the product of its members' marginals, after their means have been
   * moved.
   */
  public void separate(int group) {
    GaussianElimination kernel = kernels[group];
    int from = groupAt[group];
    double[] old = Arrays.copyOfRange(values, from, from + groupSize[group]);
    Arrays.fill(values, from, from + old.length, 0);
    for (int k = 0; k < kernel.tree.size(); k++) {
      kernel.writeIndependent(values, from, k, old[kernel.means + k], old[kernel.variances + k]);
    }
  }

  public double mean(int variable) {
    return source[at[variable]];
  }

  public double covariance(int a, int b) {
    return groupOf[a] != groupOf[b] ? 0 : source[covarianceAt(a, b)];
  }

  /** For two variables of one clique of a Gaussian group. */
  int covarianceAt(int a, int b) {
    return groupAt[groupOf[a]] + kernels[groupOf[a]].covarianceAt(positionOf[a], positionOf[b]);
  }

  /** The member of a group that a monomial holds, or -1. */
  public int memberIn(Monomial monomial, int group) {
    for (Monomial part = monomial; part != null; part = part.rest()) {
      if (groupOf[part.variable()] == group) {
        return part.variable();
      }
    }
    return -1;
  }

  /**
   * For a monomial with no two variables of one group. Any variable of {@code without} is left out.
   */
  public double mean(Monomial monomial, int without) {
    double product = 1;
    for (Monomial part = monomial; part != null; part = part.rest()) {
      product *= groupOf[part.variable()] == without ? 1 : mean(part.variable());
    }
    return product;
  }
}
