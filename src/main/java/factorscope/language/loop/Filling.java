package factorscope.language.loop;

import factorscope.language.value.ArrayValue;
import factorscope.language.value.Namespace;
import factorscope.language.value.Value;
import factorscope.model.Domain;
import factorscope.model.Template;
import factorscope.model.Variables;
import factorscope.term.Polynomial;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What one {@link Hole} held in the pass that a template was made from, and so must hold in its
 * other rows.
 */
public final class Filling {
  /** Smaller numbers might make a term vanish, and larger ones go past a limit. */
  private static final double SMALLEST = 1e-20;

  final Hole hole;
  final Value value;

  /** The vector of real variables that the hole held, if this is one entry of it; else null. */
  private final ArrayValue whole;

  private final int place;

  /** Its domain before the statement ran, if it is a variable. */
  private final Domain domain;

  /** Null unless it is a number or a vector of them. */
  final double[] numbers;

  private final int version;

  /** A variable's place in the scope, and whether an earlier hole has the same. */
  int slot = -1;

  boolean sharesSlot;

  /** Where its numbers go among a row's own, or -1 if every row must have the same. */
  int firstColumn = -1;

  /**
   * One for each hole. If vectors are opened, one of real variables that varies has one for each
   * entry, so that other rows can have other vectors.
   */
  public static Filling[] of(Hole[] holes, int row, Variables variables, boolean opensVectors) {
    List<Filling> all = new ArrayList<>();
    for (Hole hole : holes) {
      Value held = hole.at(row);
      if (opensVectors
          && hole.varies()
          && held instanceof ArrayValue vector
          && isReal(vector, variables)) {
        for (int place = 0; place < vector.size(); place++) {
          all.add(new Filling(hole, vector, place, vector.at(place), variables));
        }
      } else {
        all.add(new Filling(hole, null, 0, held, variables));
      }
    }
    return all.toArray(new Filling[0]);
  }

  private static boolean isReal(ArrayValue vector, Variables variables) {
    boolean isReal = vector.size() > 0;
    for (int place = 0; isReal && place < vector.size(); place++) {
      isReal =
          vector.at(place) instanceof Value.Real real
              && real.variable >= 0
              && variables.domain(real.variable).isReal();
    }
    return isReal;
  }

  private Filling(Hole hole, ArrayValue whole, int place, Value value, Variables variables) {
    this.hole = hole;
    this.whole = whole;
    this.place = place;
    this.value = value;
    domain = variable() < 0 ? null : variables.domain(variable());
    version = value instanceof ArrayValue array ? array.version() : 0;
    numbers =
        value instanceof Value.Num number
            ? new double[] {number.value}
            : hole.varies() && value instanceof ArrayValue array ? numbersOf(array) : null;
  }

  private static double[] numbersOf(ArrayValue array) {
    double[] numbers = new double[array.size()];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = array.number(i);
      if (Double.isNaN(numbers[i])) {
        return null;
      }
    }
    return array.low() == 1 ? numbers : null;
  }

  /** The unknown variable that it is, or -1. */
  int variable() {
    return value instanceof Value.Num ? -1 : Namespace.variableOf(value);
  }

  boolean isEntry() {
    return whole != null;
  }

  /** The same number or vector, with a placeholder for each number. */
  Value withPlaceholders(int first) {
    Value[] items = new Value[numbers.length];
    Arrays.setAll(items, i -> new Value.Real(Polynomial.variable(Template.number(first + i))));
    return value instanceof ArrayValue ? new ArrayValue(items) : items[0];
  }

  /** Whether a pass fills the hole alike. Its variable or its numbers are written into the row. */
  @SuppressWarnings("ReferenceEquality")
  boolean fits(int pass, Variables variables, int[] scope, double[] row) {
    if (hole.column() != null) {
      return takes(0, hole.column().values[pass], row);
    }
    Value held = hole.reference().at(pass);
    if (whole != null) {
      held =
          held instanceof ArrayValue vector
                  && vector.low() == whole.low()
                  && vector.size() == whole.size()
              ? vector.at(place)
              : null;
    }
    if (domain != null) {
      int variable =
          held instanceof Value.Discrete discrete
              ? (discrete.domain == domain ? discrete.variable : -1)
              : held instanceof Value.Real real
                      && real.variable >= 0
                      && variables.domain(real.variable) == domain
                  ? real.variable
                  : -1;
      if (slot < 0) {
        return variable >= 0;
      }
      boolean fits = variable >= 0 && (!sharesSlot || scope[slot] == variable);
      scope[slot] = variable;
      return fits;
    }
    if (numbers == null) {
      return held == value && (!(held instanceof ArrayValue array) || array.version() == version);
    }
    if (!(value instanceof ArrayValue)) {
      return held instanceof Value.Num number && takes(0, number.value, row);
    }
    boolean fits =
        held instanceof ArrayValue array && array.low() == 1 && array.size() == numbers.length;
    for (int i = 0; fits && i < numbers.length; i++) {
      fits = takes(i, ((ArrayValue) held).number(i), row);
    }
    return fits;
  }

  private boolean takes(int entry, double number, double[] row) {
    if (firstColumn < 0) {
      return number == numbers[entry];
    }
    row[firstColumn + entry] = number;
    return Math.abs(number) >= SMALLEST && Math.abs(number) <= 1 / SMALLEST;
  }
}
