package factorscope.formats;

import factorscope.editing.DataLines;
import factorscope.language.Lexer;
import factorscope.language.Packed;
import factorscope.model.Limit;
import factorscope.model.ModelError;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Matches a table's columns to a model's {@code data} names, and carries the values over. */
public final class Bindings {
  private Bindings() {}

  /** The columns for each name, which may be none. */
  public static Map<String, List<Integer>> propose(Spreadsheet sheet, List<String> names) {
    Map<String, List<Integer>> bindings = new LinkedHashMap<>();
    List<String> headings = headings(sheet);
    for (String name : names) {
      List<Integer> columns = match(name, headings, names);
      bindings.put(name, isAmbiguous(columns, headings) ? List.of() : columns);
    }
    return bindings;
  }

  private static List<String> headings(Spreadsheet sheet) {
    List<String> headings = new ArrayList<>();
    for (Column column : sheet.columns) {
      headings.add(column.name);
    }
    return headings;
  }

  /**
   * The first of these that finds any: the name itself; the name and a number, in the numbers'
   * order; and the same two ignoring case, punctuation and units.
   */
  static List<Integer> match(String name, List<String> headings, List<String> otherNames) {
    List<Integer> exact = new ArrayList<>();
    List<Integer> alike = new ArrayList<>();
    List<Place> strict = new ArrayList<>();
    List<Place> all = new ArrayList<>();
    String key = Spelling.loose(name);
    for (int column = 0; column < headings.size(); column++) {
      String heading = headings.get(column);
      if (heading.equals(name)) {
        exact.add(column);
      }
      if (key.isEmpty()
          || !Spelling.hasInitial(heading, key.charAt(0))
          || otherNames.contains(heading)) {
        continue;
      }
      String loose = Spelling.loose(heading);
      if (loose.equals(key)) {
        alike.add(column);
      } else if (stemLength(loose) == key.length() && loose.startsWith(key)) {
        Place place = new Place(column, number(heading));
        if (heading.startsWith(name)) {
          strict.add(place);
        }
        if (heading.startsWith(name) || !isClaimed(heading, key, otherNames)) {
          all.add(place);
        }
      }
    }
    if (!exact.isEmpty()) {
      return exact;
    }
    // Of x1 and X2, both belong to X. Of x1 and X1, only the second does.
    List<Integer> series = inOrder(all);
    return strict.isEmpty()
        ? (alike.isEmpty() ? series : alike)
        : isAmbiguous(series, headings) ? inOrder(strict) : series;
  }

  /** A column, and the number that ends its heading. */
  private record Place(int column, double number) {}

  private static List<Integer> inOrder(List<Place> places) {
    places.sort((a, b) -> Double.compare(a.number, b.number));
    List<Integer> columns = new ArrayList<>();
    for (Place place : places) {
      columns.add(place.column);
    }
    return columns;
  }

  /**
   * Whether the heading is spelt as another name is, which differs from this one only in case or
   * punctuation.
   */
  private static boolean isClaimed(String heading, String key, List<String> names) {
    boolean claimed = false;
    for (String name : names) {
      claimed |= heading.startsWith(name) && Spelling.loose(name).equals(key);
    }
    return claimed;
  }

  private static int stemLength(String key) {
    int length = key.length();
    while (length > 0 && Character.isDigit(key.charAt(length - 1))) {
      length--;
    }
    return length;
  }

  /** The number that ends a heading, or 0. */
  private static double number(String heading) {
    String key = Spelling.loose(heading);
    return Lexer.numberOf("0" + key.substring(stemLength(key)));
  }

  /** Two columns that claim the same place. */
  private static boolean isAmbiguous(List<Integer> columns, List<String> headings) {
    boolean repeated = false;
    for (int i = 1; i < columns.size(); i++) {
      repeated |= number(headings.get(columns.get(i))) == number(headings.get(columns.get(i - 1)));
    }
    return repeated;
  }

  /** The option {@code data}, with what the table gives for the other names. */
  static Map<String, Object> supply(String source, String csv, Map<String, Object> given) {
    DataLines lines = new DataLines(source);
    List<String> names = lines.names();
    if (names.isEmpty()) {
      throw new ModelError(
          null, "A table was supplied, but the model has no `data` line to take it.");
    }
    try {
      return supply(lines, new Spreadsheet(csv, names), given);
    } catch (ModelError refusal) {
      throw refusal.movedTo(refusal.span(), "csv");
    }
  }

  private static Map<String, Object> supply(
      DataLines lines, Spreadsheet sheet, Map<String, Object> given) {
    List<String> names = lines.names();
    List<String> headings = headings(sheet);
    Map<String, Object> data = new LinkedHashMap<>(given);
    for (String name : names) {
      List<Integer> columns = match(name, headings, names);
      if (given.containsKey(name)) {
        continue;
      }
      if (isAmbiguous(columns, headings)) {
        throw new ModelError(
            null,
            "Several columns of the table could be "
                + ModelError.quote(name)
                + ". Rename all but one.");
      }
      if (!columns.isEmpty()) {
        data.put(name, values(chosen(sheet, columns), sheet.rows()));
      } else if (!lines.hasValues(name)) {
        throw unmatched(List.of(name), headings);
      }
    }
    if (data.isEmpty()) {
      throw unmatched(names, headings);
    }
    return data;
  }

  private static ModelError unmatched(List<String> names, List<String> headings) {
    return new ModelError(
        null,
        "The table has no column for "
            + ModelError.list(names, "or")
            + ". It has "
            + ModelError.list(headings, "and")
            + ".");
  }

  private static Packed values(List<Column> columns, int rows) {
    int width = columns.size();
    double[] values = new double[rows * width];
    for (int i = 0; i < values.length; i++) {
      values[i] = columns.get(i % width).value(i / width);
    }
    return width == 1 ? new Packed(values, 0, 0, rows) : new Packed(values, 0, rows, width);
  }

  /** The model's text with these columns as the values of these names. */
  public static String write(String source, String csv, Map<String, List<Integer>> bindings) {
    DataLines lines = new DataLines(source);
    Spreadsheet sheet = new Spreadsheet(csv, lines.names());
    Map<String, String> literals = new LinkedHashMap<>();
    for (Map.Entry<String, List<Integer>> binding : bindings.entrySet()) {
      int width = binding.getValue().size();
      if (width > 0) {
        StringBuilder literal = new StringBuilder();
        List<Column> columns = chosen(sheet, binding.getValue());
        Literal.append(
            literal,
            i -> columns.get(i % width).append(i / width, literal),
            width == 1 ? new int[] {sheet.rows()} : new int[] {sheet.rows(), width});
        literals.put(BeliefNetwork.writable(binding.getKey()), literal.toString());
      }
    }
    return lines.with(literals);
  }

  private static List<Column> chosen(Spreadsheet sheet, List<Integer> indices) {
    Limit.FILE_ENTRIES.check((double) sheet.rows() * indices.size(), null);
    List<Column> columns = new ArrayList<>();
    for (int index : indices) {
      if (index < 0 || index >= sheet.columns.size()) {
        throw new ModelError(null, "That column is not in the table.");
      }
      columns.add(sheet.columns.get(index));
    }
    return columns;
  }
}
