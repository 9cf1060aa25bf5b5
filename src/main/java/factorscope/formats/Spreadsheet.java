package factorscope.formats;

import factorscope.math.IntList;
import factorscope.model.Limit;
import factorscope.model.ModelError;
import java.util.ArrayList;
import java.util.List;

/**
 * A CSV file or a paste from a spreadsheet, with its header found and its columns read as numbers.
 */
public final class Spreadsheet {
  /** How far down the header may be. */
  private static final int PREAMBLE = 50;

  private static final List<String> SUMMARIES =
      List.of("total", "totals", "grandtotal", "sum", "mean", "average");

  public final List<Column> columns = new ArrayList<>();

  /** What was assumed, in sentences. */
  public final List<String> notes = new ArrayList<>();

  private final char separator;
  private final Records records;

  /** The records that hold data. */
  private final IntList body = new IntList();

  /** The header is looked for first among the rows that hold the expected names. */
  public Spreadsheet(String given, List<String> expected) {
    Limit.FILE.check(given.length(), null);
    String text = given.startsWith("\ufeff") ? given.substring(1) : given;
    separator = Records.separatorOf(text);
    records = new Records(text, separator, Integer.MAX_VALUE);
    int header = headerOf(expected);
    if (header > 0) {
      notes.add("The header is on line " + line(header) + ". What is above it was skipped.");
    } else if (header < 0) {
      notes.add("There is no header, so the columns are numbered.");
    }
    findBody(header);
    List<String> names = names(header);
    if ((double) names.size() * body.size() > Limit.FILE_ENTRIES.most()) {
      throw Limit.FILE_ENTRIES.exceeded(null, "");
    }
    for (String name : names) {
      columns.add(
          new Column(
              name.isEmpty() ? "column " + (columns.size() + 1) : name,
              records,
              body,
              columns.size()));
    }
    chooseMarks();
  }

  public int rows() {
    return body.size();
  }

  /** The row with the most expected names, else the fullest above the numbers, else -1. */
  private int headerOf(List<String> expected) {
    int top = Math.min(records.rows(), PREAMBLE);
    int width = 0;
    int header = -1;
    int best = 0;
    for (int i = 0; i < top; i++) {
      width = Math.max(width, records.length(i));
      int matches = 0;
      List<String> cells = records.cells(i);
      for (String name : expected) {
        matches += Bindings.match(name, cells, expected).isEmpty() ? 0 : 1;
      }
      // A title may repeat a name, but has fewer cells than the header.
      if (matches > best
          || (matches > 0 && matches == best && records.length(i) > records.length(header))) {
        best = matches;
        header = i;
      }
    }
    if (header >= 0 && (records.length(header) > 1 || width == 1)) {
      return header;
    }
    int fullest = -1;
    best = 0;
    for (int i = 0; i < top; i++) {
      int filled = 0;
      int numbers = 0;
      int words = 0;
      for (String cell : records.cells(i)) {
        filled += cell.isEmpty() ? 0 : 1;
        numbers += Figure.isNumber(cell) ? 1 : 0;
        words += Figure.isNumberOrMissing(cell) ? 0 : 1;
      }
      if (numbers > 0 && 2 * filled > width) {
        return fullest;
      }
      if (numbers == 0 && words > 0 && words >= best) {
        best = words;
        fullest = i;
      }
    }
    return top == 0 ? -1 : 0;
  }

  /** Without comments, repeats of the header, and the totals and remarks at the foot. */
  private void findBody(int header) {
    for (int row = header + 1; row < records.rows(); row++) {
      String first = records.cell(row, 0);
      boolean comment = first.startsWith("# ") || first.equals("#");
      if (!comment && !(header >= 0 && records.areAlike(row, header))) {
        body.add(row);
      }
    }
    while (body.size() > 1) {
      int last = body.get(body.size() - 1);
      String first = records.cell(last, 0);
      boolean remark =
          records.length(last) == 1
              && records.length(body.get(0)) > 1
              && !Figure.isNumberOrMissing(first)
              && (records.size(last) == 1 || first.contains(" "));
      if (!remark && !SUMMARIES.contains(Spelling.loose(first))) {
        break;
      }
      notes.add(
          "Line " + line(last) + ", " + ModelError.quote(first) + ", is not data and was skipped.");
      body.removeLast();
    }
    if (body.isEmpty()) {
      throw new ModelError(null, "The table has no rows of data.");
    }
  }

  /** Also checks that every row fits under them. */
  private List<String> names(int header) {
    int width = 0;
    int shortest = Integer.MAX_VALUE;
    for (int i = 0; i < body.size(); i++) {
      int row = body.get(i);
      width = Math.max(width, records.length(row));
      shortest = Math.min(shortest, records.size(row));
    }
    List<String> names = new ArrayList<>();
    for (int i = 0;
        i
            < (header < 0
                ? width
                : Math.min(records.size(header), Math.max(width, records.length(header))));
        i++) {
      names.add(header < 0 ? "" : records.cell(header, i));
    }
    // R gives no heading to its row names. Between commas, a decimal comma is the likelier cause.
    if (shortest == names.size() + 1 && width == shortest && separator != ',') {
      notes.add("The first column has no heading, and was taken as the rows' names.");
      names.add(0, "");
    }
    for (int i = 0; i < body.size(); i++) {
      int row = body.get(i);
      if (records.length(row) > names.size()
          || (records.size(row) < names.size() && (separator == ' ' || records.size(row) == 1))) {
        throw records.fault(
            records.start(row, 0),
            "has "
                + records.length(row)
                + (records.length(row) == 1 ? " cell" : " cells")
                + ", but there are "
                + names.size()
                + " columns."
                + (separator == ',' && records.length(row) > names.size()
                    ? " A cell that holds a comma needs double quotes round it."
                    : ""));
      }
    }
    if (shortest < names.size()) {
      notes.add("Some rows are short, and their last cells were taken as missing.");
    }
    return names;
  }

  /** A column whose own cells leave the decimal mark open follows the others. */
  private void chooseMarks() {
    StringBuilder marks = new StringBuilder();
    for (Column column : columns) {
      marks.append(column.evidentMark());
    }
    boolean points = marks.indexOf(".") >= 0;
    boolean commas = marks.indexOf(",") >= 0;
    char usual = points == commas ? '\0' : points ? '.' : ',';
    for (int i = 0; i < columns.size(); i++) {
      char mark = marks.charAt(i) != 0 ? marks.charAt(i) : usual;
      // Semicolons are used where the comma is taken for decimals.
      if (mark == 0 && separator == ';' && columns.get(i).hasComma()) {
        mark = ',';
        commas = true;
      }
      columns.get(i).useMark(mark);
    }
    if (commas) {
      notes.add("Commas in numbers were read as decimal marks.");
    }
  }

  private int line(int row) {
    return records.line(records.start(row, 0));
  }
}
