package factorscope.formats.networks;

import factorscope.math.collections.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/**
 * Words that list some names. Tools leave names unquoted that hold spaces, brackets and even
 * commas, so the context must say where one ends.
 */
final class Phrase {
  private static final int MOST_WORDS_IN_A_NAME = 20;

  private final String text;

  /** Where each word starts and ends. */
  private final IntList places = new IntList(16);

  Phrase(String text, int from, int to, Words.Style style) {
    this.text = text;
    for (Words words = new Words(text, from, to, "", style); !words.atEnd(); words.skip()) {
      places.add(words.start);
      places.add(words.end);
    }
  }

  private int count() {
    return places.size() / 2;
  }

  private int start(int word) {
    return places.get(2 * word);
  }

  private int end(int word) {
    return places.get(2 * word + 1);
  }

  /** All of it as one name. */
  String whole() {
    return count() == 0 ? "" : name(0, count() - 1);
  }

  /** This many names if it can be cut so, and otherwise the likeliest ones. */
  List<String> names(int expected) {
    List<String> words = cutAfter(word -> true);
    if (words.size() <= expected) {
      return words;
    }
    List<String> parts = cutAfter(this::hasCommaAfter);
    if (parts.size() > expected) {
      parts = cutAfter(word -> hasCommaAfter(word) && !opensInterval(word));
    }
    return parts.size() > 1 || expected == 1 ? parts : words;
  }

  /** Each name is the longest run of words that is known, or else one word. */
  List<String> names(Predicate<String> known) {
    List<String> names = new ArrayList<>();
    for (int first = 0; first < count(); ) {
      int last = Math.min(count(), first + MOST_WORDS_IN_A_NAME) - 1;
      while (last > first && !known.test(name(first, last))) {
        last--;
      }
      names.add(name(first, last));
      first = last + 1;
    }
    return names;
  }

  private List<String> cutAfter(IntPredicate endsName) {
    List<String> names = new ArrayList<>();
    for (int first = 0, word = 0; word < count(); word++) {
      if (word == count() - 1 || endsName.test(word)) {
        names.add(name(first, word));
        first = word + 1;
      }
    }
    return names;
  }

  private boolean hasCommaAfter(int word) {
    return text.substring(end(word), start(word + 1)).contains(",");
  }

  /** As the first word of {@code (0, 2.5]} does. */
  private boolean opensInterval(int word) {
    return "([".indexOf(text.charAt(start(word))) >= 0
        && ")]".indexOf(text.charAt(end(word) - 1)) < 0;
  }

  private String name(int first, int last) {
    String name = text.substring(start(first), end(last));
    return first == last ? Words.unquoted(name) : name;
  }
}
