package factorscope.formats;

import factorscope.language.Lexer;
import factorscope.math.Decimals;
import factorscope.math.IntList;
import factorscope.model.ModelError;
import java.util.ArrayList;
import java.util.List;

/** One column of a table, read as numbers. Its rows count from the first that holds data. */
public final class Column {
  public final String name;

  private final Records records;
  private final IntList rows;
  private final int index;

  /** Zero where it is not known. A point is then a decimal one, and a comma is refused. */
  private char mark;

  Column(String name, Records records, IntList rows, int index) {
    this.name = name;
    this.records = records;
    this.rows = rows;
    this.index = index;
  }

  /**
   * The mark of the first cell that can be read in one way only, such as 1,5 but not 1,500. Zero if
   * there is none.
   */
  char evidentMark() {
    for (int row = 0; row < rows.size(); row++) {
      String cell = cell(row);
      if (cell.indexOf('.') >= 0 || cell.indexOf(',') >= 0) {
        boolean point = Figure.read(cell, '.') != null;
        if (point != (Figure.read(cell, ',') != null)) {
          return point ? '.' : ',';
        }
      }
    }
    return 0;
  }

  void useMark(char known) {
    mark = known;
  }

  private String cell(int row) {
    return records.cell(rows.get(row), index);
  }

  /** NaN unless the cell is a short decimal, as most are. */
  private double plain(int row) {
    int record = rows.get(row);
    return Decimals.plain(
        records.text,
        records.start(record, index),
        records.end(record, index),
        mark == 0 ? '.' : mark);
  }

  /** As the model language writes it. Null if the cell is no number. */
  private String digits(int row) {
    String cell = cell(row);
    return mark == 0 && cell.indexOf(',') >= 0 ? null : Figure.read(cell, mark == 0 ? '.' : mark);
  }

  private String requireDigits(int row) {
    String digits = digits(row);
    if (digits == null) {
      throw fault(row);
    }
    return digits;
  }

  /** NaN if it is missing. Refuses a cell that is no number. */
  double value(int row) {
    double plain = plain(row);
    return Double.isNaN(plain) ? Lexer.numberOf(requireDigits(row)) : plain;
  }

  /** Writes a cell with the digits that it has. Refuses one that is no number. */
  void append(int row, StringBuilder out) {
    if (Double.isNaN(plain(row))) {
      out.append(requireDigits(row));
      return;
    }
    int end = records.end(rows.get(row), index);
    for (int at = records.start(rows.get(row), index); at < end; at++) {
      out.append(records.text.charAt(at) == ',' ? '.' : records.text.charAt(at));
    }
  }

  private ModelError fault(int row) {
    String cell = cell(row);
    String cause =
        !Figure.isNumber(cell)
            ? ", which is not a number. Write a number, or leave the cell empty."
            : mark == 0
                ? ", whose comma could mark decimals or thousands. Write it with a decimal point, or with no comma."
                : ", but other cells there have a decimal " + (mark == '.' ? "point." : "comma.");
    return records.fault(
        records.start(rows.get(row), 0),
        "has " + ModelError.quote(cell) + " in the column " + ModelError.quote(name) + cause);
  }

  /** The first few cells, as numbers where they could be read. */
  public List<String> sample(int count) {
    List<String> sample = new ArrayList<>();
    for (int row = 0; row < Math.min(count, rows.size()); row++) {
      sample.add(digits(row) != null ? digits(row) : cell(row));
    }
    return sample;
  }

  public int missing() {
    int missing = 0;
    for (int row = 0; row < rows.size(); row++) {
      missing += Double.isNaN(plain(row)) && Figure.isMissing(cell(row)) ? 1 : 0;
    }
    return missing;
  }

  /** Why it cannot serve as data, or null. */
  public String problem() {
    for (int row = 0; row < rows.size(); row++) {
      if (Double.isNaN(plain(row)) && digits(row) == null) {
        return fault(row).getMessage();
      }
    }
    return null;
  }

  boolean hasComma() {
    for (int row = 0; row < rows.size(); row++) {
      if (cell(row).indexOf(',') >= 0 && Figure.isNumber(cell(row))) {
        return true;
      }
    }
    return false;
  }
}
