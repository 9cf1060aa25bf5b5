package factorscope.language.loop;

import factorscope.language.value.Evaluator;
import factorscope.language.value.Operations;
import factorscope.language.value.Value;
import factorscope.math.Hot;
import factorscope.model.Expr;
import factorscope.model.ModelError;
import factorscope.model.Operator;
import java.util.Arrays;

/**
 * A numeric expression in a loop, worked out for a stretch of its passes at once. Wherever a pass
 * gives anything but a plain number, an error included, its entry is NaN.
 */
public abstract class Column {
  public double[] values = new double[0];

  /** Its operands have been filled. */
  abstract void fill(int rows);

  /** The loop's own index. */
  static final class Counter extends Column {
    int first;

    @Override
    void fill(int rows) {
      double[] out = values;
      for (int row = 0; row < rows; row++) {
        out[row] = first + row;
      }
    }
  }

  /** The same in every pass. A null expression is one that has no column. */
  static final class Invariant extends Column {
    private final Evaluator evaluator;
    private final Expr expression;

    Invariant(Evaluator evaluator, Expr expression) {
      this.evaluator = evaluator;
      this.expression = expression;
    }

    @Override
    void fill(int rows) {
      Arrays.fill(values, 0, rows, value() instanceof Value.Num number ? number.value : Double.NaN);
    }

    /** Null if it has none. */
    Value value() {
      try {
        return expression == null ? null : evaluator.evaluate(expression);
      } catch (ModelError perhapsInBranchNotTaken) {
        return null;
      }
    }
  }

  /** An operator of one operand is given it twice. */
  static final class Operation extends Column {
    private final Operator operator;
    private final Column left;
    private final Column right;

    Operation(Operator operator, Column left, Column right) {
      this.operator = operator;
      this.left = left;
      this.right = right;
    }

    @Hot
    @Override
    void fill(int rows) {
      double[] a = left.values;
      double[] b = right.values;
      double[] out = values;
      for (int row = 0; row < rows; row++) {
        out[row] = Operations.plain(operator, a[row], b[row]);
      }
    }
  }

  /** {@code condition ? chosen : otherwise}. */
  static final class Choice extends Column {
    private final Column condition;
    private final Column chosen;
    private final Column otherwise;

    Choice(Column condition, Column chosen, Column otherwise) {
      this.condition = condition;
      this.chosen = chosen;
      this.otherwise = otherwise;
    }

    @Override
    void fill(int rows) {
      for (int row = 0; row < rows; row++) {
        double test = condition.values[row];
        values[row] = Double.isNaN(test) ? test : (test != 0 ? chosen : otherwise).values[row];
      }
    }
  }

  /** An entry of an array of constants or data. */
  static final class Entry extends Column {
    private final Reference reference;

    Entry(Reference reference) {
      this.reference = reference;
    }

    @Override
    void fill(int rows) {
      for (int row = 0; row < rows; row++) {
        values[row] = reference.at(row) instanceof Value.Num number ? number.value : Double.NaN;
      }
    }
  }
}
