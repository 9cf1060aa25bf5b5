package factorscope.practice;

import factorscope.explain.Formula;
import factorscope.explain.Role;
import factorscope.math.Numerals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What a quantity of a worked step is called, read as a student would read it.
 *
 * @param words its letters, signs and numerals in order, subscripts included
 * @param link the first part of the graph that it points to, or null
 */
record Name(List<String> words, Formula.Linked link) {
  /** Anything but a named quantity has no words. */
  static Name of(Formula formula) {
    List<String> words = new ArrayList<>();
    return new Name(
        words,
        formula instanceof Formula.Quantity quantity ? read(quantity.symbol(), words) : null);
  }

  private static Formula.Linked read(Formula symbol, List<String> words) {
    Formula.Linked first = null;
    List<Formula> parts = List.of();
    if (symbol instanceof Formula.Atom atom) {
      words.add(atom.text());
    } else if (symbol instanceof Formula.Quantity number) {
      words.add(Numerals.typed(number.entries()[0]));
    } else if (symbol instanceof Formula.Linked linked) {
      first = linked;
      parts = List.of(linked.body());
    } else if (symbol instanceof Formula.Row row) {
      parts = row.parts();
    } else if (symbol instanceof Formula.Scripts scripts) {
      parts = Arrays.asList(scripts.base(), scripts.below(), scripts.above());
    }
    for (Formula part : parts) {
      Formula.Linked inner = read(part, words);
      first = first != null ? first : inner;
    }
    return first;
  }

  /** The first word, or "" for a bare number. */
  String letter() {
    return words.isEmpty() ? "" : words.get(0);
  }

  /** All the words with spaces between, such as "v site". */
  String text() {
    return String.join(" ", words);
  }

  /** The last word of each argument between its final brackets. A state is one word. */
  List<String> arguments() {
    List<String> arguments = new ArrayList<>();
    for (int i = words.lastIndexOf("(") + 2; i < words.size(); i++) {
      if (words.get(i).equals(",") || words.get(i).equals(")")) {
        arguments.add(words.get(i - 1));
      }
    }
    return arguments;
  }

  boolean pointsTo(Role role, int factor) {
    return link != null && link.role() == role && link.factor() == factor;
  }
}
