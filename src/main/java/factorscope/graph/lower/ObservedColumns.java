package factorscope.graph.lower;

import factorscope.math.Hot;
import factorscope.model.Factors;
import factorscope.model.Model;
import factorscope.model.Potential;
import factorscope.model.Template;
import factorscope.term.Monomial;
import factorscope.term.Polynomial;

/**
 * Conditions all those rows of a template that have the same slots known. A column of known
 * variables becomes a column of numbers, so no row's potential has to be made.
 */
final class ObservedColumns {
  private final Factors written;

  private final int[] scopes;
  private final double[] numbers;
  private final double[] known;
  private final boolean[] isKnown;
  private final int[] scope;
  private final double[] row;

  /** For each known slot its column of numbers or -1, and for each other its new slot. */
  private final int[] places;

  private int columns;
  private boolean hasSlots;
  private boolean multipliesUnknown;

  /** Null where the rows have to be conditioned one by one. */
  private final Template template;

  /** Its number among the lowered factors, once it has a row. */
  private int number = -1;

  /** For the rows that are like this factor. */
  ObservedColumns(Model model, double[] known, int factor) {
    written = model.factors();
    scopes = written.scopeItems();
    numbers = written.numbers();
    this.known = known;
    isKnown = new boolean[written.arity(factor)];
    places = new int[isKnown.length];
    int unknowns = 0;
    boolean hasKnownState = false;
    boolean hasUnknownReal = false;
    for (int slot = 0; slot < places.length; slot++) {
      int variable = written.variable(factor, slot);
      boolean isDiscrete = model.variables().domain(variable).isDiscrete();
      isKnown[slot] = !Double.isNaN(known[variable]);
      places[slot] = isKnown[slot] ? -1 : unknowns++;
      hasKnownState |= isKnown[slot] && isDiscrete;
      hasUnknownReal |= !isKnown[slot] && !isDiscrete;
    }
    Template before = written.template(factor);
    columns = before.numbers();
    Potential shape = hasUnknownReal && !hasKnownState ? before.shape().map(this::condition) : null;
    template =
        shape == null || multipliesUnknown || !Template.hasNumbersOnlyInMeans(shape)
            ? null
            : new Template(before.origin(), shape, columns, hasSlots);
    scope = new int[unknowns];
    row = new double[columns];
  }

  private Polynomial condition(Polynomial polynomial) {
    // Such a product could vanish in some rows, or change the order of their scopes.
    for (Polynomial.Summand term = polynomial.terms(); term != null; term = term.next()) {
      boolean hasKnown = false;
      boolean hasUnknown = false;
      for (Monomial part = term.monomial();
          part != null && Template.columnOf(part.variable()) < 0;
          part = part.rest()) {
        int slot = Template.slotOf(part.variable());
        boolean given = slot < 0 ? !Double.isNaN(known[part.variable()]) : isKnown[slot];
        hasKnown |= given;
        hasUnknown |= !given;
      }
      multipliesUnknown |= hasKnown && hasUnknown;
    }
    return polynomial.substitute(this::replacement);
  }

  private Polynomial replacement(int variable) {
    int slot = Template.slotOf(variable);
    if (slot < 0) {
      return Template.columnOf(variable) >= 0 || Double.isNaN(known[variable])
          ? null
          : Polynomial.of(known[variable]);
    }
    hasSlots |= !isKnown[slot];
    if (isKnown[slot] && places[slot] < 0) {
      places[slot] = columns++;
    }
    return Polynomial.variable(
        isKnown[slot] ? Template.number(places[slot]) : Template.slot(places[slot]));
  }

  /** For a row of the same template. */
  @Hot
  boolean fits(int factor) {
    for (int slot = 0, at = written.scopeAt(factor); slot < isKnown.length; slot++) {
      if (isKnown[slot] == Double.isNaN(known[scopes[at + slot]])) {
        return false;
      }
    }
    return true;
  }

  /** Adds a row that fits, conditioned. False if that has to be done in another way. */
  @Hot
  boolean add(int factor, Factors lowered) {
    if (template == null) {
      return false;
    }
    number = number < 0 ? lowered.define(template) : number;
    for (int column = 0, count = written.template(factor).numbers(), at = written.numbersAt(factor);
        column < count;
        column++) {
      row[column] = numbers[at + column];
    }
    for (int slot = 0, at = written.scopeAt(factor); slot < places.length; slot++) {
      if (!isKnown[slot]) {
        scope[places[slot]] = scopes[at + slot];
      } else if (places[slot] >= 0) {
        row[places[slot]] = known[scopes[at + slot]];
      }
    }
    lowered.addRow(number, scope, row, written.left(factor));
    return true;
  }
}
