package factorscope.method.meanfield.rules;

import factorscope.graph.FactorGraph;
import factorscope.graph.Squares;
import factorscope.math.Hot;
import factorscope.math.collections.Assignments;
import factorscope.math.collections.Buckets;
import factorscope.method.meanfield.approximation.Approximation;
import factorscope.method.meanfield.approximation.IndependentParts;
import factorscope.method.meanfield.approximation.Residuals;
import factorscope.method.meanfield.report.ExpectedLog;
import factorscope.method.meanfield.restate.Averaged;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The branches of all the mixtures, numbered end to end, and their expected logarithms. A branch is
 * one row of {@link Powers}, or some rows of {@link Squares}. A mixture that follows an example has
 * its numbers.
 */
final class Mixtures {
  /** One row of the powers in one factor, which is the row's own or follows it. */
  record Use(int row, int factor, double share) {}

  final Powers powers;
  final Sites sites;
  final Shares shares;
  private final MatrixSquares matrices;
  private final List<Averaged> averaged;

  /** The number of each factor's first branch, and how many it has. */
  private final int[] firstBranch;

  private final int[] branches;

  /** Each branch's rows of the powers. */
  private final Buckets powersOf;

  /** Each branch's non-conjugate densities, or null where there are none at all. */
  private final Buckets sitesOf;

  /** Each branch's entries in {@link Squares.Choices}, and the component of each of those. */
  private final Buckets choicesOf;

  private final Component[] components;
  private final List<Component> distinct = new ArrayList<>();

  /** By factor, whether its branches' logarithms are kept for others that have the same. */
  private final boolean[] isShared;

  /** Those, and at a first branch the stretch in which they were found. */
  private final double[] kept;

  private final int[] keptIn;
  private int stretch = 1;

  /** The parts are by factor, and null for a mixture that one variable chooses. */
  Mixtures(
      FactorGraph graph,
      Approximation q,
      SortedFactors sorted,
      Residuals residuals,
      IndependentParts[] parts) {
    powers = new Powers(sorted.powers, q);
    sites = new Sites(q);
    shares = new Shares(graph, q, sorted, parts);
    matrices = sorted.matrices;
    firstBranch = new int[sorted.choosers.length];
    branches = new int[firstBranch.length];
    isShared = new boolean[firstBranch.length];
    int count = 0;
    int sharedEnd = 0;
    for (int factor = 0; factor < firstBranch.length; factor++) {
      if (sorted.choosers[factor] != null) {
        int example = sorted.examples[factor];
        branches[factor] = (int) Assignments.count(sorted.choosers[factor]);
        firstBranch[factor] = example == factor ? count : firstBranch[example];
        count += example == factor ? branches[factor] : 0;
        isShared[factor] = shares.followers.size(example) > 1;
        sharedEnd = isShared[factor] && example == factor ? count : sharedEnd;
      }
    }
    kept = new double[sharedEnd];
    keptIn = new int[sharedEnd];
    int[] branchOf = new int[powers.factors.length];
    Arrays.setAll(branchOf, row -> number(powers.factors[row], powers.branches[row]));
    powersOf = Buckets.of(branchOf, count);
    averaged = q.restated.averaged;
    int[] branchOfSite = new int[averaged.size()];
    Arrays.setAll(branchOfSite, i -> number(averaged.get(i).factor(), averaged.get(i).branch()));
    sitesOf = averaged.isEmpty() ? null : Buckets.of(branchOfSite, count);
    int choices = 0;
    for (Squares block : sorted.squares) {
      choices += block.choices == null ? 0 : block.count;
    }
    components = new Component[choices];
    int[] branchOfChoice = new int[choices];
    for (Squares block : sorted.squares) {
      if (block.choices != null) {
        addComponent(block, branchOfChoice, q, residuals);
      }
    }
    choicesOf = Buckets.of(branchOfChoice, count);
  }

  private void addComponent(
      Squares block, int[] branchOfChoice, Approximation q, Residuals residuals) {
    int[] places = new int[block.count];
    boolean hasPlaces = !matrices.rewrites(block);
    for (int row = 0, choice = block.firstChoice; row < places.length; row++, choice++) {
      int factor = block.choices.factors()[choice];
      int branch = block.choices.branches()[choice];
      branchOfChoice[choice] = number(factor, branch);
      places[row] = shares.placeOf(factor, branch);
      hasPlaces &= places[row] >= 0;
    }
    Component component = new Component(block, hasPlaces ? places : null, q, residuals);
    distinct.add(component);
    Arrays.fill(components, block.firstChoice, block.firstChoice + block.count, component);
  }

  /** It is -1 for the branch -1, outside a mixture. */
  private int number(int factor, int branch) {
    return branch < 0 ? -1 : firstBranch[factor] + branch;
  }

  /** Forgets the shared expectations, since q may have changed. */
  void beginStretch() {
    stretch++;
    matrices.refresh();
  }

  /** A number that changes with each stretch. */
  int stretch() {
    return stretch;
  }

  int branches(int factor) {
    return branches[factor];
  }

  Component componentOf(int choice) {
    return components[choice];
  }

  /** How often a row of the powers is expected to apply, in all the factors that have it. */
  double uses(int row) {
    return shares.total(powers.factors[row], powers.branches[row], stretch);
  }

  /** Those of a variable's rows one by one, in the order of their factors. */
  List<Use> usesOf(int variable) {
    List<Use> uses = new ArrayList<>();
    for (int row : powers.ofVariable.slice(variable)) {
      for (int factor : shares.followers.slice(powers.factors[row])) {
        uses.add(new Use(row, factor, shares.own(factor, powers.branches[row], stretch)));
      }
    }
    uses.sort((a, b) -> a.factor - b.factor);
    return uses;
  }

  /** Adds the expected logarithm of each of a factor's branches. */
  @Hot
  void add(int factor, double[] into, int at) {
    int first = firstBranch[factor];
    if (!isShared[factor]) {
      add(first, branches[factor], into, at);
      return;
    }
    keep(factor);
    for (int i = 0, count = branches[factor]; i < count; i++) {
      into[at + i] += kept[first + i];
    }
  }

  /** The same for shared mixtures, each of which is followed by its place. */
  @Hot
  void addShared(int[] pairs, int length, double[] into) {
    double[] logs = kept;
    int[] firsts = firstBranch;
    int[] counts = branches;
    int[] found = keptIn;
    for (int pair = 0; pair < length; pair += 2) {
      int factor = pairs[pair];
      int first = firsts[factor];
      if (found[first] != stretch) {
        keep(factor);
      }
      for (int i = 0, at = pairs[pair + 1], count = counts[factor]; i < count; i++) {
        into[at + i] += logs[first + i];
      }
    }
  }

  private void keep(int factor) {
    int first = firstBranch[factor];
    if (keptIn[first] != stretch) {
      keptIn[first] = stretch;
      Arrays.fill(kept, first, first + branches[factor], 0);
      add(first, branches[factor], kept, first);
    }
  }

  boolean isShared(int factor) {
    return isShared[factor];
  }

  /** Whether each branch is one row of a pooled component, and nothing else. */
  boolean hasOnlyPooledRows(int factor) {
    boolean all = sitesOf == null;
    for (int branch = 0; all && branch < branches[factor]; branch++) {
      int number = firstBranch[factor] + branch;
      all =
          powersOf.size(number) == 0
              && choicesOf.size(number) == 1
              && components[choiceOf(factor, branch)].isPooled();
    }
    return all;
  }

  /** A branch's first entry in {@link Squares.Choices}. */
  int choiceOf(int factor, int branch) {
    return choicesOf.get(firstBranch[factor] + branch, 0);
  }

  @Hot
  private void add(int first, int count, double[] into, int at) {
    int[] start = choicesOf.start();
    int[] choices = choicesOf.items();
    int[] firstRow = powersOf.start();
    int[] rows = powersOf.items();
    for (int branch = first; branch < first + count; branch++) {
      double sum = 0;
      for (int i = firstRow[branch]; i < firstRow[branch + 1]; i++) {
        sum += powers.expectedLog(rows[i], stretch);
      }
      for (int i = start[branch]; i < start[branch + 1]; i++) {
        sum += components[choices[i]].in(stretch).expectedLog(choices[i]);
      }
      for (int i = 0; sitesOf != null && i < sitesOf.size(branch); i++) {
        sum += sites.expectedLog(sitesOf.get(branch, i));
      }
      into[at + branch - first] += sum;
    }
  }

  /**
   * Lists what went into a branch's expected logarithm, if it is one scalar density with an
   * unknown.
   */
  void describe(int factor, int branch, double expectedLog, ExpectedLog report) {
    int number = firstBranch[factor] + branch;
    boolean allUnknown = true;
    for (int i = 0; i < powersOf.size(number); i++) {
      allUnknown &= powers.variables[powersOf.get(number, i)] >= 0;
    }
    for (int i = 0; i < powersOf.size(number) && allUnknown; i++) {
      report.powers().add(powers.describe(powersOf.get(number, i), expectedLog));
    }
    if (choicesOf.size(number) == 1 && matrices.blocks.isEmpty()) {
      int choice = choicesOf.get(number, 0);
      Component component = components[choice].in(stretch);
      Squares block = component.block;
      int row = (choice - block.firstChoice) * block.width;
      double scale = block.choices.scales()[choice];
      report
          .normals()
          .add(
              new ExpectedLog.NormalBranch(
                  branch,
                  expectedLog,
                  Math.log(scale) + component.logMultiple,
                  scale * component.multiple,
                  component.moments.mean(block, row),
                  component.moments.variance(block, row)));
    }
  }

  /** One entry of the table of a discrete draw, with its unknown probability at its mean. */
  double chanceAtMean(int factor, int branch) {
    int number = firstBranch[factor] + branch;
    double chance = 1;
    for (int i = 0; i < powersOf.size(number); i++) {
      chance *= powers.chanceAtMean(powersOf.get(number, i));
    }
    return chance;
  }

  /** Σ E[log f] over the powers, sites and components, in mixtures or not. 0·log 0 is 0. */
  double total() {
    double sum = sites.objective();
    for (int site = 0; site < averaged.size(); site++) {
      Averaged own = averaged.get(site);
      double share = own.branch() < 0 ? 0 : shares.of(own.factor(), own.branch());
      sum += share > 0 ? share * sites.expectedLog(site) : 0;
    }
    for (Component component : distinct) {
      sum += component.in(stretch).isPooled() ? component.total() : totalByRows(component);
    }
    for (int row = 0; row < powers.branches.length; row++) {
      double share = uses(row);
      sum += share > 0 ? share * powers.expectedLog(row, stretch) : 0;
    }
    return sum;
  }

  private double totalByRows(Component component) {
    Squares block = component.block;
    double sum = 0;
    for (int choice = block.firstChoice; choice < block.firstChoice + block.count; choice++) {
      double share = shares.of(block.choices.factors()[choice], block.choices.branches()[choice]);
      sum += share > 0 ? share * component.expectedLog(choice) : 0;
    }
    return sum;
  }
}
