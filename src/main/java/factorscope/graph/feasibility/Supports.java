package factorscope.graph.feasibility;

import factorscope.graph.FactorGraph;
import factorscope.math.text.Numerals;
import factorscope.model.Domain;
import factorscope.model.Potential;
import factorscope.model.Signature;
import factorscope.model.Support;
import factorscope.model.Table;
import factorscope.model.Weight;
import factorscope.term.Bounds;
import factorscope.term.Elementary;
import factorscope.term.Operation;
import factorscope.term.Polynomial;
import factorscope.term.Term;
import java.util.Arrays;
import java.util.List;

/**
 * Says why a factor makes no sense under any method, as with a precision that can be negative. Each
 * answer is a clause, or null.
 */
public final class Supports implements Potential.Visitor<String> {
  private final FactorGraph graph;
  private final Matrices matrices;

  /** For each variable, whether it can be negative. Made when it is first needed. */
  private boolean[] signed;

  /** Where each continuous variable lies. Made when it is first needed. */
  private Bounds[] bounds;

  /** Whether a mixture is being checked, of which one branch may well be impossible. */
  private boolean isBranch;

  public Supports(FactorGraph graph) {
    this.graph = graph;
    matrices = new Matrices(graph);
  }

  @Override
  public String mixture(Potential.Mixture mixture) {
    isBranch = true;
    String fault = Potential.firstOf(mixture.branches(), this);
    isBranch = false;
    return fault;
  }

  @Override
  public String jointNormal(Potential.JointNormal joint) {
    return Potential.firstOf(joint.conditionals(), this);
  }

  @Override
  public String normal(Potential.Normal normal) {
    return positive(normal.precision(), "precision");
  }

  @Override
  public String gamma(Potential.GammaDensity gamma) {
    String ofRate = positive(gamma.rate(), "rate");
    return ofRate != null ? ofRate : positive(gamma.value(), "value");
  }

  @Override
  public String poisson(Potential.Poisson poisson) {
    return !poisson.count().isConstant() || Potential.Poisson.isCount(poisson.count().constant())
        ? positive(poisson.rate(), "rate")
        : "a `Poisson` count is a whole number that is 0 or more";
  }

  @Override
  public String dirichlet(Potential.Dirichlet prior) {
    for (Polynomial entry : prior.entries()) {
      if (entry.isConstant()) {
        return "a `Dirichlet` vector must be observed whole or not at all";
      }
    }
    return null;
  }

  @Override
  public String table(Table table) {
    return null;
  }

  @Override
  public String chance(Potential.Chance chance) {
    return null;
  }

  @Override
  public String quadratic(Potential.Quadratic quadratic) {
    return null;
  }

  @Override
  public String equation(Potential.Equation equation) {
    return null;
  }

  @Override
  public String interval(Potential.Interval interval) {
    return null;
  }

  @Override
  public String general(Potential.General general) {
    List<Signature.Slot> layout = general.layout();
    if (general.density() instanceof Weight
        && Double.isNaN(boundsOf(general.arguments().get(1)).low())) {
      return "a factor cannot be negative, but this one can be, to judge by its parts. For a log-potential, write `exp(…)`; if it never is, put `abs` round it";
    }
    if (general.chance() != null) {
      return outside(general.chance(), layout.get(1));
    }
    for (int i = 0; i < layout.size() && !layout.get(i).isLogarithm(); i++) {
      Term argument = general.arguments().get(i);
      if (i < general.valueSize()
          && isConstant(argument) != isConstant(general.arguments().get(0))) {
        return "a `"
            + general.density().signature().name()
            + "` array must be observed whole or not at all";
      }
      String fault = i < general.valueSize() ? null : outside(argument, layout.get(i));
      if (fault != null) {
        return fault;
      }
    }
    String together = general.density().fault(general.arguments(), this::boundsOf);
    if (together != null) {
      return together;
    }
    for (Term margin : general.density().margins(general.arguments())) {
      if (!isBranch
          && boundsOf(margin).high() <= 0
          && !isConstant(margin)
          && general.isObserved()) {
        return "its value, "
            + Numerals.typed(((Polynomial) general.arguments().get(0)).constant())
            + ", is outside every range that it could have";
      }
    }
    return matrices.fault(general, variable -> boundsOf(Polynomial.variable(variable)));
  }

  private static boolean isConstant(Term term) {
    return term instanceof Polynomial polynomial && polynomial.isConstant();
  }

  private String outside(Term argument, Signature.Slot parameter) {
    Support support = parameter.support().entry();
    String name = parameter.role();
    for (Signature.Form form : parameter.forms()) {
      // It is what was written that must be in range, not the power of it that the density takes.
      if (form.power() != 1
          && argument instanceof Operation power
          && power.function == Elementary.POWER
          && power.second.equals(Polynomial.of(form.power()))) {
        return outside(power.first, Signature.Slot.of(form.name(), support, "", ""));
      }
      name = form.power() == 1 ? form.name() : name;
    }
    Bounds range = boundsOf(argument);
    String its = "its `" + name + "` ";
    if (Double.isNaN(range.low())) {
      return its
          + "may have no value, since it takes a logarithm, a root or a power of what can be negative";
    }
    if (isConstant(argument)) {
      return support.contains(range.low()) ? null : its + "is not " + support.description;
    }
    return range.liesWithin(support.bounds())
            || (support == Support.UNIT && new Shares(this::boundsOf).isShare(argument))
        ? null
        : its
            + "must be "
            + support.description
            + ", but this one need not be"
            + (support == Support.POSITIVE
                ? ". Use a positive variable, or `exp(…)`"
                : support == Support.UNIT ? ". Use a `Beta` variable, or `sigmoid(…)`" : "");
  }

  /** A variable's bounds are found after those of its parents. */
  private Bounds boundsOf(Term term) {
    if (bounds == null) {
      bounds = new Bounds[graph.states.length];
      Arrays.fill(bounds, Bounds.ALL);
      for (int variable : graph.model.ancestralOrder()) {
        bounds[variable] =
            graph.states[variable] > 0 || graph.isKnown(variable) ? Bounds.ALL : boundsOf(variable);
      }
    }
    return Bounds.of(term, variable -> bounds[variable]);
  }

  private Bounds boundsOf(int variable) {
    Domain domain = graph.variables.domain(variable);
    int definition = graph.model.definitions()[variable];
    if (!domain.isReal() || definition < 0) {
      return (domain.isUnit()
              ? Support.UNIT
              : domain.isPositive() ? Support.POSITIVE : Support.REAL)
          .bounds();
    }
    double low = Double.MAX_VALUE;
    double high = -Double.MAX_VALUE;
    for (Potential branch : Potential.branchesOf(graph.factors.potential(definition))) {
      Bounds own =
          switch (branch.form()) {
            case EQUATION ->
                boundsOf(Polynomial.variable(variable).plus(-1, Potential.sumOf(branch)));
            case GENERAL -> {
              Potential.General general = (Potential.General) branch;
              yield general.density().bounds(i -> boundsOf(general.arguments().get(i)));
            }
            case TABLE,
                NORMAL,
                JOINT_NORMAL,
                GAMMA,
                DIRICHLET,
                CHANCE,
                POISSON,
                QUADRATIC,
                INTERVAL,
                MIXTURE ->
                Bounds.ALL;
          };
      low = Math.min(low, own.low());
      high = Math.max(high, own.high());
    }
    return new Bounds(low, high);
  }

  private String positive(Polynomial polynomial, String role) {
    if (polynomial.isConstant()) {
      return polynomial.constant() > 0 ? null : "its " + role + " is not positive";
    }
    if (signed == null) {
      findSigns();
    }
    int variable = signedVariable(polynomial);
    if (variable < 0 && !subtracts(polynomial)) {
      return null;
    }
    String fault =
        variable < 0
            ? "this one can be negative. Make it a Gamma variable, perhaps times a positive constant"
            : graph.variables.quoted(variable) + " can be negative. Give it a Gamma distribution";
    return "a " + role + " must be positive, but " + fault;
  }

  /** A deterministic variable is positive where all that it adds up is. */
  private void findSigns() {
    signed = new boolean[graph.states.length];
    for (int variable : graph.model.ancestralOrder()) {
      int definition = graph.model.definitions()[variable];
      boolean isReal = graph.variables.domain(variable).isReal();
      signed[variable] = isReal;
      if (graph.isKnown(variable)) {
        continue;
      }
      if (isReal
          && definition >= 0
          && graph.factors.shape(definition) instanceof Potential.Equation equation) {
        Polynomial value =
            Polynomial.variable(variable)
                .plus(-1, graph.factors.fillIn(equation.residual(), definition));
        signed[variable] = subtracts(value) || signedVariable(value) >= 0;
      } else if (isReal
          && definition >= 0
          && Potential.branchesOf(graph.factors.shape(definition)).get(0).form()
              == Potential.Form.GENERAL) {
        signed[variable] = !(boundsOf(Polynomial.variable(variable)).low() >= 0);
      }
    }
  }

  private int signedVariable(Polynomial polynomial) {
    int[] found = {-1};
    polynomial.forEachVariable(variable -> found[0] = signed[variable] ? variable : found[0]);
    return found[0];
  }

  private static boolean subtracts(Polynomial polynomial) {
    boolean subtracts = polynomial.constant() < 0;
    for (Polynomial.Summand term = polynomial.terms(); term != null; term = term.next()) {
      subtracts |= term.coefficient() < 0;
    }
    return subtracts;
  }
}
