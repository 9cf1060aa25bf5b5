package factorscope.method.meanfield.rules;

import factorscope.family.Gaussian;
import factorscope.graph.FactorGraph;
import factorscope.graph.Squares;
import factorscope.kernel.gaussian.GaussianElimination;
import factorscope.math.Hot;
import factorscope.math.collections.Buckets;
import factorscope.math.collections.IntList;
import factorscope.math.sampling.Seeded;
import factorscope.math.special.LogProduct;
import factorscope.method.meanfield.approximation.Approximation;
import factorscope.method.meanfield.approximation.GroupFamily;
import factorscope.method.meanfield.approximation.ResidualMoments;
import factorscope.method.meanfield.approximation.Residuals;
import factorscope.method.meanfield.report.GradientUpdate.Site;
import factorscope.method.meanfield.report.UpdateReport.Kind;
import factorscope.method.meanfield.rules.SortedFactors.QuadraticTerm;
import factorscope.run.Probe;
import factorscope.term.Monomial;
import factorscope.term.Polynomial;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Updates a Gaussian group x of any size. A residual aᵀx − b is linear in the group, though a and b
 * may hold other unknowns. Over the densities, each of which applies with probability r (as in Winn
 * and Bishop 2005, Variational message passing):
 *
 * <pre>Λ = Σ r·E[τ]·E[aaᵀ],   Λm = Σ r·E[τ]·E[ab]</pre>
 *
 * <p>An expected square is the square of the expectation, which is a row, plus a quadratic form in
 * the covariances of a and b. Elimination then solves the group exactly.
 */
final class GaussianRule extends GroupRule {
  private final FactorGraph graph;
  private final Squares[] squares;
  private final List<QuadraticTerm> terms;
  private final Residuals residuals;
  private final Mixtures mixtures;
  private final int[] members;

  /** Each group's squares, in the order of their first position in it, and its quadratic terms. */
  private final Buckets squaresOf;

  private final Buckets termsOf;

  /** Of the squares, laid out like {@code squaresOf}. */
  private final int[] plans;

  /** By block. Null for one that is narrow, and in all if they all are. */
  private PartialSums[] partialSums;

  GaussianRule(
      FactorGraph graph,
      Approximation q,
      SortedFactors sorted,
      Residuals residuals,
      Mixtures mixtures) {
    super(q, Kind.GAUSSIAN);
    this.graph = graph;
    this.residuals = residuals;
    this.mixtures = mixtures;
    squares = sorted.squares;
    terms = sorted.quadratics;
    members = q.groupsOf(GroupFamily.GAUSSIAN);
    squaresOf = sortSquares();
    plans = new int[squaresOf.items().length];
    for (Squares block : squares) {
      PartialSums own = graph.model.settings().ties().isEmpty() ? PartialSums.of(block, q) : null;
      if (own != null) {
        partialSums = partialSums != null ? partialSums : new PartialSums[squares.length];
        partialSums[block.number] = own;
      }
    }
    IntList groups = new IntList();
    IntList places = new IntList();
    for (int i = 0; i < terms.size(); i++) {
      for (Monomial part = terms.get(i).monomial(); part != null; part = part.rest()) {
        int group = q.groups.groupOf[part.variable()];
        if (q.memberIn(part.rest(), group) < 0) {
          groups.add(group);
          places.add(i);
        }
      }
    }
    termsOf = Buckets.of(groups, places, q.groups.count());
  }

  private Buckets sortSquares() {
    IntList leads = new IntList();
    IntList groups = new IntList();
    IntList indices = new IntList();
    int[] latest = new int[q.groups.count()];
    Arrays.fill(latest, -1);
    for (int index = 0; index < squares.length; index++) {
      int firstPair = leads.size();
      for (Monomial term : squares[index].terms) {
        for (Monomial part = term; part != null; part = part.rest()) {
          int group = q.groups.groupOf[part.variable()];
          if (latest[group] < firstPair) {
            latest[group] = leads.size();
            leads.add(Integer.MAX_VALUE);
            groups.add(group);
            indices.add(index);
          }
          leads.set(
              latest[group], Math.min(leads.get(latest[group]), q.positionOf[part.variable()]));
        }
      }
    }
    IntList sortedGroups = new IntList();
    IntList sortedIndices = new IntList();
    for (int pair : Buckets.of(leads.toArray(), graph.states.length).items()) {
      sortedGroups.add(groups.get(pair));
      sortedIndices.add(indices.get(pair));
    }
    return Buckets.of(sortedGroups, sortedIndices, q.groups.count());
  }

  @Override
  double[] propose(int group, double damping, Probe probe) {
    return propose(group, null, damping, probe);
  }

  /** With Gaussians that stand in for the non-conjugate factors, or null if there are none. */
  @Hot
  double[] propose(int group, List<Site> sites, double damping, Probe probe) {
    GaussianElimination kernel = q.kernels[group];
    GaussianWatcher watcher =
        probe == null ? null : new GaussianWatcher(graph, q, group, damping, probe);
    kernel.clear(watcher);
    if (sites != null || damping > 0) {
      kernel.holdRows();
    }
    Squares[] blocks = squares;
    int[] own = squaresOf.items();
    for (int i = squaresOf.start()[group], end = squaresOf.start()[group + 1]; i < end; i++) {
      Squares block = blocks[own[i]];
      if (partialSums != null
          && partialSums[own[i]] != null
          && kernel.tree.size() == 1
          && sites == null) {
        double weight = (1 - damping) * begin(block, watcher);
        partialSums[own[i]].addRows(q.groups.first(group), weight, kernel, mixtures.stretch());
        continue;
      }
      ResidualMoments moments = residuals.expectWithout(group, block, plans, i);
      if (block.choices == null) {
        addSquares(block, moments, 1 - damping, kernel, watcher);
      } else {
        addBranches(block, moments, 1 - damping, kernel, watcher);
      }
    }
    for (int i = 0; i < termsOf.size(group); i++) {
      addTerm(terms.get(termsOf.get(group, i)), group, 1 - damping, watcher);
    }
    for (int i = 0; sites != null && i < sites.size(); i++) {
      addSite(sites.get(i), group, 1 - damping, watcher);
    }
    if (damping > 0) {
      if (watcher != null) {
        watcher.beginOld();
      }
      kernel.addPower(q.values, q.groupAt[group], damping);
    }
    if (kernel.solve() >= 0) {
      return null;
    }
    if (watcher != null) {
      watcher.finish();
    }
    if (q.isPointGroup(group)) {
      q.collapse(group, kernel.solution, 0);
    }
    return kernel.solution;
  }

  @Override
  void adopted(int group) {
    for (int i = 0; partialSums != null && i < squaresOf.size(group); i++) {
      PartialSums sums = partialSums[squaresOf.get(group, i)];
      if (sums != null && q.groups.members.size(group) == 1) {
        sums.follow(q.groups.first(group), mixtures.stretch());
      } else if (sums != null) {
        sums.forget();
      }
    }
  }

  /** Returns the expected precision of a block outside mixtures. */
  private double begin(Squares block, GaussianWatcher watcher) {
    double precision = block.scale * q.multiplier(block.multiplier);
    if (watcher != null) {
      watcher.beginNormals(block.firstFactor, block.count, -1, 1, precision);
    }
    return precision;
  }

  private void addSquares(
      Squares block,
      ResidualMoments moments,
      double share,
      GaussianElimination kernel,
      GaussianWatcher watcher) {
    double weight = share * begin(block, watcher);
    addRows(block.rows, block.width, 0, block.rows.length, moments, weight, kernel);
    for (int pair = 0; pair < moments.pairs; pair++) {
      addPair(moments, pair, weight, moments.covariances[pair], kernel);
    }
  }

  private void addBranches(
      Squares block,
      ResidualMoments moments,
      double share,
      GaussianElimination kernel,
      GaussianWatcher watcher) {
    Squares.Choices choices = block.choices;
    double multiple = q.multiplier(block.multiplier);
    Component component = mixtures.componentOf(block.firstChoice);
    if (component.isPooled()) {
      // The rows' weighted mean does the work of them all, and the watcher sees each.
      double count = component.addUp().count;
      double[] mean = Arrays.copyOf(block.rows, block.width);
      mean[block.width - 1] = count > 0 ? component.constants / count : 0;
      kernel.direct(true, false);
      addBranch(
          block,
          mean,
          0,
          moments,
          share * (count * choices.scales()[block.firstChoice] * multiple),
          kernel);
      kernel.direct(false, true);
    }
    for (int row = 0, choice = block.firstChoice;
        row < block.rows.length && (watcher != null || !component.isPooled());
        row += block.width, choice++) {
      double applies = mixtures.shares.of(choices.factors()[choice], choices.branches()[choice]);
      double precision = choices.scales()[choice] * multiple;
      if (watcher != null) {
        watcher.beginNormals(
            choices.factors()[choice], 1, choices.branches()[choice], applies, precision);
      }
      addBranch(block, block.rows, row, moments, share * (applies * precision), kernel);
    }
    kernel.direct(true, true);
  }

  /** The row has the coefficients of the block's row at the same place. */
  private static void addBranch(
      Squares block,
      double[] rows,
      int row,
      ResidualMoments moments,
      double weight,
      GaussianElimination kernel) {
    addRows(rows, block.width, row, row + block.width, moments, weight, kernel);
    for (int pair = 0; pair < moments.pairs; pair++) {
      addPair(moments, pair, weight, moments.ofPair(pair, block, row), kernel);
    }
  }

  @Hot
  private static void addRows(
      double[] rows,
      int width,
      int from,
      int to,
      ResidualMoments moments,
      double weight,
      GaussianElimination kernel) {
    int last = width - 1;
    double[] others = moments.means;
    int[] positions = moments.positions;
    for (int row = from; row < to; row += last + 1) {
      double rest = 0;
      for (int t = 0; t < last; t++) {
        if (positions[t] < 0) {
          rest += rows[row + t] * others[t];
        } else {
          kernel.put(positions[t], rows[row + t] * others[t]);
        }
      }
      kernel.addRow(rest + rows[row + last], weight);
    }
  }

  /** Multiplies in one pair's term of exp(−weight·Var[residual]/2). */
  private static void addPair(
      ResidualMoments moments,
      int pair,
      double weight,
      double covariance,
      GaussianElimination kernel) {
    kernel.addTerm(
        moments.positions[moments.pairTerms[2 * pair]],
        moments.positions[moments.pairTerms[2 * pair + 1]],
        -0.5 * weight * covariance);
  }

  private void addTerm(QuadraticTerm term, int group, double share, GaussianWatcher watcher) {
    Monomial monomial = term.monomial();
    int a = q.memberIn(monomial, group);
    int b = a == monomial.variable() ? q.memberIn(monomial.rest(), group) : -1;
    if (watcher != null) {
      watcher.beginQuadratic(term.factor());
    }
    q.kernels[group].addTerm(
        q.positionOf[a],
        b < 0 ? -1 : q.positionOf[b],
        share * term.coefficient() * q.mean(monomial, group));
  }

  /** Multiplies in exp(gᵀδ − ½ δᵀλδ), where δ is the members' part of the sums less its mean. */
  private void addSite(Site site, int group, double share, GaussianWatcher watcher) {
    GaussianElimination kernel = q.kernels[group];
    if (watcher != null) {
      watcher.beginQuadratic(site.factor());
    }
    List<Polynomial> own = new ArrayList<>(site.sums());
    own.replaceAll(
        sum ->
            sum.substitute(
                variable -> q.groups.groupOf[variable] == group ? null : Polynomial.of(0)));
    for (int i = 0; i < own.size(); i++) {
      double slope = share * site.slopes()[i];
      for (int j = 0; j < own.size() && !own.get(i).isConstant(); j++) {
        double precision = share * site.precision()[i * own.size() + j];
        double mean = own.get(j).evaluate(q::mean);
        // A row keeps more digits, but cannot have a negative weight or join two sums.
        if (i == j && precision > 0) {
          for (Polynomial.Summand a = own.get(i).terms(); a != null; a = a.next()) {
            kernel.put(q.positionOf[a.monomial().variable()], a.coefficient());
          }
          kernel.addRow(-mean, precision);
        } else {
          slope += precision * mean;
          addProduct(own.get(i), own.get(j), -precision / 2, kernel);
        }
      }
      for (Polynomial.Summand a = own.get(i).terms(); a != null; a = a.next()) {
        kernel.addTerm(q.positionOf[a.monomial().variable()], -1, slope * a.coefficient());
      }
    }
  }

  private void addProduct(
      Polynomial first, Polynomial second, double weight, GaussianElimination kernel) {
    for (Polynomial.Summand a = first.terms(); a != null; a = a.next()) {
      for (Polynomial.Summand b = second.terms(); b != null; b = b.next()) {
        kernel.addTerm(
            q.positionOf[a.monomial().variable()],
            q.positionOf[b.monomial().variable()],
            weight * a.coefficient() * b.coefficient());
      }
    }
  }

  /** The group's entropy and its conjugate factors' expected logarithms, up to a constant. */
  double objectiveOf(int group) {
    double sum = 0;
    for (int index : squaresOf.slice(group)) {
      Squares block = squares[index];
      if (block.choices == null) {
        sum += residuals.expectedLog(block);
        continue;
      }
      ResidualMoments moments = residuals.expect(block);
      for (int row = 0, choice = block.firstChoice;
          row < block.rows.length;
          row += block.width, choice++) {
        double mean = moments.mean(block, row);
        sum +=
            mixtures.shares.of(block.choices.factors()[choice], block.choices.branches()[choice])
                * block.logDensityOf(
                    choice,
                    q.multiplier(block.multiplier),
                    0,
                    mean * mean + moments.variance(block, row));
      }
    }
    for (int index : termsOf.slice(group)) {
      sum += expected(terms.get(index));
    }
    for (int k = 0; k < q.groups.members.size(group); k++) {
      sum += Gaussian.entropy(q.source[q.groupAt[group] + k]);
    }
    return sum;
  }

  private double expected(QuadraticTerm term) {
    Monomial monomial = term.monomial();
    double covariance =
        monomial.rest() == null ? 0 : q.covariance(monomial.variable(), monomial.rest().variable());
    return term.coefficient() * (q.mean(monomial, -1) + covariance);
  }

  @Override
  double distance(int group, double[] proposal) {
    GaussianElimination kernel = q.kernels[group];
    int at = q.groupAt[group];
    double most = 0;
    boolean isPoint = q.isPointGroup(group);
    for (int k = 0; k < kernel.tree.size(); k++) {
      double scale = isPoint ? 1 / proposal[k] : 0;
      most =
          Math.max(
              most,
              Gaussian.distance(
                  proposal[kernel.means + k],
                  proposal[kernel.variances + k] + scale,
                  q.values[at + kernel.means + k],
                  q.values[at + kernel.variances + k] + scale));
    }
    return most;
  }

  /**
   * The expected logarithm of the Gaussian factors outside mixtures, plus the Gaussian groups'
   * entropy.
   */
  double objective() {
    double sum = 0;
    for (Squares block : squares) {
      sum += block.choices == null ? residuals.expectedLog(block) : 0;
    }
    for (QuadraticTerm term : terms) {
      sum += expected(term);
    }
    LogProduct precisions = new LogProduct();
    double standard = Gaussian.entropy(1);
    for (int group : members) {
      int size = q.isPointGroup(group) ? 0 : q.kernels[group].tree.size();
      for (int k = 0; k < size; k++) {
        precisions.multiply(q.source[q.groupAt[group] + k]);
      }
      sum += size * standard;
    }
    return sum - 0.5 * precisions.log();
  }

  @Override
  void nudge(int group, double size, Seeded random) {
    for (int i = 0; i < q.groups.members.size(group); i++) {
      int member = q.groups.members.get(group, i);
      q.values[q.at[member]] += size * random.signed() * q.spread(member);
    }
  }
}
