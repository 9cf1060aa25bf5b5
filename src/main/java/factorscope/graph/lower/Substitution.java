package factorscope.graph.lower;

import factorscope.graph.Derived;
import factorscope.graph.Derived.Lookup;
import factorscope.graph.FactorGraph;
import factorscope.graph.feasibility.Contradiction;
import factorscope.math.collections.Assignments;
import factorscope.math.collections.IntList;
import factorscope.model.Factors;
import factorscope.model.Limit;
import factorscope.model.Potential;
import factorscope.model.Table;
import factorscope.term.Monomial;
import factorscope.term.Polynomial;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Replaces deterministic variables by what they equal. Mean field needs this: a q that treats a
 * variable as independent of its own parents has an infinite KL.
 */
public final class Substitution {
  private static final double QUICK_TERMS = 2e5;

  private final FactorGraph graph;
  private final Map<Integer, Derived> derived = new HashMap<>();
  private final Map<Integer, Table> solved = new HashMap<>();
  private final int[] stateOf;
  private final IntList roots = new IntList();
  private double terms;

  /** Null where everything is written out. */
  private RunningSums sums;

  private Substitution(FactorGraph graph) {
    this.graph = graph;
    derived.putAll(graph.derived);
    stateOf = new int[graph.variables.count()];
  }

  public static FactorGraph apply(FactorGraph graph) {
    return new Substitution(graph).apply(true);
  }

  /** The same for a q in which real variables are independent. Long running sums stay as steps. */
  public static FactorGraph keepingSteps(FactorGraph graph) {
    Substitution substitution = new Substitution(graph);
    substitution.sums = new RunningSums(graph, substitution.derived);
    return substitution.apply(true);
  }

  /**
   * Leaves the discrete deterministic variables as they are. Null if it would take more than a
   * moment.
   */
  public static FactorGraph ofReals(FactorGraph graph) {
    return termsOfReals(graph) > QUICK_TERMS ? null : new Substitution(graph).apply(false);
  }

  /**
   * At most how many terms the deterministic real variables come to, where they are defined and
   * used.
   */
  private static double termsOfReals(FactorGraph graph) {
    double[] terms = new double[graph.states.length];
    double total = 0;
    for (int variable : graph.model.ancestralOrder()) {
      int factor = graph.model.definitions()[variable];
      if (factor >= 0
          && graph.isFree(variable)
          && graph.factors.potential(factor) instanceof Potential.Equation equation) {
        double sum = 0;
        for (Polynomial.Summand term = equation.residual().terms();
            term != null;
            term = term.next()) {
          sum += Monomial.evaluate(term.monomial(), other -> Math.max(1, terms[other]));
        }
        terms[variable] = Math.min(sum, Math.pow(terms.length, equation.residual().degree()));
        total += terms[variable] * graph.degree(variable);
      }
    }
    return total;
  }

  /**
   * The same, and each observed linear equation is then solved for one of its variables, so that a
   * chain can move along it.
   */
  public static FactorGraph withConstraints(FactorGraph graph) {
    Substitution substitution = new Substitution(graph);
    for (int variable : graph.model.ancestralOrder()) {
      substitution.derive(variable);
    }
    for (int factor = 0; factor < graph.factors.count(); factor++) {
      if (graph.factors.shape(factor).form() == Potential.Form.EQUATION
          && graph.child(factor) < 0) {
        substitution.solve(factor);
      }
    }
    return substitution.derived.isEmpty()
        ? graph
        : Contradiction.requireNoZeroFactor(substitution.rewrite());
  }

  /** For the last real variable that stands alone in it. What is left is the Jacobian. */
  private void solve(int factor) {
    Polynomial residual = expand(Potential.sumOf(graph.factors.potential(factor)), factor);
    int pivot = -1;
    for (Polynomial.Summand term = residual.terms(); term != null; term = term.next()) {
      int variable = term.monomial().variable();
      int prior = graph.model.definitions()[variable];
      boolean isPlain = prior < 0 || graph.factors.shape(prior).form() != Potential.Form.POISSON;
      pivot =
          isPlain
                  && !graph.variables.domain(variable).isUnit()
                  && residual.slope(variable).isConstant()
                  && (prior < 0 || Potential.onlyDrawn(graph.factors.potential(prior)) == null)
                  && (graph.variables.domain(variable).isReal() || pivot < 0)
              ? variable
              : pivot;
    }
    if (pivot < 0) {
      return;
    }
    int found = pivot;
    double slope = residual.slope(found).constant();
    Polynomial value =
        Polynomial.variable(found)
            .plus(-1 / slope, residual)
            .substitute(variable -> variable == found ? Polynomial.of(0) : null);
    derived.replaceAll(
        (variable, earlier) ->
            earlier instanceof Derived.Expression expression
                ? new Derived.Expression(
                    expression.polynomial().substitute(each -> each == found ? value : null))
                : earlier);
    derived.put(found, new Derived.Expression(value));
    solved.put(factor, new Table(Table.ONE.sizes, new double[] {-Math.log(Math.abs(slope))}));
  }

  private FactorGraph apply(boolean withDiscrete) {
    for (int variable : graph.model.ancestralOrder()) {
      if (withDiscrete || graph.states[variable] == 0) {
        derive(variable);
      }
    }
    return derived.isEmpty() ? graph : Contradiction.requireNoZeroFactor(rewrite());
  }

  private void derive(int variable) {
    int factor = graph.model.definitions()[variable];
    if (factor < 0 || !graph.isFree(variable) || !graph.factors.isDeterministic(factor)) {
      return;
    }
    Table table = graph.tables[factor];
    if (graph.factors.potential(factor) instanceof Potential.Equation equation) {
      Polynomial value = Polynomial.variable(variable).plus(-1, equation.residual());
      Derived step = sums == null ? null : sums.stepOf(value);
      derived.put(variable, step != null ? step : new Derived.Expression(expand(value, factor)));
    } else if (table != null) {
      int parents = table.sizes.length - 1;
      int[] entries = entries(factor, parents);
      for (int i = 0; i < entries.length; i++) {
        int row = entries[i] * table.sizes[parents];
        entries[i] = 0;
        while (table.logs[row + entries[i]] != 0) {
          entries[i]++;
        }
      }
      derived.put(variable, new Lookup(roots.toArray(), graph.variables.sizes(roots), entries));
    }
  }

  private FactorGraph rewrite() {
    Factors rewritten = new Factors();
    for (int factor = 0; factor < graph.factors.count(); factor++) {
      if (holdsDerived(factor)) {
        rewritten.add(
            rewrite(factor, rewritten),
            roots,
            graph.factors.child(factor),
            graph.factors.origin(factor));
      } else {
        rewritten.keep(graph.factors, factor);
      }
    }
    return new FactorGraph(graph.model, rewritten, graph.known, derived, graph.gaps);
  }

  private boolean holdsDerived(int factor) {
    for (int slot = 0; slot < graph.arity(factor); slot++) {
      if (derived.containsKey(graph.factors.variable(factor, slot))) {
        return true;
      }
    }
    return false;
  }

  private Potential rewrite(int factor, Factors rewritten) {
    roots.clear();
    if (solved.containsKey(factor)
        || (derived.containsKey(graph.child(factor)) && graph.factors.isDeterministic(factor))) {
      return solved.getOrDefault(factor, Table.ONE);
    }
    Table table = graph.tables[factor];
    if (table != null) {
      int[] entries = entries(factor, table.sizes.length);
      double[] logs = new double[entries.length];
      for (int i = 0; i < logs.length; i++) {
        logs[i] = table.logs[entries[i]];
      }
      return rewritten.share(new Table(graph.variables.sizes(roots), logs));
    }
    Potential expanded =
        graph.factors.potential(factor).map(polynomial -> expand(polynomial, factor));
    if (expanded instanceof Potential.Mixture mixture) {
      List<Potential> branches = new ArrayList<>();
      for (int entry : entries(factor, mixture.sizes().length)) {
        branches.add(mixture.branches().get(entry));
      }
      if (!roots.isEmpty()) {
        return new Potential.Mixture(graph.variables.sizes(roots), branches);
      }
      expanded = branches.get(0);
    }
    boolean[] open = {false};
    expanded.forEachContinuous(variable -> open[0] = true);
    return open[0]
        ? expanded
        : new Table(Table.ONE.sizes, new double[] {expanded.logValue(variable -> 0)});
  }

  /**
   * Finds the roots behind a factor's first slots, and the entry that each of their joint states
   * selects.
   */
  private int[] entries(int factor, int slots) {
    roots.clear();
    Lookup[] lookups = new Lookup[slots];
    for (int slot = 0; slot < slots; slot++) {
      int variable = graph.factors.variable(factor, slot);
      lookups[slot] = (Lookup) derived.get(variable);
      for (int root : lookups[slot] == null ? new int[] {variable} : lookups[slot].roots()) {
        roots.addIfAbsent(root);
      }
    }
    int[] sizes = graph.variables.sizes(roots);
    if (Assignments.count(sizes) > Limit.TABLE.most()) {
      throw Limit.TABLE.exceeded(
          graph.factors.span(factor),
          "Mean field writes deterministic variables out in full; try `infer bp`.",
          "bp");
    }
    int[] entries = new int[(int) Assignments.count(sizes)];
    spend(entries.length, factor);
    int[] states = new int[sizes.length];
    for (int i = 0; i < entries.length; i++, Assignments.next(states, sizes)) {
      for (int slot = 0; slot < states.length; slot++) {
        stateOf[roots.get(slot)] = states[slot];
      }
      for (int slot = 0; slot < slots; slot++) {
        int variable = graph.factors.variable(factor, slot);
        entries[i] =
            entries[i] * graph.states[variable]
                + (lookups[slot] == null ? stateOf[variable] : lookups[slot].stateGiven(stateOf));
      }
    }
    return entries;
  }

  private Polynomial expand(Polynomial polynomial, int factor) {
    for (Polynomial.Summand term = polynomial.terms(); term != null; term = term.next()) {
      double size =
          Monomial.evaluate(
              term.monomial(),
              variable -> definition(variable) == null ? 1 : definition(variable).termCount() + 1);
      Limit.PRODUCT_TERMS.check(size, graph.factors.span(factor));
      // A term takes the memory of several table entries.
      spend(10 * size, factor);
    }
    Polynomial expanded = polynomial.substitute(this::definition);
    Limit.DEGREE.check(expanded.degree(), graph.factors.span(factor));
    return expanded;
  }

  private Polynomial definition(int variable) {
    if (derived.get(variable) instanceof Derived.Increment step) {
      derived.put(variable, new Derived.Expression(step.writeOut(derived)));
    }
    return derived.get(variable) instanceof Derived.Expression expression
        ? expression.polynomial()
        : null;
  }

  private void spend(double amount, int factor) {
    terms += amount;
    Limit.TERMS.check(terms, graph.factors.span(factor));
  }
}
