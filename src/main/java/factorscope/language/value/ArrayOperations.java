package factorscope.language.value;

import factorscope.language.value.Value.Deferred;
import factorscope.language.value.Value.Num;
import factorscope.language.value.Value.Real;
import factorscope.model.Expr;
import factorscope.model.ModelError;
import factorscope.model.Operator;
import factorscope.term.Elementary;
import factorscope.term.Polynomial;
import factorscope.term.Term;
import java.util.ArrayList;
import java.util.List;

/** Indexing, and the functions that take arrays. */
public final class ArrayOperations {
  private final Operations operations;
  private final Scope scope;
  private final Budget budget;

  ArrayOperations(Operations operations, Scope scope, Budget budget) {
    this.scope = scope;
    this.operations = operations;
    this.budget = budget;
  }

  public Value index(Value base, Value index, Expr.Index site) {
    if (base instanceof Deferred
        || (base instanceof ArrayValue && index.isPending() && !(index instanceof ArrayValue))) {
      return new Deferred(Operator.INDEX, site, base, index);
    }
    if (!(base instanceof ArrayValue array)) {
      throw operations.fault(
          site, "has more indices than " + operations.quote(site.base()) + " has dimensions.");
    }
    int position =
        index instanceof Value.State state
            ? array.low() + state.position
            : operations.integer(index, site);
    Value item = array.get(position);
    if (item != null) {
      return item;
    }
    String name = operations.quote(site.base());
    String wanted =
        index instanceof Value.State state
            ? ModelError.quote(state.name()) + ", state number " + (state.position + 1)
            : "index " + position;
    if (position >= array.low() && position <= array.high()) {
      throw operations.fault(
          site, "asks for " + wanted + ", which " + name + " has not been given yet.");
    }
    String extent =
        array.size() == 0 ? " is empty" : " runs from " + array.low() + " to " + array.high();
    String advice =
        position == 0 && array.low() == 1 ? " Arrays count from 1, so a state 0 needs `+ 1`." : "";
    throw operations.fault(
        site, "asks for " + wanted + ", but " + name + extent + " there." + advice);
  }

  Value call(Operator function, Value[] arguments, Expr site) {
    for (Value argument : arguments) {
      // It may yet turn out to be an array.
      if (argument instanceof Deferred) {
        return new Deferred(function, site, arguments);
      }
    }
    if (function.givesArray()) {
      return operations.matrices.call(function, arguments, site);
    }
    return switch (function) {
      case LEN, ROWS -> new Num(array(arguments[0], site).size());
      case COLS -> {
        ArrayValue matrix = array(arguments[0], site);
        if (!(matrix.get(matrix.low()) instanceof ArrayValue row)) {
          throw operations.fault(site, "needs a matrix, such as `[[1, 2], [3, 4]]`.");
        }
        yield new Num(row.size());
      }
      case DOT ->
          dot(array(arguments[0], site), array(arguments[1], site), scope.isFixed(site), site);
      default -> fold(function, scalars(new ArrayValue(arguments), site), site);
    };
  }

  Value dot(ArrayValue left, ArrayValue right, boolean dropsZeros, Expr site) {
    Polynomial weighted = weightedSum(left, right);
    weighted = weighted != null ? weighted : weightedSum(right, left);
    if (weighted != null) {
      budget.spend(2.0 * left.size(), site.span());
      return operations.binary(Operator.ADD, Value.of(weighted), Constants.FALSE, site);
    }
    List<Value> a = scalars(left, site);
    List<Value> b = scalars(right, site);
    if (a.size() != b.size()) {
      throw operations.fault(
          site,
          "needs arrays of one length, but has " + a.size() + " and " + b.size() + " entries.");
    }
    Polynomial.Builder linear = new Polynomial.Builder();
    List<Value> terms = new ArrayList<>();
    for (int i = 0; i < a.size(); i++) {
      if (a.get(i) instanceof Num weight && b.get(i) instanceof Real real) {
        linear.add(weight.value, real.polynomial());
      } else if (!dropsZeros
          || !(Operations.vanishes(Operator.MULTIPLY, a.get(i), b.get(i))
              || Operations.vanishes(Operator.MULTIPLY, b.get(i), a.get(i)))) {
        terms.add(operations.binary(Operator.MULTIPLY, a.get(i), b.get(i), site));
      }
    }
    return operations.binary(
        Operator.ADD, Value.of(linear.build()), fold(Operator.SUM, terms, site), site);
  }

  /**
   * The usual case, a row of data times real variables, with no list of either. Null in any other.
   */
  private static Polynomial weightedSum(ArrayValue weights, ArrayValue reals) {
    if (weights.size() != reals.size()) {
      return null;
    }
    Polynomial.Builder sum = new Polynomial.Builder();
    for (int i = 0; i < weights.size(); i++) {
      double weight = weights.number(i);
      if (Double.isNaN(weight) || !(reals.get(reals.low() + i) instanceof Real real)) {
        return null;
      }
      sum.add(weight, real.polynomial());
    }
    return sum.build();
  }

  private Value fold(Operator function, List<Value> terms, Expr site) {
    for (Value term : terms) {
      if (term.isPending()) {
        return new Deferred(function, site, terms.toArray(new Value[0]));
      }
    }
    if (function == Operator.SUM) {
      return sum(terms, site);
    }
    if (terms.isEmpty() && function != Operator.PROD) {
      throw operations.fault(site, "needs at least one number.");
    }
    Value result = terms.isEmpty() ? Constants.TRUE : terms.get(0);
    for (int i = 1; i < terms.size(); i++) {
      result =
          operations.binary(
              function == Operator.PROD ? Operator.MULTIPLY : function, result, terms.get(i), site);
    }
    return result;
  }

  /** Gathers the real terms first, since adding them one by one would take quadratic time. */
  private Value sum(List<Value> terms, Expr site) {
    Polynomial.Builder reals = new Polynomial.Builder();
    Value others = Constants.FALSE;
    boolean hasPowers = false;
    for (Value term : terms) {
      hasPowers |= term.unexpanded != null;
      if (term instanceof Real real) {
        reals.add(1, real.polynomial());
      } else {
        others = operations.binary(Operator.ADD, others, term, site);
      }
    }
    Value sum = operations.binary(Operator.ADD, Value.of(reals.build()), others, site);
    if (!hasPowers || terms.size() == 1) {
      return hasPowers ? terms.get(0) : sum;
    }
    Term unexpanded = operations.term(terms.get(0), site);
    for (Value term : terms.subList(1, terms.size())) {
      unexpanded = Elementary.ADD.of(unexpanded, operations.term(term, site));
    }
    if (sum instanceof Real real) {
      sum = new Real(real.polynomial());
      sum.unexpanded = unexpanded;
      return sum;
    }
    return sum.hasUnknowns() ? Value.of(unexpanded) : sum;
  }

  private List<Value> scalars(ArrayValue array, Expr site) {
    List<Value> scalars = new ArrayList<>();
    array.flattenInto(scalars);
    budget.spend(scalars.size(), site.span());
    return scalars;
  }

  public ArrayValue array(Value value, Expr site) {
    if (value instanceof ArrayValue array) {
      return array;
    }
    throw operations.fault(site, "needs an array here, but has " + value.describe() + ".");
  }
}
