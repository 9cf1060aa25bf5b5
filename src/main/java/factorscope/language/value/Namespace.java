package factorscope.language.value;

import factorscope.language.value.Scope.Role;
import factorscope.math.collections.IntList;
import factorscope.model.Domain;
import factorscope.model.Expr;
import factorscope.model.ModelError;
import factorscope.model.Origin;
import factorscope.model.Variables;
import java.util.ArrayList;
import java.util.List;

/** Creates variables and files them under their names and indices. */
public final class Namespace {
  private final Scope scope;
  private final Evaluator evaluator;
  private final Variables variables;
  private final Budget budget;

  /** The left side of a statement, with what it holds so far (null if it is new). */
  public record Place(Expr site, IntList indices, Value held) {
    /** The variable that is there already, or -1. */
    public int variable() {
      return variableOf(held);
    }
  }

  public Namespace(Scope scope, Evaluator evaluator, Variables variables, Budget budget) {
    this.scope = scope;
    this.evaluator = evaluator;
    this.variables = variables;
    this.budget = budget;
  }

  public static Expr.Name baseOf(Expr left) {
    return (Expr.Name) (left instanceof Expr.Index index ? index.base() : left);
  }

  /** The variable that a value is just the name of, or -1. */
  public static int variableOf(Value value) {
    return value instanceof Value.Discrete discrete
        ? discrete.variable
        : value instanceof Value.Real real
            ? real.variable
            : value instanceof Value.Known known ? known.variable : -1;
  }

  public Place locate(Expr left) {
    return locate(left, indicesOf(left));
  }

  public Place locate(Expr left, IntList indices) {
    Value held = heldAt(left, indices);
    if (held instanceof ArrayValue) {
      throw evaluator.operations.fault(
          left, "is a whole array. Give each entry its own statement, in a `for` loop.");
    }
    return new Place(left, indices, held);
  }

  /**
   * The entries of a left side that stands for a vector or a square matrix, row by row. A new one
   * counts from 1.
   */
  public List<Place> locateArray(Expr left, int rank, int length) {
    IntList indices = indicesOf(left);
    List<Place> places = List.of(new Place(left, indices, heldAt(left, indices)));
    for (int below = rank - 1; below >= 0; below--) {
      List<Place> entries = new ArrayList<>();
      for (Place place : places) {
        addEntries(place, length, below > 0, entries);
      }
      places = entries;
    }
    return places;
  }

  private void addEntries(Place whole, int length, boolean areRows, List<Place> into) {
    ArrayValue vector = whole.held instanceof ArrayValue array ? array : null;
    if (whole.held != null
        && (vector == null
            || vector.size() != length
            || (vector.get(vector.low()) instanceof ArrayValue) != areRows)) {
      throw evaluator.operations.fault(
          whole.site,
          "must be an array of "
              + length
              + (areRows ? " rows" : " entries")
              + ", to match its distribution.");
    }
    for (int i = 0; i < length; i++) {
      int index = (vector == null ? 1 : vector.low()) + i;
      IntList indices = new IntList();
      for (int d = 0; d < whole.indices.size(); d++) {
        indices.add(whole.indices.get(d));
      }
      indices.add(index);
      into.add(new Place(whole.site, indices, vector == null ? null : vector.get(index)));
    }
  }

  public IntList indicesOf(Expr left) {
    IntList indices = new IntList();
    if (left instanceof Expr.Index site) {
      for (Expr index : site.indices()) {
        indices.add(evaluator.integer(index));
      }
    }
    return indices;
  }

  private Value heldAt(Expr left, IntList indices) {
    Expr.Name name = baseOf(left);
    Value held = scope.find(name);
    if (held != null && scope.role(name) == Role.CONSTANT) {
      throw evaluator.operations.fault(
          name,
          "is a constant, so it cannot be a variable too. To observe it, write `data` in place of `const`.");
    }
    if (scope.role(name) == Role.DATA && !indices.isEmpty()) {
      Expr.Index site =
          left instanceof Expr.Index element
              ? element
              : new Expr.Index(left, List.of(), left.span());
      for (int d = 0; d < indices.size(); d++) {
        held = evaluator.arrays.index(held, new Value.Num(indices.get(d)), site);
      }
      return held;
    }
    for (int d = 0; held != null && d < indices.size(); d++) {
      if (!(held instanceof ArrayValue array)) {
        throw evaluator.operations.fault(
            left, "has more indices than " + ModelError.quote(name.text()) + " had before.");
      }
      held = array.get(indices.get(d));
    }
    return held;
  }

  /**
   * The variable at this place, which is created if there is none yet. Data there is its evidence.
   */
  public int obtain(Place place, Domain domain, Origin origin) {
    if (place.variable() >= 0) {
      return place.variable();
    }
    int variable = variables.add(baseOf(place.site).text(), place.indices, domain, origin);
    if (place.held == Constants.MISSING) {
      variables.markAsMissing(variable);
    }
    if (place.held == null || place.held == Constants.MISSING) {
      store(
          place,
          domain.isDiscrete() ? new Value.Discrete(variable, domain) : new Value.Real(variable));
    } else {
      double value = evaluator.operations.number(place.held, place.site);
      Evidence.observe(variables, variable, place.held, place.site.span());
      variables.markAsDatum(variable);
      store(place, new Value.Known(value, variable));
    }
    return variable;
  }

  /** Makes a name stand for an expression, if anything uses it. Returns whether it did. */
  public boolean abbreviate(Place place, Value value) {
    Expr.Name name = baseOf(place.site);
    if (scope.isUsed(name)) {
      scope.markAsAlias(name);
      store(place, value);
    }
    return scope.isUsed(name);
  }

  /** Creates a variable that equals a constant. */
  public void fix(Place place, double value, Origin origin) {
    int variable = variables.add(baseOf(place.site).text(), place.indices, Domain.REAL, origin);
    variables.observe(variable, value);
    store(place, new Value.Known(value, variable));
  }

  private void store(Place place, Value value) {
    Expr.Name name = baseOf(place.site);
    int rank = place.indices.size();
    if (scope.find(name) == null) {
      scope.define(name, rank == 0 ? value : new ArrayValue(), Role.VARIABLE);
    }
    if (rank == 0) {
      scope.replace(name, value);
      return;
    }
    ArrayValue array = (ArrayValue) scope.find(name);
    for (int d = 0; d < rank; d++) {
      int index = place.indices.get(d);
      budget.spend(array.growth(index), place.site.span());
      array.expect(value);
      if (d == rank - 1) {
        array.put(index, value);
      } else {
        if (array.get(index) == null) {
          array.put(index, new ArrayValue());
        }
        array = (ArrayValue) array.get(index);
      }
    }
  }
}
