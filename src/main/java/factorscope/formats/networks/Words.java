package factorscope.formats.networks;

import factorscope.editing.text.Syntax;
import factorscope.language.syntax.Lexer;
import factorscope.math.text.Decimals;
import factorscope.math.text.Numerals;
import factorscope.model.Limit;
import factorscope.model.ModelError;
import factorscope.model.Span;

/**
 * Cuts a network file into words and signs. It keeps offsets, and works out a line only for an
 * error.
 */
public final class Words {
  /** How a kind of file writes comments and names. */
  enum Style {
    /** A comment starts with {@code #}. */
    PLAIN,
    /** Comments and quoted names are as in C, and commas and bars are mere separators. */
    C,
    /** A comment starts with {@code %}, and quoted text may hold line breaks and {@code \"}. */
    HUGIN
  }

  final String text;

  /** Where the next word starts. */
  int start;

  int end;

  private final int limit;
  private final String signs;
  private final Style style;
  private int takenStart;
  private int takenEnd;

  /** The signs are characters that stand alone. */
  Words(String text, int from, int to, String signs, Style style) {
    this.text = text;
    this.signs = signs;
    this.style = style;
    limit = to;
    moveTo(from);
  }

  /** For a file that is nothing but numbers and keywords. */
  public static Words plain(String text) {
    return new Words(text, 0, text.length(), "", Style.PLAIN);
  }

  void moveTo(int offset) {
    start = offset;
    skipBlanks();
    end = start;
    if (atEnd()) {
      return;
    }
    char first = text.charAt(end++);
    if (style != Style.PLAIN && first == '"') {
      end = closingQuote() + 1;
    } else if (isOrdinary(first) || signs.indexOf(first) < 0) {
      int at = end;
      while (at < limit && (isOrdinary(text.charAt(at)) || continuesWord(at))) {
        at++;
      }
      end = at;
    }
  }

  /** Most characters are these, which no format makes a sign or a separator. */
  private static boolean isOrdinary(char c) {
    return (c >= '0' && c <= '9') || c == '.' || ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_';
  }

  private boolean continuesWord(int at) {
    char c = text.charAt(at);
    return !isBlank(c) && signs.indexOf(c) < 0 && !startsComment(at);
  }

  private int closingQuote() {
    for (int at = end; at < limit; at++) {
      char c = text.charAt(at);
      if (c == '"') {
        return at;
      }
      if (style == Style.C && (c == '\n' || c == '\r')) {
        break;
      }
      at += style == Style.HUGIN && c == '\\' && !text.startsWith("\";", at + 1) ? 1 : 0;
    }
    throw fault(text, start, start + 1, "This name needs a closing `\"`.");
  }

  boolean startsComment(int at) {
    char c = text.charAt(at);
    return style == Style.C
        ? c == '/' && (text.startsWith("//", at) || text.startsWith("/*", at))
        : c == (style == Style.PLAIN ? '#' : '%');
  }

  private boolean isBlank(char c) {
    return c <= ' '
        || (c > 127 && Lexer.isBlank(c))
        || (c == ',' && style != Style.PLAIN)
        || (c == '|' && style == Style.C);
  }

  private void skipBlanks() {
    while (start < limit) {
      char c = text.charAt(start);
      if (isBlank(c)) {
        start++;
      } else if (!isOrdinary(c) && startsComment(start)) {
        start =
            text.startsWith("/*", start)
                ? past(text, start, "*/")
                : Syntax.lineEnd(text, start, limit);
      } else {
        return;
      }
    }
  }

  /** The offset after the mark that closes what opens here. */
  static int past(String text, int opening, String closer) {
    int found = text.indexOf(closer, opening + 1);
    if (found < 0) {
      throw fault(text, opening, opening + 1, "This needs a closing `" + closer + "`.");
    }
    return found + closer.length();
  }

  boolean atEnd() {
    return start >= limit;
  }

  /** Keywords are given in lower case, and may be written in any. */
  public boolean at(String keyword) {
    boolean found = end - start == keyword.length();
    for (int i = 0; found && i < keyword.length(); i++) {
      char c = text.charAt(start + i);
      found = (c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c) == keyword.charAt(i);
    }
    return found;
  }

  boolean accept(String keyword) {
    boolean found = at(keyword);
    if (found) {
      skip();
    }
    return found;
  }

  void expect(String keyword) {
    if (!accept(keyword)) {
      throw unexpected(ModelError.quote(keyword));
    }
  }

  public String peek() {
    return text.substring(start, end);
  }

  /** The next word's value, or NaN if it is no number. */
  double number() {
    return number(text, start, end);
  }

  static double number(String text, int from, int to) {
    double plain = Decimals.plain(text, from, to, '.');
    return Double.isNaN(plain) ? Lexer.numberOf(text.substring(from, to)) : plain;
  }

  public String take() {
    String word = peek();
    skip();
    return word;
  }

  void skip() {
    takenStart = start;
    takenEnd = end;
    moveTo(end);
  }

  /** Without its quotes, if it has any. */
  String name(String role) {
    if (atEnd() || signs.indexOf(text.charAt(start)) >= 0) {
      throw unexpected(role);
    }
    return unquoted(take());
  }

  static String unquoted(String word) {
    return word.charAt(0) == '"' ? word.substring(1, word.length() - 1) : word;
  }

  /** Takes the words before a brace, and the brace. */
  Phrase phraseUpTo(String brace) {
    int from = start;
    while (!at("{") && !at("}") && !at(";") && !atEnd()) {
      skip();
    }
    int to = start;
    expect(brace);
    return new Phrase(text, from, to, style);
  }

  /** Passes over round brackets, and tells whether a word follows. */
  boolean skipBrackets() {
    while (at("(") || at(")")) {
      skip();
    }
    return !atEnd();
  }

  /** The next few words' values, with NaN for each that is no number or is not there. */
  double[] numbers(int count) {
    double[] numbers = new double[count];
    for (int i = 0; i < count; i++) {
      numbers[i] = skipBrackets() ? number() : Double.NaN;
      skip();
    }
    return numbers;
  }

  boolean isAfter(char sign) {
    return takenEnd == takenStart + 1 && text.charAt(takenStart) == sign;
  }

  int whole(String role, int least, int most) {
    double value = number();
    if (value != Math.floor(value)) {
      throw unexpected(role);
    }
    if (value < least || value > most) {
      throw unexpected(role + ", from " + least + " to " + Numerals.count(most));
    }
    skip();
    return (int) value;
  }

  int count(String role, int least, Limit most) {
    if (number() > most.most()) {
      throw most.exceeded(place(text, start, end), "");
    }
    return whole(role, least, most.most());
  }

  /** Takes an entry of a table, and gives the place where its digits start. */
  int entry() {
    if (!(number() >= 0)) {
      throw unexpected("a table entry, which is a number from 0 to 1e308");
    }
    skip();
    char first = text.charAt(takenStart);
    return takenStart + (first == '+' || first == '-' ? 1 : 0);
  }

  /** Refuses a file that ends when only some of a table's entries have been read. */
  void requireEntry(int found, int due) {
    if (atEnd()) {
      throw faultInTaken(
          "This table needs " + due + " entries, but the file ends here, after " + found + ".");
    }
  }

  /** Whether this comes straight after the word that was taken. */
  boolean isGap(String gap) {
    return text.startsWith(gap, takenEnd);
  }

  /** The blanks and comment after the word that was taken, on its line. */
  String restOfLine() {
    return text.substring(takenEnd, Syntax.lineEnd(text, takenEnd, start));
  }

  void finish(String after) {
    if (!atEnd()) {
      throw unexpected("the end of the file after " + after);
    }
  }

  ModelError unexpected(String wanted) {
    return atEnd()
        ? faultInTaken("Expected " + wanted + ", but the file ends here.")
        : fault(
            text,
            start,
            end,
            "Expected " + wanted + ", but found " + ModelError.quote(peek()) + ".");
  }

  ModelError faultInTaken(String message) {
    return fault(text, takenStart, takenEnd, message);
  }

  static ModelError fault(String text, int from, int to, String message) {
    return new ModelError(place(text, from, to), message);
  }

  static Span place(String text, int from, int to) {
    int line = 1;
    int lineStart = Syntax.lineStart(text, from);
    for (int at = 0; at < lineStart; at = Syntax.nextLine(text, at)) {
      line++;
    }
    return new Span(line, from - lineStart + 1, from, to);
  }
}
