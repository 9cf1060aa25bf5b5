package factorscope.graph.lower;

import factorscope.graph.FactorGraph;
import factorscope.graph.feasibility.Contradiction;
import factorscope.math.collections.IntList;
import factorscope.model.Delta;
import factorscope.model.Factors;
import factorscope.model.Model;
import factorscope.model.ModelError;
import factorscope.model.Potential;
import factorscope.model.Potential.Equation;
import factorscope.model.Potential.Mixture;
import factorscope.model.Table;
import factorscope.model.Template;
import factorscope.model.Variables;
import factorscope.term.Polynomial;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Puts the evidence into a model's factors, which takes the known variables out of the graph. */
public final class Conditioning {
  private static final int[] NO_SIZES = {};

  private final Model model;
  private final Factors written;
  private final Factors lowered = new Factors();
  private final double[] known;

  /** For each equation that has fixed a variable's value, what is left of it. */
  private final Map<Integer, Table> solved = new HashMap<>();

  private final IntList scope = new IntList();

  /** A template with no numbers, and a digest of what is known of a row. */
  private record Slice(int template, int digest) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Slice slice && template == slice.template && digest == slice.digest;
    }

    @Override
    public int hashCode() {
      return 31 * template + digest;
    }
  }

  /** The first factor of each. */
  private final Map<Slice, Integer> conditioned = new HashMap<>();

  /** Of the factor in hand, or null if no other can be like it. */
  private Slice key;

  private Conditioning(Model model) {
    this.model = model;
    written = model.factors();
    known = new double[model.variables().count()];
  }

  public static FactorGraph apply(Model model) {
    Conditioning conditioning = new Conditioning(model);
    FactorGraph graph =
        new FactorGraph(model, conditioning.lower(), conditioning.known, Map.of(), Map.of());
    return Contradiction.requireNoZeroFactor(graph);
  }

  private Factors lower() {
    Variables variables = model.variables();
    boolean any = false;
    for (int variable = 0; variable < known.length; variable++) {
      known[variable] = variables.domain(variable).size() == 1 ? 0 : variables.evidence(variable);
      any |= isKnown(variable);
    }
    for (int factor = 0; variables.hasIntervention() && factor < written.count(); factor++) {
      if (model.isDropped(factor)) {
        solved.put(factor, Table.ONE);
      }
    }
    // Both directions in turn, so that a value travels down a chain of equations in one pass.
    boolean forwards = true;
    while (hasEquation() && solveEquations(forwards)) {
      any = true;
      forwards = !forwards;
    }
    if (!any) {
      return written;
    }
    lowered.reserveLike(written);
    ObservedColumns[] byTemplate = new ObservedColumns[written.templates().size()];
    for (int factor = 0; factor < written.count(); factor++) {
      if (isUntouched(factor)) {
        lowered.keep(written, factor);
      } else if (!addAsRow(factor, byTemplate) && !addLikeEarlier(factor)) {
        scope.clear();
        Potential potential =
            solved.isEmpty() || !solved.containsKey(factor)
                ? condition(factor)
                : solved.get(factor);
        lowered.add(potential, scope, written.child(factor), written.origin(factor));
        if (key != null) {
          conditioned.put(key, factor);
        }
      }
    }
    return lowered;
  }

  /** Any form but a table becomes one if it has no continuous unknown, and those end a scope. */
  private boolean isUntouched(int factor) {
    int arity = written.arity(factor);
    return !hasKnown(factor)
        && (written.shape(factor) instanceof Table
            || (arity > 0
                && !model.variables().domain(written.variable(factor, arity - 1)).isDiscrete()));
  }

  /** Each template remembers how its last row was conditioned. */
  private boolean addAsRow(int factor, ObservedColumns[] byTemplate) {
    if (!written.template(factor).hasPlaceholders() || model.isDropped(factor)) {
      return false;
    }
    int template = written.templateOf(factor);
    if (byTemplate[template] == null || !byTemplate[template].fits(factor)) {
      byTemplate[template] = new ObservedColumns(model, known, factor);
    }
    return byTemplate[template].add(factor, lowered);
  }

  /** Rows that differ only in their discrete unknowns stay alike if the same values are known. */
  private boolean addLikeEarlier(int factor) {
    key = null;
    if (written.template(factor).numbers() > 0
        || !solved.isEmpty()
        || written.firstRow(factor) == factor
        || written.left(factor) < -1) {
      return false;
    }
    scope.clear();
    int digest = 0;
    for (int slot = 0; slot < written.arity(factor); slot++) {
      int variable = written.variable(factor, slot);
      digest = 92821 * digest + (int) (64 * markOf(variable));
      if (!isKnown(variable) && model.variables().domain(variable).isDiscrete()) {
        scope.add(variable);
      }
    }
    key = new Slice(written.templateOf(factor), digest);
    Integer earlier = conditioned.get(key);
    boolean isLike = earlier != null;
    for (int slot = 0; isLike && slot < written.arity(factor); slot++) {
      int own = written.variable(factor, slot);
      int other = written.variable(earlier, slot);
      isLike = isKnown(own) == isKnown(other) && markOf(own) == markOf(other);
    }
    if (isLike) {
      lowered.addLike(earlier, scope, written.child(factor));
    }
    return isLike;
  }

  /** A known value, or which continuous unknown it is. Any discrete one is as good as another. */
  private double markOf(int variable) {
    return isKnown(variable)
        ? known[variable]
        : model.variables().domain(variable).isDiscrete() ? -1 : variable;
  }

  private boolean hasEquation() {
    for (Template template : written.continuousTemplates()) {
      if (holdsEquation(template.shape())) {
        return true;
      }
    }
    return false;
  }

  private static boolean holdsEquation(Potential potential) {
    for (Potential branch : Potential.branchesOf(potential)) {
      if (branch instanceof Equation || Delta.isIn(branch)) {
        return true;
      }
    }
    return false;
  }

  /**
   * The branch that the evidence chooses, or null if it leaves several. Any other potential is its
   * own.
   */
  private Potential chosenBranch(int factor) {
    if (!(written.potential(factor) instanceof Mixture mixture)) {
      return written.potential(factor);
    }
    scope.clear();
    int[] branches = slice(factor, mixture.sizes());
    return branches.length == 1 ? mixture.branches().get(branches[0]) : null;
  }

  /** An equation with one unknown fixes it, so no message ever has to be a point mass. */
  private boolean solveEquations(boolean forwards) {
    boolean progress = false;
    for (int i = 0; i < written.count(); i++) {
      int factor = forwards ? i : written.count() - 1 - i;
      if (holdsEquation(written.shape(factor))
          && !model.isDropped(factor)
          && chosenBranch(factor) instanceof Equation equation) {
        Polynomial residual = withKnown(equation.residual());
        if (residual.termCount() == 1 && residual.degree() == 1) {
          known[residual.soleVariable()] = 0 - residual.constant() / residual.scale();
          solved.put(
              factor, new Table(NO_SIZES, new double[] {0 - Math.log(Math.abs(residual.scale()))}));
          progress = true;
        }
      }
      if (Delta.isIn(written.shape(factor)) && !solved.containsKey(factor)) {
        progress |= solveFunction(factor);
      }
    }
    return progress;
  }

  /** A function whose arguments are all known is known too. */
  private boolean solveFunction(int factor) {
    int child = written.child(factor);
    if (isKnown(child)) {
      throw new ModelError(
          written.span(factor),
          model.variables().quoted(child)
              + " is a function that is no polynomial, so it cannot be observed. Add noise with `Normal`.");
    }
    if (chosenBranch(factor) instanceof Potential.General function
        && function.arguments().get(1).map(this::withKnown) instanceof Polynomial value
        && value.isConstant()) {
      if (!value.isFinite()) {
        throw new ModelError(
            written.span(factor),
            model.variables().quoted(child) + " has no value, given what is observed.");
      }
      known[child] = value.constant();
      solved.put(factor, Table.ONE);
    }
    return isKnown(child);
  }

  private Potential condition(int factor) {
    Potential potential = written.potential(factor);
    if (potential instanceof Table table) {
      int[] entries = slice(factor, table.sizes);
      double[] logs = new double[entries.length];
      for (int i = 0; i < logs.length; i++) {
        logs[i] = table.logs[entries[i]];
      }
      return lowered.share(new Table(scopeSizes(), logs));
    }
    List<Potential> all = Potential.branchesOf(potential);
    List<Potential> originals = new ArrayList<>();
    for (int branch : slice(factor, choiceSizes(factor))) {
      originals.add(all.get(branch));
    }
    List<Potential> branches = new ArrayList<>();
    boolean[] open = {false};
    for (Potential original : originals) {
      Potential branch = original.map(this::withKnown);
      branch.forEachContinuous(variable -> open[0] = true);
      branches.add(branch);
    }
    if (open[0]) {
      return scope.isEmpty() ? branches.get(0) : new Mixture(scopeSizes(), branches);
    }
    double[] logs = new double[originals.size()];
    for (int i = 0; i < logs.length; i++) {
      logs[i] = originals.get(i).logValue(variable -> known[variable]);
    }
    return lowered.share(new Table(scopeSizes(), logs));
  }

  /**
   * Adds the factor's free discrete variables to the scope, and lists the entries that agree with
   * the evidence.
   */
  private int[] slice(int factor, int[] sizes) {
    int[] entries = {0};
    for (int slot = 0; slot < sizes.length; slot++) {
      int variable = written.variable(factor, slot);
      int first = isKnown(variable) ? (int) known[variable] : 0;
      int count = isKnown(variable) ? 1 : sizes[slot];
      if (!isKnown(variable)) {
        scope.add(variable);
      }
      int[] longer = new int[entries.length * count];
      for (int i = 0; i < longer.length; i++) {
        longer[i] = entries[i / count] * sizes[slot] + first + i % count;
      }
      entries = longer;
    }
    return entries;
  }

  private Polynomial withKnown(Polynomial polynomial) {
    return polynomial.given(known);
  }

  private int[] choiceSizes(int factor) {
    return written.shape(factor) instanceof Mixture mixture ? mixture.sizes() : NO_SIZES;
  }

  private int[] scopeSizes() {
    return model.variables().sizes(scope);
  }

  private boolean hasKnown(int factor) {
    for (int slot = 0; slot < written.arity(factor); slot++) {
      if (isKnown(written.variable(factor, slot))) {
        return true;
      }
    }
    return false;
  }

  private boolean isKnown(int variable) {
    return !Double.isNaN(known[variable]);
  }
}
