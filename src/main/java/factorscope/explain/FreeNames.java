package factorscope.explain;

import factorscope.model.Model;
import java.util.List;

/** Letters for what a worked step introduces, chosen so that none is a name of the model. */
final class FreeNames {
  /**
   * For the sums through which factors see a joint group: letters that no worked step uses for
   * anything else.
   */
  private static final List<String> LETTERS = List.of("u", "s", "xi", "zeta", "omega", "chi");

  private FreeNames() {}

  /** The precision of a q, which a model often has a τ of its own beside. */
  static Formula ofPrecision(Model model) {
    return isTaken(model, "tau") ? Formulas.sub("τ", "q") : Formulas.row("τ");
  }

  private static boolean isTaken(Model model, String name) {
    return mentions(model.source(), name) || mentions(model.source(), Symbol.of(name, "").base());
  }

  /** The name of a factor's first sum, its second, and so on. */
  static Symbol ofSum(Model model, int place) {
    int left = place;
    for (String name : LETTERS) {
      if (!isTaken(model, name) && left-- == 0) {
        return Symbol.of(name, "");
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
