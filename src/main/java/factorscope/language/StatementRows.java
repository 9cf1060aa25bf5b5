package factorscope.language;

import factorscope.language.loop.Column;
import factorscope.language.loop.Filling;
import factorscope.language.loop.Hole;
import factorscope.language.loop.LoopColumns;
import factorscope.language.loop.Reference;
import factorscope.language.loop.RowPattern;
import factorscope.language.value.ArrayValue;
import factorscope.language.value.Budget;
import factorscope.language.value.Namespace;
import factorscope.language.value.Value;
import factorscope.math.collections.IntList;
import factorscope.model.Domain;
import factorscope.model.Factors;
import factorscope.model.Origin;
import factorscope.model.Potential;
import factorscope.model.Table;
import factorscope.model.Template;
import factorscope.model.Variables;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * The factors of one statement in a loop. A pass that is like an earlier one becomes a row of its
 * template, with nothing evaluated. Any other is read in the ordinary way, and sets an example.
 */
final class StatementRows {
  /** How many examples are kept, and how many may be set in a row with none followed. */
  private static final int KEPT = 8;

  /** After that, only one pass in so many sets one. */
  private static final int RETRY = 256;

  /** What stood on the left before the statement ran. */
  private enum Left {
    NOTHING,
    DATUM,
    /** A vector of data, none of it missing. */
    DATA,
    VARIABLE,
    OTHER
  }

  /** A pass that others can follow. Each spends as much of the budget as it did. */
  private static final class Example {
    RowPattern pattern;
    Template template;
    Left left;
    double cost;

    /** The domain that the variable on the left has, or is given. */
    Domain domain;

    ToIntFunction<Namespace.Place> child;

    /** Of the vector on the left, or 0. */
    int length;

    /** Of the template, once it has a row. */
    int number = -1;
  }

  private final FactorReader reader;
  private final Variables variables;
  private final Factors factors;
  private final Budget budget;
  private final Origin origin;
  private final Hole[] holes;
  private final Reference target;
  private final IntList indices = new IntList();
  private final Example[] examples = new Example[KEPT];
  private int set;
  private int misses;

  StatementRows(
      Origin origin,
      LoopColumns columns,
      FactorReader reader,
      Variables variables,
      Factors factors,
      Budget budget) {
    this.origin = origin;
    this.reader = reader;
    this.variables = variables;
    this.factors = factors;
    this.budget = budget;
    List<Hole> found = new ArrayList<>();
    Hole.find(origin.right(), columns, found);
    holes = found.toArray(new Hole[0]);
    target = origin.left() == null ? null : columns.reference(origin.left());
  }

  /** The ordinary reading is called for a pass that is like no example. */
  void read(int pass, Runnable ordinary) {
    Value held = target == null ? null : target.at(pass);
    Left left = leftOf(held);
    int child = left == Left.VARIABLE ? Namespace.variableOf(held) : variables.count();
    boolean worthTrying = misses <= KEPT || misses % RETRY < 2;
    for (int i = 1; worthTrying && i <= Math.min(set, KEPT); i++) {
      Example example = examples[(set - i) % KEPT];
      if (example.left == left
          && (left != Left.VARIABLE || variables.domain(child).equals(example.domain))
          && (left != Left.DATA || ((ArrayValue) held).size() == example.length)
          && example.pattern.fits(pass, child)) {
        follow(example, pass, held);
        misses = 0;
        return;
      }
    }
    misses++;
    if (worthTrying && left != Left.OTHER) {
      setExample(pass, left, child, ordinary);
    } else {
      ordinary.run();
    }
  }

  private static Left leftOf(Value held) {
    if (held instanceof ArrayValue vector) {
      boolean isData = vector.low() == 1;
      for (int place = 0; isData && place < vector.size(); place++) {
        isData = vector.at(place) instanceof Value.Num number && !(number instanceof Value.Known);
      }
      return isData ? Left.DATA : Left.OTHER;
    }
    return held == null
        ? Left.NOTHING
        : held instanceof Value.Known
            ? Left.OTHER
            : held instanceof Value.Num
                ? Left.DATUM
                : Namespace.variableOf(held) >= 0 ? Left.VARIABLE : Left.OTHER;
  }

  private void follow(Example example, int pass, Value held) {
    int child = -1;
    if (target != null) {
      indices.clear();
      for (Column index : target.indices()) {
        indices.add((int) index.values[pass]);
      }
      child = example.length > 0 ? obtainVector(example, (ArrayValue) held) : obtain(example, held);
    }
    if (example.cost > 0) {
      budget.spend(example.cost, origin.span());
    }
    example.number = example.number < 0 ? factors.define(example.template) : example.number;
    factors.addRow(example.number, example.pattern.scope, example.pattern.row, child);
  }

  private int obtain(Example example, Value held) {
    return example.child.applyAsInt(new Namespace.Place(origin.left(), indices, held));
  }

  /** The data is null for a new vector. Returns the row's {@link Factors#left}. */
  private int obtainVector(Example example, ArrayValue data) {
    int first = variables.count();
    for (int place = 0; place < example.length; place++) {
      indices.add(place + 1);
      obtain(example, data == null ? null : data.at(place));
      indices.removeLast();
    }
    return Factors.vectorFrom(first);
  }

  private void setExample(int pass, Left left, int child, Runnable ordinary) {
    // Rows with the very same vector are quicker, so that is tried first.
    Filling[] fillings = Filling.of(holes, pass, variables, misses > 1);
    Domain declared = left == Left.VARIABLE ? variables.domain(child) : null;
    int factor = factors.count();
    double spent = budget.spent();
    ordinary.run();
    if (factors.count() != factor + 1) {
      return;
    }
    Potential potential = factors.shape(factor);
    int[] members = factors.members(factor);
    if (members != null
        ? !Template.isPlainVector(potential)
        : target != null
            && (factors.child(factor) < 0
                || variables.rank(factors.child(factor)) != target.indices().length)) {
      return;
    }
    int[] children = members != null ? members : new int[] {child};
    double cost = potential instanceof Table ? 0 : budget.spent() - spent;
    RowPattern pattern = new RowPattern(variables, factors, factor, fillings);
    if (pattern.isSound(origin.left())) {
      Example example = new Example();
      example.pattern = pattern;
      example.left = left;
      example.length = members == null ? 0 : members.length;
      example.cost = cost;
      example.domain = target == null || declared != null ? declared : variables.domain(child);
      example.template =
          pattern.template(
              origin, potential, placeholders -> reader.redraw(origin, children, placeholders));
      example.child = reader.childMaker(origin, example.domain);
      examples[set++ % KEPT] = example;
    }
  }
}
