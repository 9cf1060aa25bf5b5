package factorscope.language;

import factorscope.distribution.Finite;
import factorscope.language.syntax.Statement;
import factorscope.language.value.ArrayValue;
import factorscope.language.value.Budget;
import factorscope.language.value.Cases;
import factorscope.language.value.Conditions;
import factorscope.language.value.Constants;
import factorscope.language.value.Evaluator;
import factorscope.language.value.Evidence;
import factorscope.language.value.Namespace;
import factorscope.language.value.Namespace.Place;
import factorscope.language.value.Operations;
import factorscope.language.value.Value;
import factorscope.math.collections.IntList;
import factorscope.model.Domain;
import factorscope.model.Expr;
import factorscope.model.Factors;
import factorscope.model.Limit;
import factorscope.model.ModelError;
import factorscope.model.Operator;
import factorscope.model.Origin;
import factorscope.model.Potential;
import factorscope.model.Signature;
import factorscope.model.Span;
import factorscope.model.Support;
import factorscope.model.Table;
import factorscope.model.Variables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/**
 * Adds the variables and factors of the statements {@code ~}, {@code =}, {@code factor} and {@code
 * observe}.
 */
final class FactorReader {
  private static final int MOST_LISTED_COUNT = 1000;

  private final Evaluator evaluator;
  private final Operations operations;
  private final Namespace names;
  private final Variables variables;
  private final Factors factors;
  private final Budget budget;
  private final Cases cases;
  private final Potentials potentials;

  /** Of the statements in loops. */
  private final IdentityHashMap<Expr, Call> calls = new IdentityHashMap<>();

  /** The domains that draws have made, by their distribution's first state and their size. */
  private final Map<Integer, Domain> ranges = new HashMap<>();

  FactorReader(
      Evaluator evaluator, Namespace names, Budget budget, Variables variables, Factors factors) {
    this.evaluator = evaluator;
    this.names = names;
    this.budget = budget;
    this.variables = variables;
    this.factors = factors;
    operations = evaluator.operations;
    cases = new Cases(evaluator, variables, budget);
    potentials = new Potentials(operations, cases, variables, factors, budget);
  }

  void draw(Origin origin) {
    Call call = origin.plate() == null ? null : calls.get(origin.right());
    if (call == null) {
      call = new Call((Expr.Law) origin.right(), evaluator);
      if (origin.plate() != null) {
        calls.put(origin.right(), call);
      }
    }

    evaluateArguments(call);
    if (call.distribution instanceof Finite finite && hasStates(origin, call, finite)) {
      drawState(origin, call, finite);
    } else if (call.signature.support().rank == 0) {
      drawScalar(origin, call);
    } else {
      drawArray(origin, call);
    }
  }

  private void evaluateArguments(Call call) {
    cases.clear();
    for (WrittenArgument argument : call.arguments) {
      argument.evaluate(evaluator);
      cases.include(argument.open);
    }
  }

  /**
   * The potential of a draw in a loop that has just been read, with other values for some of its
   * parts. Null if they do not suit it.
   */
  Potential redraw(Origin origin, int[] members, IdentityHashMap<Expr, Value> standIns) {
    Call call = calls.get(origin.right());
    evaluator.standIns = standIns;
    try {
      evaluateArguments(call);
      return potentials.ofDraw(origin, call, members);
    } catch (ModelError unsuited) {
      return null;
    } finally {
      evaluator.standIns = null;
    }
  }

  /**
   * What obtains the variable on the left in later passes of a statement that has been read in a
   * loop.
   */
  ToIntFunction<Place> childMaker(Origin origin, Domain domain) {
    Call call = calls.get(origin.right());
    return call == null || domain.isDiscrete()
        ? place -> names.obtain(place, domain, origin)
        : place -> obtain(origin, call.signature, place);
  }

  /** A count is held as a number where it is data, or has too many values to list. */
  private boolean hasStates(Origin origin, Call call, Finite finite) {
    if (call.signature.support().hasStates()) {
      return true;
    }
    Place place = names.locate(origin.left());
    return place.variable() >= 0
        ? variables.domain(place.variable()).isDiscrete()
        : (place.held() == null || place.held() == Constants.MISSING)
            && mostCount(origin, call, finite) <= MOST_LISTED_COUNT;
  }

  private double mostCount(Origin origin, Call call, Finite finite) {
    double most = 0;
    for (int left = cases.begin(0, origin.span()); left > 0; left--, cases.next()) {
      most = Math.max(most, cases.inCase(() -> finite.mostCount(call.finish(cases))));
    }
    return most;
  }

  private Domain statesOf(Finite finite, int size) {
    return ranges.computeIfAbsent(
        2 * size + finite.firstState(), key -> Domain.range(finite.firstState(), size));
  }

  private void drawState(Origin origin, Call call, Finite finite) {
    Place place = names.locate(origin.left());
    Domain domain = place.variable() < 0 ? null : variables.domain(place.variable());
    if (domain != null && !domain.isDiscrete()) {
      throw operations.fault(
          origin.left(), "is continuous, but `" + call.signature.name() + "` is discrete.");
    }
    if (domain == null && !call.signature.support().hasStates()) {
      domain = statesOf(finite, 1 + (int) mostCount(origin, call, finite));
    }
    Potential potential = potentials.ofChoice(origin, call, finite, domain);
    if (domain == null) {
      int[] sizes =
          potential instanceof Table table ? table.sizes : ((Potential.Mixture) potential).sizes();
      domain = statesOf(finite, sizes[sizes.length - 1]);
    }
    addChoice(origin, potential, names.obtain(place, domain, origin));
  }

  private void addChoice(Origin origin, Potential potential, int child) {
    if (cases.scope.indexOf(child) >= 0) {
      throw loop(origin);
    }
    cases.scope.add(child);
    factors.add(potential, cases.scope, child, origin);
  }

  private void drawScalar(Origin origin, Call call) {
    Place place = names.locate(origin.left());
    int child = obtain(origin, call.signature, place);
    for (int i = 0; place.variable() >= 0 && i < call.arguments.length; i++) {
      refuseLoop(origin, child, call.arguments[i].open);
    }
    factors.add(potentials.ofDraw(origin, call, new int[] {child}), cases.scope, child, origin);
  }

  private void drawArray(Origin origin, Call call) {
    Support support = call.signature.support();
    cases.begin(0, origin.span());
    int length = cases.inCase(() -> call.distribution.length(call.finish(cases)));
    Limit.VECTOR.check(length, call.arguments[0].span());
    List<Place> places = names.locateArray(origin.left(), support.rank, length);
    int[] members = new int[places.size()];
    Arrays.setAll(members, i -> obtain(origin, call.signature, places.get(i)));
    if (support == Support.SIMPLEX) {
      potentials.chances.addSimplex(members);
    }
    factors.add(potentials.ofDraw(origin, call, members), cases.scope, -1, origin);
  }

  /** The continuous variable that a distribution is to be that of. */
  private int obtain(Origin origin, Signature law, Place place) {
    Domain domain = law.support().domain();
    boolean isCount = law.support().entry() == Support.COUNT;
    int existing = place.variable();
    if (existing >= 0 && domain.isUnit()) {
      throw operations.fault(
          origin.left(),
          "already exists, from line "
              + variables.origin(existing).span().line()
              + ". `"
              + law.name()
              + "` must be the statement that creates it.");
    }
    if (existing >= 0 && variables.domain(existing).isDiscrete()) {
      throw operations.fault(
          origin.left(),
          "is discrete, but `"
              + law.name()
              + (isCount ? "` has no largest count." : "` is continuous."));
    }
    int variable = names.obtain(place, domain, origin);
    if (domain.isPositive() && !variables.domain(variable).isUnit()) {
      variables.narrow(variable, domain);
    }
    if (isCount
        && variables.isObserved(variable)
        && !Support.COUNT.contains(variables.evidence(variable))) {
      throw operations.fault(
          origin.left(),
          "is "
              + variables.observedLabel(variable)
              + ", but a count is a whole number, 0 or more.");
    }
    return variable;
  }

  private void refuseLoop(Origin origin, int child, Value argument) {
    if (argument.hasUnknowns() && !argument.isPending() && !(argument instanceof ArrayValue)) {
      operations
          .term(argument, origin.right())
          .forEachVariable(
              parent -> {
                if (parent == child) {
                  throw loop(origin);
                }
              });
    }
  }

  private ModelError loop(Origin origin) {
    return operations.fault(origin.left(), "cannot depend on itself.");
  }

  /**
   * Adds a {@code propose} statement's distribution to a list of its own. It changes no variable.
   */
  void propose(Statement.Directive directive, Factors proposals) {
    Span span = directive.target().span().to(directive.valueSpan());
    Origin origin = new Origin(0, span, null, directive.target(), directive.value(), null);
    int[] members = evaluator.variablesOf(directive.target());
    Call call = new Call((Expr.Law) directive.value(), evaluator);
    Support support = call.signature.support();
    if (members.length == 0
        || (support.rank == 0) != (evaluator.evaluate(directive.target()).rank() == 0)) {
      throw operations.fault(
          directive.target(), "has not the shape of what `" + call.signature.name() + "` gives.");
    }
    evaluateArguments(call);
    Domain domain = variables.domain(members[0]);
    Potential potential;
    if (call.distribution instanceof Finite finite && domain.isDiscrete()) {
      potential = potentials.ofChoice(origin, call, finite, domain);
      cases.scope.add(members[0]);
    } else if (domain.isDiscrete() || support.hasStates()) {
      throw operations.fault(
          directive.target(),
          (domain.isDiscrete() ? "is discrete" : "is continuous")
              + ", which `"
              + call.signature.name()
              + "` cannot propose.");
    } else {
      refuseLoop(origin, members[0], call.arguments[0].open);
      potential = potentials.ofDraw(origin, call, members);
    }
    proposals.add(potential, cases.scope, support.rank == 0 ? members[0] : -1, origin);
  }

  void define(Origin origin) {
    define(origin, names.indicesOf(origin.left()), evaluator.evaluate(origin.right()));
  }

  /** An array is defined entry by entry. */
  private void define(Origin origin, IntList indices, Value value) {
    if (value.rank() > 0
        && indices.size() == names.indicesOf(origin.left()).size()
        && !value.isPending()
        && !value.hasUnknowns()) {
      throw operations.fault(
          origin.right(),
          "is an array, which a variable cannot equal. For a constant array, start the line with `const`.");
    }
    if (value.rank() > 0 && firstCase(origin, value) instanceof ArrayValue shape) {
      Expr.Index site = new Expr.Index(origin.right(), List.of(), origin.right().span());
      for (int i = 0; i < shape.size(); i++) {
        IntList longer = new IntList();
        for (int index : indices.toArray()) {
          longer.add(index);
        }
        longer.add(i + 1);
        define(origin, longer, evaluator.arrays.index(value, new Value.Num(shape.low() + i), site));
      }
    } else {
      define(origin, names.locate(origin.left(), indices), value);
    }
  }

  private Value firstCase(Origin origin, Value value) {
    if (value instanceof ArrayValue) {
      return value;
    }
    cases.clear();
    cases.include(value);
    cases.begin(0, origin.span());
    return cases.inCase(() -> cases.finish(value));
  }

  private void define(Origin origin, Place place, Value value) {
    if (place.held() == null && value instanceof Value.Num number) {
      names.fix(place, number.value, origin);
      return;
    }
    if (place.held() instanceof Value.Known known && !variables.isDatum(known.variable)) {
      throw operations.fault(
          origin.left(),
          "already has a value, from line " + variables.origin(known.variable).span().line() + ".");
    }
    cases.clear();
    cases.include(value);
    List<Value> outcomes = new ArrayList<>();
    boolean real = false;
    boolean compares = false;
    boolean isBinary = true;
    boolean isPolynomial = true;
    for (int left = cases.begin(1, origin.span()); left > 0; left--, cases.next()) {
      Value outcome = cases.inCase(() -> cases.finish(value));
      real |= outcome.hasUnknowns();
      isPolynomial &= outcome.isPolynomial();
      compares |= outcome instanceof Value.Constraint;
      isBinary &= Conditions.isCondition(outcome);
      outcomes.add(outcome);
    }
    Domain declared = place.variable() < 0 ? null : variables.domain(place.variable());
    if (compares && isBinary && (declared == null || declared.isZeroOrOne())) {
      Domain domain =
          declared != null ? declared : ranges.computeIfAbsent(4, key -> Domain.range(0, 2));
      addChoice(
          origin,
          potentials.ofComparison(origin, domain, value),
          names.obtain(place, domain, origin));
    } else if (!isPolynomial) {
      defineFunction(origin, place, value, outcomes);
    } else if (declared == null ? real : !declared.isDiscrete()) {
      int child = names.obtain(place, Domain.REAL, origin);
      refuseLoop(origin, child, value);
      factors.add(potentials.ofEquation(origin, child, value), cases.scope, child, origin);
    } else {
      Domain domain = declared != null ? declared : potentials.domainOf(outcomes, origin.right());
      Table table =
          potentials.conditionalTable(
              origin, domain, () -> potentials.certainty(domain, cases.finish(value), origin));
      addChoice(origin, table, names.obtain(place, domain, origin));
    }
  }

  /**
   * No method passes messages through a function that is no polynomial. So it is written out in
   * what uses it, and is a variable only where nothing does.
   */
  private void defineFunction(Origin origin, Place place, Value value, List<Value> outcomes) {
    if (place.held() != null) {
      throw operations.fault(
          origin.left(),
          "already exists, so it cannot equal a function that is no polynomial. Give the function a name of its own, or add noise with `Normal`.");
    }
    for (Value outcome : outcomes) {
      // Each use holds all of it, and a node takes the memory of many table entries.
      budget.spend(20.0 * operations.term(outcome, origin.right()).size(), origin.span());
    }
    if (!names.abbreviate(place, value)) {
      int child = names.obtain(place, Domain.REAL, origin);
      factors.add(potentials.ofFunction(origin, child, value), cases.scope, child, origin);
    }
  }

  void observe(Origin origin) {
    Expr condition = origin.right();
    if (condition instanceof Expr.Chain chain && chain.operators().get(0) == Operator.EQUAL) {
      Expr left = chain.operands().get(0);
      Value subject = evaluator.evaluate(left);
      if (subject instanceof ArrayValue) {
        observeAll(subject, evaluator.constant(chain.operands().get(1)), chain);
        return;
      }
      if (subject instanceof Value.Constraint
          && evaluator.evaluate(chain.operands().get(1)) == Constants.MISSING) {
        return;
      }
      if (Namespace.variableOf(subject) >= 0) {
        Value value = evaluator.evaluateAgainst(chain.operands().get(1), subject, left);
        if (value == Constants.MISSING) {
          return;
        }
        if (!value.isPending() && (value instanceof ArrayValue || !value.hasUnknowns())) {
          Evidence.observe(
              variables, Namespace.variableOf(subject), value, chain.operands().get(1).span());
          return;
        }
      }
    }
    Value value = evaluator.evaluate(condition);
    if ((value.hasUnknowns() && !value.isPending() && !(value instanceof Value.Constraint))
        || value instanceof ArrayValue
        || (value instanceof Value.Discrete variable && !variable.domain.isZeroOrOne())) {
      String name = operations.text(condition);
      throw new ModelError(
          condition.span(),
          "Say what was observed, as in "
              + ModelError.quote("observe " + name + " = …")
              + " or "
              + ModelError.quote("observe " + name + " > 0")
              + ".");
    }
    addFactor(origin, value);
  }

  private void observeAll(Value subject, Value value, Expr site) {
    if (subject instanceof ArrayValue array
        && value instanceof ArrayValue values
        && array.size() == values.size()) {
      for (int i = 0; i < array.size(); i++) {
        observeAll(array.at(i), values.at(i), site);
      }
    } else if (Namespace.variableOf(subject) < 0 || value.rank() > 0) {
      throw operations.fault(
          site, "must have an array of variables on the left, and as many values on the right.");
    } else if (value != Constants.MISSING) {
      Evidence.observe(variables, Namespace.variableOf(subject), value, site.span());
    }
  }

  void factor(Origin origin) {
    addFactor(origin, evaluator.evaluate(origin.right()));
  }

  private void addFactor(Origin origin, Value value) {
    cases.clear();
    cases.include(value);
    factors.add(potentials.ofFactor(origin, value), cases.scope, -1, origin);
  }
}
