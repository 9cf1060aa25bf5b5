package factorscope.explain;

import factorscope.model.Model;
import java.util.List;

/** Letters for the sums through which factors see a joint group. None is a name of the model. */
final class SumNames {
  /** These are letters that no worked step uses for anything else. */
  private static final List<String> LETTERS = List.of("u", "s", "xi", "zeta", "omega", "chi");

  private SumNames() {}

  /** The name of a factor's first sum, its second, and so on. */
  static Symbol of(Model model, int place) {
    int left = place;
    for (String name : LETTERS) {
      Symbol symbol = Symbol.of(name, "");
      if (!mentions(model.source(), name)
          && !mentions(model.source(), symbol.base())
          && left-- == 0) {
        return symbol;
      }
    }
    return new Symbol("u" + "′".repeat(left + 1), "");
  }

  /** As a word of its own, or with digits after it, which are set as a subscript. */
  private static boolean mentions(String text, String word) {
    for (int at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
      int end = at + word.length();
      if ((at == 0 || !Character.isLetter(text.charAt(at - 1)))
          && (end == text.length() || !Character.isLetter(text.charAt(end)))) {
        return true;
      }
    }
    return false;
  }
}
