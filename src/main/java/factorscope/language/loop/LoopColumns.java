package factorscope.language.loop;

import factorscope.language.syntax.NumberBlock;
import factorscope.language.value.ArrayValue;
import factorscope.language.value.Evaluator;
import factorscope.language.value.Namespace;
import factorscope.language.value.Scope;
import factorscope.model.Expr;
import factorscope.model.Operator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns the numeric expressions of one loop into {@link Column}s, and fills them all in order. */
public final class LoopColumns {
  private final Scope scope;
  private final Evaluator evaluator;
  private final List<Column> all = new ArrayList<>();
  private final Column.Counter counter = new Column.Counter();

  /** The index and the constants that the loop has bound so far, by their names' slots. */
  public final Map<Integer, Column> locals = new HashMap<>();

  public LoopColumns(Scope scope, Evaluator evaluator, Expr.Name index) {
    this.scope = scope;
    this.evaluator = evaluator;
    locals.put(index.slot(), add(counter));
  }

  public void fill(int firstIndex, int rows) {
    counter.first = firstIndex;
    for (Column column : all) {
      column.values = column.values.length < rows ? new double[rows] : column.values;
      column.fill(rows);
    }
  }

  /** Whether an expression names anything that the loop binds. */
  public boolean varies(Expr expression) {
    if (expression instanceof Expr.Name name) {
      return locals.containsKey(name.slot());
    }
    for (Expr part : NumberBlock.partsOf(expression)) {
      if (varies(part)) {
        return true;
      }
    }
    return false;
  }

  /** Whether it names no variable, and can be worked out by columns. */
  boolean isNumeric(Expr expression) {
    if (expression instanceof Expr.Name name) {
      Scope.Role role = scope.role(name);
      return varies(name) || (role == null ? Scope.isBuiltIn(name) : role != Scope.Role.VARIABLE);
    }
    boolean isScalar =
        expression instanceof Expr.Literal
            || expression instanceof Expr.Chain
            || isReference(expression)
            || (expression instanceof Expr.Apply apply
                && (!apply.operator().takesArrays()
                    || apply.operator().function != null
                    || !varies(apply)));
    for (Expr part : isScalar ? NumberBlock.partsOf(expression) : List.<Expr>of()) {
      isScalar = isScalar && isNumeric(part);
    }
    return isScalar;
  }

  /** Whether a numeric expression is one array in every pass, as {@code 2 * eye(3)} is. */
  boolean isFixedArray(Expr expression) {
    return !varies(expression)
        && new Column.Invariant(evaluator, expression).value() instanceof ArrayValue;
  }

  /** Whether it is a name from outside the loop, with any indices numeric. */
  public boolean isReference(Expr expression) {
    Expr base = expression instanceof Expr.Index site ? site.base() : expression;
    boolean found = base instanceof Expr.Name && !varies(base);
    for (Expr index : indicesOf(expression)) {
      found = found && isNumeric(index);
    }
    return found;
  }

  public Reference reference(Expr expression) {
    List<Expr> given = indicesOf(expression);
    Column[] indices = new Column[given.size()];
    Arrays.setAll(indices, i -> of(given.get(i)));
    return new Reference(scope, Namespace.baseOf(expression), indices);
  }

  /** For null, or any expression that is not numeric, the column is all NaN. */
  public Column of(Expr expression) {
    boolean isNumeric = expression != null && isNumeric(expression);
    if (!isNumeric || !varies(expression)) {
      return add(new Column.Invariant(evaluator, isNumeric ? expression : null));
    }
    if (expression instanceof Expr.Name name) {
      return locals.get(name.slot());
    }
    if (expression instanceof Expr.Index) {
      return add(new Column.Entry(reference(expression)));
    }
    List<Expr> operands = NumberBlock.partsOf(expression);
    Operator applied = expression instanceof Expr.Apply apply ? apply.operator() : null;
    Column result = of(operands.get(0));
    if (applied == Operator.CHOOSE) {
      return add(new Column.Choice(result, of(operands.get(1)), of(operands.get(2))));
    }
    if (operands.size() == 1) {
      return add(new Column.Operation(applied, result, result));
    }
    for (int i = 1; i < operands.size(); i++) {
      Operator operator =
          applied != null ? applied : ((Expr.Chain) expression).operators().get(i - 1);
      result = add(new Column.Operation(operator, result, of(operands.get(i))));
    }
    return result;
  }

  private static List<Expr> indicesOf(Expr expression) {
    return expression instanceof Expr.Index site ? site.indices() : List.of();
  }

  private Column add(Column column) {
    all.add(column);
    return column;
  }
}
