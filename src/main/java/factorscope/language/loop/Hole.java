package factorscope.language.loop;

import factorscope.language.syntax.NumberBlock;
import factorscope.language.value.Constants;
import factorscope.language.value.Value;
import factorscope.model.Expr;
import java.util.List;

/**
 * A part of a statement that can differ from one pass of its loop to another. It has either a
 * column or a reference.
 *
 * @param varies whether it depends on this loop's index
 */
public record Hole(Expr site, Column column, Reference reference, boolean varies) {
  /** Lists the holes of an expression. All the rest of it is the same in every pass. */
  public static void find(Expr expression, LoopColumns columns, List<Hole> into) {
    if (expression instanceof Expr.Each || expression instanceof Expr.Range) {
      // It has no column, so each pass is read in the ordinary way.
      into.add(new Hole(expression, columns.of(null), null, true));
    } else if (columns.isReference(expression)) {
      into.add(
          new Hole(expression, null, columns.reference(expression), columns.varies(expression)));
    } else if (columns.isNumeric(expression)
        && !(expression instanceof Expr.Literal)
        && !columns.isFixedArray(expression)) {
      into.add(new Hole(expression, columns.of(expression), null, columns.varies(expression)));
    } else {
      for (Expr part : NumberBlock.partsOf(expression)) {
        find(part, columns, into);
      }
    }
  }

  Value at(int row) {
    return column == null
        ? reference.at(row)
        : Double.isNaN(column.values[row]) ? Constants.MISSING : new Value.Num(column.values[row]);
  }
}
