package factorscope.browser.teavm;

import org.teavm.jso.JSBody;

/**
 * JavaScript's own strings and Unicode tables, in place of the class library's methods of the same
 * names. Those go through an array of characters, and bring tables of their own.
 */
public final class NativeText {
  /** Unicode's general categories, in the order of {@link Character#getType}. */
  private static final String CATEGORIES =
      "CnLuLlLtLmLoMnMeMcNdNlNoZsZlZpCcCfCnCoCsPdPsPePcPoSmScSkSoPiPf";

  /** One more than the type of each character that has been asked about. */
  private static byte[] knownTypes;

  private NativeText() {}

  public static String join(String a, String b) {
    return plus(a, b);
  }

  public static String join(String a, String b, String c) {
    return join(join(a, b), c);
  }

  public static String join(String a, String b, String c, String d) {
    return join(join(a, b, c), d);
  }

  public static String join(String a, String b, String c, String d, String e) {
    return join(join(a, b, c, d), e);
  }

  public static String join(CharSequence delimiter, CharSequence[] parts) {
    String text = "";
    for (int i = 0; i < parts.length; i++) {
      text = join(text, i == 0 ? "" : delimiter.toString(), parts[i].toString());
    }
    return text;
  }

  @JSBody(
      params = {"a", "b"},
      script = "return String(a) + b;")
  private static native String plus(String a, String b);

  public static String valueOf(int value) {
    return Replacements.toString(value);
  }

  public static String valueOf(double value) {
    return Replacements.toString(value);
  }

  public static String toString(int value) {
    return valueOf(value);
  }

  public static String valueOf(char c) {
    return fromCode(c);
  }

  @JSBody(params = "c", script = "return String.fromCodePoint(c);")
  private static native String fromCode(int c);

  public static int toLowerCase(int c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c < 128 ? c : lowered(c);
  }

  @JSBody(params = "c", script = "return String.fromCodePoint(c).toLowerCase().codePointAt(0);")
  private static native int lowered(int c);

  public static boolean isLetter(int c) {
    return c < 128
        ? (c | 32) >= 'a' && (c | 32) <= 'z'
        : getType(c) >= Character.UPPERCASE_LETTER && getType(c) <= Character.OTHER_LETTER;
  }

  public static boolean isDigit(int c) {
    return c < 128 ? c >= '0' && c <= '9' : getType(c) == Character.DECIMAL_DIGIT_NUMBER;
  }

  public static boolean isLetterOrDigit(int c) {
    return isLetter(c) || isDigit(c);
  }

  public static int getType(int c) {
    if (knownTypes == null) {
      knownTypes = new byte[Character.MAX_CODE_POINT + 1];
    }
    for (int type = 0; knownTypes[c] == 0; type++) {
      if (isIn(CATEGORIES.substring(2 * type, 2 * type + 2), c)) {
        knownTypes[c] = (byte) (type + 1);
      }
    }
    return knownTypes[c] - 1;
  }

  @JSBody(
      params = {"category", "c"},
      script = "return RegExp('\\\\p{' + category + '}', 'u').test(String.fromCodePoint(c));")
  private static native boolean isIn(String category, int c);
}
