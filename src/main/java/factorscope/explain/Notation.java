package factorscope.explain;

import static factorscope.explain.formula.Formulas.apply;
import static factorscope.explain.formula.Formulas.joined;
import static factorscope.explain.formula.Formulas.named;
import static factorscope.explain.formula.Formulas.normal;
import static factorscope.explain.formula.Formulas.number;
import static factorscope.explain.formula.Formulas.parens;
import static factorscope.explain.formula.Formulas.row;
import static factorscope.explain.formula.Formulas.scaled;
import static factorscope.explain.formula.Formulas.signed;
import static factorscope.explain.formula.Formulas.square;
import static factorscope.explain.formula.Formulas.sub;
import static factorscope.explain.formula.Formulas.sum;
import static factorscope.explain.formula.Formulas.sup;
import static factorscope.explain.formula.Formulas.times;
import static factorscope.explain.formula.Formulas.upright;

import factorscope.explain.formula.Formula;
import factorscope.explain.formula.Formula.Linked;
import factorscope.explain.formula.Formula.Quantity;
import factorscope.explain.formula.Formulas;
import factorscope.explain.formula.Labels;
import factorscope.explain.formula.Letters;
import factorscope.explain.formula.QuantityId;
import factorscope.explain.formula.QuantityId.Kind;
import factorscope.explain.formula.Role;
import factorscope.explain.formula.Symbol;
import factorscope.family.Belief;
import factorscope.family.Beta;
import factorscope.family.Categorical;
import factorscope.family.Continuous;
import factorscope.family.Gamma;
import factorscope.family.Gaussian;
import factorscope.family.InverseGamma;
import factorscope.family.MvGaussian;
import factorscope.family.VectorGaussian;
import factorscope.graph.FactorGraph;
import factorscope.math.collections.Assignments;
import factorscope.model.Domain;
import factorscope.model.Factors;
import factorscope.model.Potential;
import factorscope.model.Signature;
import factorscope.model.Support;
import factorscope.model.Table;
import factorscope.model.Variables;
import factorscope.model.Weight;
import factorscope.run.Messaging;
import factorscope.term.Elementary;
import factorscope.term.Monomial;
import factorscope.term.Operation;
import factorscope.term.Polynomial;
import factorscope.term.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** This model's variables, factors, messages and distributions in symbols. */
public final class Notation {

  private static final int MOST_ARGUMENTS = 8;

  /** A matrix with more rows is not written out. */
  public static final int LARGEST_MATRIX = 6;

  public final FactorGraph graph;
  private final Variables variables;
  private final Factors written;
  public final Letters letters;
  private final Map<Integer, Symbol> renamed;

  /** Whether what the rule gives is only a proposal, which damping then mixes with the old. */
  private final boolean isDamped;

  public Notation(FactorGraph graph) {
    this(graph, Letters.of(graph.model), new HashMap<>(), false);
  }

  private Notation(
      FactorGraph graph, Letters letters, Map<Integer, Symbol> renamed, boolean isDamped) {
    this.graph = graph;
    this.letters = letters;
    this.renamed = renamed;
    this.isDamped = isDamped;
    variables = graph.variables;
    written = graph.model.factors();
  }

  /**
   * For the messages at one factor, where a vector goes by its own name, and a joint group by the
   * sum that it stands for.
   */
  public static Notation at(Messaging engine, int factor) {
    FactorGraph graph = engine.graph();
    Notation notation = new Notation(graph);
    int sums = 0;
    for (int edge = graph.firstEdge[factor]; edge < graph.firstEdge[factor + 1]; edge++) {
      Polynomial sum = engine.sumOn(edge);
      int node = graph.edgeVariable[edge];
      if (engine.entriesOf(node) != null) {
        notation.renamed.put(node, Symbol.ofWhole(graph.variables, node, 1));
      } else if (sum != null) {
        notation.renamed.put(
            graph.edgeVariable[edge],
            sum.termCount() == 1
                ? Symbol.of(graph.variables, sum.soleVariable())
                : notation.letters.ofSum(sums++));
      }
    }
    return notation;
  }

  /** With some variables standing for functions of themselves, which go by these names. */
  public Notation with(Map<Integer, Symbol> names) {
    return new Notation(graph, letters, names, isDamped);
  }

  /** With every variable under its own name. */
  public Notation plain() {
    return new Notation(graph, letters, Map.of(), false);
  }

  /** For the working of a step that may be damped. */
  public Notation damped(boolean damped) {
    return new Notation(graph, letters, renamed, damped);
  }

  /** With a star, if damping has yet to be applied to it. */
  public Formula proposed(Object symbol) {
    return isDamped ? sup(symbol, "∗") : row(symbol);
  }

  public Formula mean(int variable) {
    return Formulas.expected(variable(variable));
  }

  public int[] sizes(int[] list) {
    int[] sizes = new int[list.length];
    Arrays.setAll(sizes, i -> graph.states[list[i]]);
    return sizes;
  }

  private Symbol symbol(int variable) {
    return renamed.containsKey(variable) ? renamed.get(variable) : Symbol.of(variables, variable);
  }

  public Formula variable(int variable) {
    return symbol(variable).formula();
  }

  public String name(int variable) {
    return symbol(variable).plain();
  }

  public Formula factorName(int factor) {
    return letters.isNamed(factor)
        ? letters.ofFactor(factor).formula()
        : sub("f", Integer.toString(factor + 1));
  }

  public String factorText(int factor) {
    return letters.ofFactor(factor).plain();
  }

  public Formula variables(int[] list) {
    List<Formula> names = new ArrayList<>();
    for (int variable : list) {
      names.add(variable(variable));
    }
    return joined(",", names);
  }

  /** A group by its array's name where it is all of that array. */
  public Formula group(int[] members) {
    return members.length > 1 && isWholeArray(members)
        ? Symbol.of(variables.base(members[0]), "").formula()
        : variables(members);
  }

  public boolean isWholeArray(int[] members) {
    String base = variables.base(members[0]);
    int outside = 0;
    for (int variable = 0; variable < variables.count(); variable++) {
      outside += variables.base(variable).equals(base) ? 1 : 0;
    }
    for (int member : members) {
      outside -= variables.base(member).equals(base) ? 1 : variables.count();
    }
    return outside == 0;
  }

  public Formula differentials(int[] list) {
    List<Formula> each = new ArrayList<>();
    for (int variable : list) {
      each.add(differential(variable(variable)));
    }
    return joined("", each);
  }

  public static Formula differential(Formula of) {
    return row(upright("\u2009d"), of);
  }

  /** The factor with its arguments, and the observed ones with their values. */
  public Formula factor(int factor) {
    List<Formula> arguments = new ArrayList<>();
    for (int slot = 0; slot < written.arity(factor); slot++) {
      int variable = written.variable(factor, slot);
      arguments.add(
          graph.isKnown(variable) ? known(variable) : Symbol.of(variables, variable).formula());
    }
    return linkedTo(factor, apply(factorName(factor), joined(",", arguments)));
  }

  private Formula known(int variable) {
    return graph.states[variable] > 0
        ? assignment(variable, (int) graph.known(variable))
        : row(variable(variable), "=", number(graph.known(variable)));
  }

  /** With its value at a point, which gives a state by its position. */
  public Formula at(int variable, double[] point) {
    return graph.states[variable] > 0
        ? assignment(variable, (int) point[variable])
        : row(variable(variable), "=", number(point[variable]));
  }

  public Formula assignment(int variable, int state) {
    return row(variable(variable), "=", state(variable, state));
  }

  public Formula state(int variable, int state) {
    Domain domain = variables.domain(variable);
    return domain.isNumbered() ? number(domain.value(state)) : upright(domain.label(state));
  }

  /** A factor on continuous variables in full, or else by its name. */
  public Formula definition(int factor) {
    Formula body = density(graph.factors.potential(factor), written.child(factor));
    return body == null ? factor(factor) : linkedTo(factor, body);
  }

  /** For a graph whose factors are proposals, which no node of the drawing stands for. */
  public Formula proposal(int own) {
    Formula body = density(graph.factors.potential(own), graph.factors.child(own));
    return body == null ? upright("its proposal") : body;
  }

  public static Formula linkedTo(int factor, Formula body) {
    return new Linked(body, Role.FACTOR, factor, -1);
  }

  /** Null for a table, a mixture or a joint Normal. The child is what it is the density of. */
  Formula density(Potential potential, int child) {
    return switch (potential.form()) {
      case TABLE, MIXTURE, JOINT_NORMAL -> null;
      case NORMAL -> normalDensity((Potential.Normal) potential, child);
      case GAMMA -> {
        Potential.GammaDensity gamma = (Potential.GammaDensity) potential;
        yield apply(
            "Gam",
            polynomial(gamma.value()),
            ";",
            number(gamma.shape()),
            ",",
            polynomial(gamma.rate()));
      }
      case DIRICHLET -> {
        Potential.Dirichlet prior = (Potential.Dirichlet) potential;
        yield apply(
            prior.members().length == 1 ? "Beta" : "Dir",
            group(prior.members()),
            ";",
            numbers(prior.concentration()));
      }
      case POISSON -> {
        Potential.Poisson poisson = (Potential.Poisson) potential;
        yield apply("Poisson", polynomial(poisson.count()), ";", polynomial(poisson.rate()));
      }
      case CHANCE -> grouped(((Potential.Chance) potential).probability());
      case QUADRATIC -> apply("exp", polynomial(((Potential.Quadratic) potential).exponent()));
      case EQUATION -> apply("δ", polynomial(Potential.sumOf(potential)));
      case INTERVAL ->
          indicator((Potential.Interval) potential, polynomial(Potential.sumOf(potential)));
      case GENERAL -> generalDensity((Potential.General) potential);
    };
  }

  private Formula normalDensity(Potential.Normal normal, int child) {
    Formula variance =
        normal.precision().isConstant()
            ? number(1 / normal.precision().constant())
            : sup(grouped(normal.precision()), "− 1");
    boolean free =
        graph.isFree(child)
            && (renamed.isEmpty() || (graph.degree(child) > 0 && !renamed.containsKey(child)));
    Polynomial value =
        free
            ? Polynomial.variable(child)
            : Polynomial.of(graph.isKnown(child) ? graph.known(child) : 0);
    return normal(
        polynomial(value), ";", polynomial(value.plus(-1, normal.residual())), ",", variance);
  }

  private Formula generalDensity(Potential.General general) {
    if (general.chance() != null) {
      Formula p = new TermNotation(this).term(general.chance());
      return general.chance() instanceof Operation operation && operation.function.isUnary()
          ? p
          : parens(p);
    }
    if (general.density() instanceof Weight) {
      Term log = general.arguments().get(1);
      return new TermNotation(this).factor(log);
    }
    return apply(
        upright(general.density().signature().name()),
        listed(general.arguments().subList(0, general.valueSize())),
        ";",
        parameters(general, general.arguments()));
  }

  /** A distribution, with these numbers for its value and its parameters. */
  public Formula lawAt(Potential.General general, double[] numbers) {
    List<Term> arguments = new ArrayList<>();
    for (double number : numbers) {
      arguments.add(Polynomial.of(number));
    }
    return apply(upright(general.density().signature().name()), parameters(general, arguments));
  }

  private Formula parameters(Potential.General general, List<Term> arguments) {
    List<Signature.Slot> layout = general.layout();
    List<Term> shown = new ArrayList<>();
    for (int i = general.valueSize(); i < layout.size() && !layout.get(i).isLogarithm(); i++) {
      // Textbooks give a Gaussian by its variance.
      boolean isPrecision =
          layout.get(i).support() == Support.POSITIVE && layout.get(i).form("precision") != null;
      shown.add(isPrecision ? inverse(arguments.get(i)) : arguments.get(i));
    }
    return listed(shown);
  }

  private Formula listed(List<Term> terms) {
    List<Formula> each = new ArrayList<>();
    for (int i = 0; i < terms.size() && i <= MOST_ARGUMENTS; i++) {
      each.add(i < MOST_ARGUMENTS ? new TermNotation(this).term(terms.get(i)) : upright("⋯"));
    }
    return joined(",", each);
  }

  private static Term inverse(Term term) {
    if (term instanceof Operation power
        && power.function == Elementary.POWER
        && power.second instanceof Polynomial exponent) {
      return exponent.equals(Polynomial.of(-1))
          ? power.first
          : Elementary.POWER.of(power.first, exponent.times(-1));
    }
    return Elementary.POWER.of(term, Polynomial.of(-1));
  }

  public static Formula numbers(double[] values) {
    List<Formula> each = new ArrayList<>();
    for (double value : values) {
      each.add(number(value));
    }
    return joined(",", each);
  }

  public static Formula indicator(Potential.Interval interval, Formula of) {
    Formula condition =
        interval.isBounded()
            ? row(number(interval.low()), "<", of, "<", number(interval.high()))
            : Double.isFinite(interval.low())
                ? row(of, ">", number(interval.low()))
                : row(of, "<", number(interval.high()));
    return indicator(condition);
  }

  static Formula indicator(Formula condition) {
    return row(Formulas.roman("𝟙"), row("[", condition, "]"));
  }

  /** Positive terms come first, as a person would write it. */
  public Formula polynomial(Polynomial polynomial) {
    List<Formula> added = new ArrayList<>();
    List<Formula> taken = new ArrayList<>();
    for (Polynomial.Summand term = polynomial.terms(); term != null; term = term.next()) {
      List<Formula> factors = new ArrayList<>();
      for (Monomial part = term.monomial(); part != null; part = part.rest()) {
        boolean squared = part.rest() != null && part.rest().variable() == part.variable();
        factors.add(squared ? square(variable(part.variable())) : variable(part.variable()));
        part = squared ? part.rest() : part;
      }
      (term.coefficient() > 0 ? added : taken)
          .add(scaled(term.coefficient(), times(factors.toArray(new Formula[0]))));
    }
    if (polynomial.constant() != 0) {
      (polynomial.constant() > 0 ? added : taken).add(signed(polynomial.constant()));
    }
    added.addAll(taken);
    return sum(added);
  }

  Formula grouped(Polynomial polynomial) {
    return polynomial.scale() == 1 ? polynomial(polynomial) : parens(polynomial(polynomial));
  }

  /** μ with its direction, or another letter for one of the message's parameters. */
  public Formula message(String letter, int edge, boolean toVariable, Role role) {
    Formula factor = factorName(graph.edgeFactor[edge]);
    Formula variable = variable(graph.edgeVariable[edge]);
    Formula symbol =
        sub(letter, toVariable ? row(factor, "→", variable) : row(variable, "→", factor));
    return link(role == Role.OUTGOING ? proposed(symbol) : symbol, edge, role);
  }

  public Formula messageOf(int edge, boolean toVariable, Role role) {
    return apply(message("μ", edge, toVariable, role), variable(graph.edgeVariable[edge]));
  }

  /** A parameter of the message that a variable sent, named by that variable alone. */
  public Quantity parameter(Kind kind, int edge, double value) {
    String letter =
        switch (kind) {
          case MEAN -> "m";
          case VARIANCE -> "v";
          case PRECISION -> "τ";
          case SHIFT -> "ν";
          default -> "d";
        };
    Formula symbol = link(sub(letter, variable(graph.edgeVariable[edge])), edge, Role.INCOMING);
    return incoming(kind, edge, named(symbol, value));
  }

  /** What that message gives to one state. */
  public Quantity weight(int edge, int state, double value) {
    int sender = graph.edgeVariable[edge];
    Formula symbol = apply(sub("μ", variable(sender)), state(sender, state));
    return named(link(symbol, edge, Role.INCOMING), value)
        .as(new QuantityId(Kind.WEIGHT, graph.edgeFactor[edge], sender, List.of(state)));
  }

  /** Marks a quantity as some part of the message that came in on an edge. */
  public Quantity incoming(Kind kind, int edge, Quantity quantity) {
    return quantity.as(
        new QuantityId(kind, graph.edgeFactor[edge], graph.edgeVariable[edge], List.of()));
  }

  public Formula link(Formula body, int edge, Role role) {
    return new Linked(body, role, graph.edgeFactor[edge], graph.edgeVariable[edge]);
  }

  public Formula belief(int variable) {
    return new Linked(apply("q", variable(variable)), Role.BELIEF, -1, variable);
  }

  /** A Gaussian is written with its mean and variance. */
  public Formula distribution(int variable, Belief distribution) {
    if (distribution instanceof Categorical categorical) {
      return named(null, categorical.probabilities()).labelled(Labels.ofStates(this, variable));
    }
    return distribution instanceof VectorGaussian vector
        ? vector(vector)
        : continuous(variable(variable), (Continuous) distribution);
  }

  /** By its moments where it has any. */
  public static Formula vector(VectorGaussian gaussian) {
    MvGaussian moments = gaussian.moments();
    int size = gaussian.shift().length;
    if (gaussian.isFlat() || size > LARGEST_MATRIX) {
      return upright(gaussian.isFlat() ? "flat" : "a Gaussian in " + size + " dimensions");
    }
    return moments != null
        ? normal(
            named(null, moments.mean()), ",", new Quantity(null, size, moments.covariance(), false))
        : row(
            upright("precision\u2009"),
            new Quantity(null, size, gaussian.precision(), false),
            ",",
            upright("\u2009shift\u2009"),
            named(null, gaussian.shift()));
  }

  public static Formula continuous(Formula argument, Continuous distribution) {
    if (distribution instanceof Gamma gamma) {
      return apply("Gam", number(gamma.shape()), ",", number(gamma.rate()));
    }
    if (distribution instanceof Beta beta) {
      return apply("Beta", number(beta.a()), ",", number(beta.b()));
    }
    if (distribution instanceof InverseGamma inverse) {
      return apply("InvGam", number(inverse.shape()), ",", number(inverse.scale()));
    }
    if (!(distribution instanceof Gaussian gaussian)) {
      return row(
          upright("a density of mean\u2009"),
          number(distribution.mean()),
          upright("\u2009and variance\u2009"),
          number(distribution.variance()));
    }
    if (gaussian.isFlat()) {
      return upright("flat");
    }
    if (gaussian.hasDensity() || gaussian.isPoint()) {
      return normal(number(gaussian.mean()), ",", number(gaussian.variance()));
    }
    List<Formula> terms = new ArrayList<>();
    if (gaussian.precision() != 0) {
      terms.add(scaled(-gaussian.precision() / 2, square(argument)));
    }
    if (gaussian.shift() != 0) {
      terms.add(scaled(gaussian.shift(), argument));
    }
    return apply("exp", sum(terms));
  }

  /**
   * The entries of a factor's table along one slot, for each joint state of the others, with the
   * states themselves.
   */
  public void forEachColumn(int factor, int slot, BiConsumer<int[], double[]> visitor) {
    Table table = (Table) graph.factors.potential(factor);
    int[] others = table.sizes.clone();
    others[slot] = 1;
    int[] states = new int[others.length];
    do {
      int first = 0;
      for (int each = 0; each < states.length; each++) {
        first = first * table.sizes[each] + states[each];
      }
      double[] logs = new double[table.sizes[slot]];
      for (int state = 0; state < logs.length; state++) {
        logs[state] = table.logs[first + state * table.stride(slot)];
      }
      visitor.accept(states, logs);
    } while (Assignments.next(states, others));
  }

  /** The factor with one argument left open and the others at these states. */
  public Formula column(int factor, int open, int[] states) {
    List<Formula> arguments = new ArrayList<>();
    for (int slot = 0; slot < states.length; slot++) {
      int variable = graph.factors.variable(factor, slot);
      arguments.add(slot == open ? variable(variable) : state(variable, states[slot]));
    }
    return linkedTo(factor, apply(factorName(factor), joined(",", arguments)));
  }
}
