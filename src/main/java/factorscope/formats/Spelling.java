package factorscope.formats;

import java.util.Locale;

/** Compares names as people do. */
final class Spelling {
  private Spelling() {}

  static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  /** Letters and digits alone, in lower case, with no unit: "Body mass (kg)" gives "bodymass". */
  static String loose(String heading) {
    StringBuilder key = new StringBuilder();
    for (int i = 0; i < heading.length(); i++) {
      char c = heading.charAt(i);
      if ((c == '(' || c == '[')
          && i + 1 < heading.length()
          && !Character.isDigit(heading.charAt(i + 1))) {
        break;
      }
      if (Character.isLetterOrDigit(c)) {
        key.append(Character.toLowerCase(c));
      }
    }
    return key.toString();
  }

  /** Whether its first letter or digit is this one, which is in lower case. */
  static boolean hasInitial(String heading, char initial) {
    int at = 0;
    while (at < heading.length() && !Character.isLetterOrDigit(heading.charAt(at))) {
      at++;
    }
    return at < heading.length() && Character.toLowerCase(heading.charAt(at)) == initial;
  }
}
