package factorscope.method.meanfield.restate;

import factorscope.distribution.Distributions;
import factorscope.graph.Derived;
import factorscope.graph.FactorGraph;
import factorscope.graph.Rewriting;
import factorscope.graph.Sums;
import factorscope.graph.density.FormDensities;
import factorscope.graph.density.Unknowns;
import factorscope.math.collections.IntList;
import factorscope.math.transform.Range;
import factorscope.method.FactorCheck;
import factorscope.model.Delta;
import factorscope.model.Domain;
import factorscope.model.Factors;
import factorscope.model.Model;
import factorscope.model.Potential;
import factorscope.model.Support;
import factorscope.model.Table;
import factorscope.model.Variables;
import factorscope.model.Weight;
import factorscope.term.Elementary;
import factorscope.term.Polynomial;
import factorscope.term.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * A graph as mean field works on it. What is conjugate stays so. A bounded variable in any other
 * factor is replaced by its logarithm or its log odds, which is real and can take a Gaussian q.
 * Such factors keep their edges in the graph, and their densities are listed apart.
 */
public final class Restated implements FactorCheck {
  private static final Potential PLACEHOLDER = Weight.of(Polynomial.of(0));

  public final FactorGraph written;
  public final FactorGraph graph;

  /** By variable. Null but under EM. */
  public final boolean[] isPoint;

  /** The variables that the graph holds as their power −1 or −2. */
  public final Map<Integer, Integer> powers;

  /** The ranges of those that it holds as their unconstrained coordinates. */
  public final Map<Integer, Range> ranges = new LinkedHashMap<>();

  /**
   * Those, and the deterministic variables that have no closed form, as functions of the graph's
   * own.
   */
  public final Map<Integer, Sums> functions = new HashMap<>();

  public final List<Averaged> averaged = new ArrayList<>();
  public final List<MatrixNormal> matrixNormals = new ArrayList<>();

  private final FactorGraph spread;
  private final ConjugacyCheck conjugacy;
  private final FormDensities forms = new FormDensities(Distributions::usualOn);
  private final Map<Integer, Domain> domains = new HashMap<>();
  private final Map<Integer, String> objections = new HashMap<>();

  /** The factors that are not conjugate throughout. */
  private final Set<Integer> open = new LinkedHashSet<>();

  public Restated(FactorGraph written, boolean[] isPoint) {
    this.written = written;
    this.isPoint = isPoint;
    Spreads spreads =
        Spreads.asPrecisions(written, variable -> isPoint != null && isPoint[variable]);
    spread = spreads.graph();
    powers = spreads.powers();
    conjugacy = new ConjugacyCheck(spread);
    findOpenFactors();
    graph = open.isEmpty() && domains.isEmpty() ? spread : rewrite();
  }

  /**
   * Whether the factors of these variables are as they were written, with no variable that stands
   * for a function of itself.
   */
  public boolean isConjugateAround(int[] variables) {
    for (int variable : isPlain() ? new int[0] : variables) {
      for (int edge : spread.edgesOf.slice(variable)) {
        if (open.contains(spread.edgeFactor[edge])
            || (isPoint == null && holds(spread.edgeFactor[edge], powers))) {
          return false;
        }
      }
    }
    return true;
  }

  /** Whether the graph is the one that was written. */
  public boolean isPlain() {
    return open.isEmpty() && domains.isEmpty() && powers.isEmpty();
  }

  @Override
  public String objection(int factor) {
    return objections.get(factor);
  }

  @Override
  public boolean takesDrawn(Potential shape) {
    return Delta.isIn(shape)
        || (shape instanceof Potential.General prior
            && prior.density().signature().support() == Support.DEFINITE);
  }

  @Override
  public boolean passesLikeRows() {
    return objections.isEmpty();
  }

  private void findOpenFactors() {
    if (spread.hasOnlyTables && spread.derived.isEmpty()) {
      return;
    }
    for (int variable = 0;
        spread.hasGeneralFactor() && variable < spread.states.length;
        variable++) {
      if (spread.isFree(variable) && MatrixNormal.wishartOf(spread, variable) != null) {
        domains.put(variable, Domain.ENTRY);
      }
    }
    IntList pending = new IntList();
    for (int factor = 0; factor < spread.factors.count(); factor++) {
      boolean repeats = domains.isEmpty() && FactorCheck.repeatsFirstRow(spread, factor);
      if (repeats
          ? open.contains(spread.factors.firstRow(factor))
          : conjugacy.objection(factor) != null || holds(factor, domains)) {
        pending.add(factor);
        open.add(factor);
      }
    }
    // A variable that is transformed takes its other factors with it.
    for (int i = 0; i < pending.size(); i++) {
      for (int variable : boundedIn(pending.get(i))) {
        if (ranges.putIfAbsent(variable, Unknowns.rangeOf(written, variable)) == null) {
          domains.put(variable, Domain.REAL);
          for (int edge : spread.edgesOf.slice(variable)) {
            open.add(spread.edgeFactor[edge]);
            pending.add(spread.edgeFactor[edge]);
          }
        }
      }
    }
    powers.keySet().removeAll(ranges.keySet());
    for (int variable : spread.expressions()) {
      spread
          .valueOf(variable)
          .forEachVariable(
              used -> {
                if (domains.containsKey(used)) {
                  open.add(spread.model.definitions()[variable]);
                }
              });
    }
  }

  private boolean holds(int factor, Map<Integer, ?> variables) {
    boolean found = false;
    for (int slot = 0; slot < spread.arity(factor) && !variables.isEmpty(); slot++) {
      found |= variables.containsKey(spread.factors.variable(factor, slot));
    }
    return found;
  }

  private static boolean holds(Potential branch, IntPredicate test) {
    boolean[] found = {false};
    branch.forEachContinuous(variable -> found[0] |= test.test(variable));
    return found[0];
  }

  private boolean isConjugate(int factor, Potential branch) {
    return !holds(branch, domains::containsKey) && conjugacy.objection(factor, branch) == null;
  }

  /** The bounded variables in what is not conjugate, or in a deterministic variable's value. */
  private List<Integer> boundedIn(int factor) {
    List<Integer> found = new ArrayList<>();
    if (spread.tables[factor] != null) {
      spread.valueOf(spread.factors.child(factor)).forEachVariable(found::add);
    }
    for (Potential branch : Potential.branchesOf(spread.factors.potential(factor))) {
      if (!isConjugate(factor, branch)) {
        branch.forEachContinuous(found::add);
      }
    }
    found.removeIf(
        variable ->
            domains.containsKey(variable)
                || Unknowns.isFunction(spread, variable)
                || !Unknowns.rangeOf(written, variable).isBounded());
    return found;
  }

  private FactorGraph rewrite() {
    Map<Integer, Derived> derived = new HashMap<>(spread.derived);
    Factors factors =
        Rewriting.factorsOf(
            spread, factor -> open.contains(factor) ? restate(factor, derived) : null);
    Map<Integer, double[]> starts = new HashMap<>(written.model.starts());
    for (Map.Entry<Integer, Range> entry : ranges.entrySet()) {
      int variable = entry.getKey();
      Range range = entry.getValue();
      int factor =
          spread.degree(variable) > 0 ? spread.edgeFactor[spread.edgesOf.get(variable, 0)] : 0;
      functions.put(variable, Sums.of(Weight.of(constrained(variable))));
      averaged.add(new Averaged(factor, -1, Sums.of(Weight.of(logJacobian(variable, range)))));
      starts.computeIfPresent(
          variable,
          (key, given) ->
              new double[] {
                range.withinEdges(
                    range.unconstrain(
                        range.clamp(
                            given.length == 1
                                ? given[0]
                                : written.family(variable).mean(given, 0, 0))))
              });
    }
    Model model = written.model;
    return new FactorGraph(
        new Model(
            model.writing(),
            new Variables(model.variables(), domains),
            model.factors(),
            model.definitions(),
            model.ancestralOrder(),
            starts,
            model.proposals(),
            model.parameters(),
            model.settings()),
        factors,
        spread.known,
        derived,
        spread.gaps);
  }

  /** Null for a variable that is not transformed. */
  private Term constrained(int variable) {
    Range range = ranges.get(variable);
    if (range == null) {
      return null;
    }
    Polynomial u = Polynomial.variable(variable);
    boolean hasLow = Double.isFinite(range.low());
    boolean hasBoth = Double.isFinite(range.high() - range.low());
    Term curve = hasBoth ? Elementary.SIGMOID.of(u) : Elementary.EXP.of(hasLow ? u : u.times(-1));
    return Polynomial.of(hasLow ? range.low() : range.high())
        .plus(hasBoth ? range.high() - range.low() : hasLow ? 1 : -1, u)
        .replace(same -> curve);
  }

  private static Term logJacobian(int variable, Range range) {
    Polynomial u = Polynomial.variable(variable);
    if (!Double.isFinite(range.high() - range.low())) {
      return Double.isFinite(range.low()) ? u : u.times(-1);
    }
    return Elementary.ADD.of(
        Elementary.ADD.of(Elementary.LOG_SIGMOID.of(u), Elementary.LOG_SIGMOID.of(u.times(-1))),
        Polynomial.of(Math.log(range.high() - range.low())));
  }

  private Potential restate(int factor, Map<Integer, Derived> derived) {
    Potential potential = spread.factors.potential(factor);
    int child = spread.factors.child(factor);
    if (potential.form() == Potential.Form.TABLE || Delta.isIn(potential)) {
      Term value =
          potential.form() == Potential.Form.GENERAL
              ? ((Potential.General) potential).arguments().get(1)
              : spread.valueOf(child);
      Potential.General whole = Weight.of(value.replace(this::constrained));
      functions.put(child, Sums.of(whole));
      derived.put(child, new Derived.Expression(Polynomial.of(0)));
      object(
          factor,
          potential instanceof Potential.Mixture
              ? "a discrete unknown chooses which function it is"
              : value.hasJump() || functions.get(child) == null
                  ? "it jumps, or depends on more than three sums, so quadrature cannot find its mean"
                  : unfit(whole));
      return Table.ONE;
    }
    List<Potential> branches = new ArrayList<>(Potential.branchesOf(potential));
    List<Potential> originals = Potential.branchesOf(written.factors.potential(factor));
    boolean isMixture = potential instanceof Potential.Mixture;
    for (int k = 0; k < branches.size(); k++) {
      branches.set(k, restate(factor, isMixture ? k : -1, branches.get(k), originals.get(k)));
    }
    return potential instanceof Potential.Mixture mixture
        ? new Potential.Mixture(mixture.sizes(), branches)
        : branches.get(0);
  }

  private Potential restate(int factor, int branch, Potential potential, Potential original) {
    MatrixNormal normal = MatrixNormal.of(spread, factor, branch, potential);
    if (normal != null) {
      matrixNormals.add(normal);
      for (Polynomial gap : normal.gaps()) {
        Potential.Normal entry = new Potential.Normal(gap, Polynomial.of(1));
        object(
            factor,
            holds(entry, domains::containsKey)
                ? "its mean is not conjugate"
                : entry.accept(conjugacy));
      }
      return potential;
    }
    int[] members = Potential.membersOf(potential);
    if (isConjugate(factor, potential)
        || (members != null && potential.equals(MatrixNormal.wishartOf(spread, members[0])))) {
      return potential;
    }
    String plain = conjugacy.objection(factor, potential);
    if (isPoint != null
        || potential.form() == Potential.Form.INTERVAL
        || potential.form() == Potential.Form.EQUATION) {
      object(factor, plain != null ? plain : "it has a variable that is not conjugate elsewhere");
      return potential;
    }
    for (Potential.General part : original.accept(forms)) {
      List<Term> arguments = new ArrayList<>(part.arguments());
      arguments.replaceAll(term -> term.replace(this::constrained));
      Potential.General whole = new Potential.General(part.density(), arguments, part.members());
      Sums sums = Sums.of(whole);
      object(
          factor,
          Unknowns.rangeOf(part) == null
              ? "an unknown moves the ends of its range"
              : Potential.onlyDrawn(part));
      object(factor, unfit(whole));
      object(factor, Averaged.fault(sums, holds(whole, ranges::containsKey)));
      averaged.add(new Averaged(factor, branch, sums));
    }
    return PLACEHOLDER;
  }

  /** Why some variable of a function cannot take a Gaussian q, or null. */
  private String unfit(Potential function) {
    if (isPoint != null || !written.model.settings().ties().isEmpty()) {
      return "it is not conjugate, and a model with "
          + (isPoint != null ? "`point(…)`" : "`tied(…)`")
          + " has to be";
    }
    IntList odd = new IntList();
    function.forEachContinuous(
        variable -> {
          int prior = written.model.definitions()[variable];
          int[] vector =
              prior < 0 || !written.variables.domain(variable).isUnit()
                  ? null
                  : Potential.membersOf(written.factors.potential(prior));
          if (domains.get(variable) == Domain.ENTRY || (vector != null && vector.length > 1)) {
            odd.add(variable);
          }
        });
    return odd.isEmpty()
        ? null
        : "it is not conjugate to "
            + written.variables.quoted(odd.get(0))
            + ", which cannot take a Gaussian q instead";
  }

  private void object(int factor, String reason) {
    if (reason != null) {
      objections.putIfAbsent(factor, reason);
    }
  }
}
