package factorscope.formats;

import factorscope.editing.Pasted;
import factorscope.formats.Network.Node;
import factorscope.language.Lexer;
import factorscope.math.IntList;
import factorscope.model.Limit;
import factorscope.model.ModelError;
import java.util.ArrayList;
import java.util.List;

/** Reads the Bayesian Interchange Format, versions 0.1 and 0.15. */
final class BifReader {
  static final String SIGNS = "{}()[];";

  private final Words words;
  private final BeliefNetwork built;

  private BifReader(String text) {
    words = new Words(text, 0, text.length(), SIGNS, true);
    built = new BeliefNetwork(text);
  }

  static Network read(String text) {
    return new BifReader(text).blocks();
  }

  /** Tables are read last, since one may come before its variables. */
  private Network blocks() {
    IntList tables = new IntList();
    while (!words.atEnd()) {
      int at = words.start;
      if (words.accept("variable")) {
        variable(at);
      } else if (words.at("probability")) {
        tables.add(at);
        skipBlock();
      } else if (words.at("network")) {
        skipBlock();
      } else if (!words.accept(";")) {
        throw words.unexpected("`network`, `variable` or `probability`");
      }
    }
    for (int i = 0; i < tables.size(); i++) {
      words.moveTo(tables.get(i));
      probability();
    }
    return built.finish();
  }

  private void skipBlock() {
    for (boolean inside = false; !words.accept("}"); ) {
      if (words.atEnd() || (inside && words.at("{"))) {
        throw words.unexpected("`}` to close the block before");
      }
      if (inside && words.at("property")) {
        property();
      } else {
        inside |= words.at("{");
        words.skip();
      }
    }
  }

  /** Any text up to a semicolon that is not in quotes, or else to the end of the line. */
  private String property() {
    int from = words.start + "property".length();
    int end = from;
    for (boolean quoted = false; end < words.text.length(); end++) {
      char c = words.text.charAt(end);
      quoted ^= c == '"';
      if ((c == ';' && !quoted) || Lexer.isLineEnd(c)) {
        break;
      }
    }
    words.moveTo(end);
    words.accept(";");
    return words.text.substring(from, end);
  }

  private void variable(int at) {
    String name = words.name("the variable's name");
    List<String> states = List.of();
    List<String> properties = new ArrayList<>();
    words.expect("{");
    while (!words.accept("}")) {
      if (words.at("property")) {
        properties.add(property());
        continue;
      }
      words.expect("type");
      words.expect("discrete");
      words.expect("[");
      int count = words.count("the number of states", 1, Limit.STATES);
      words.expect("]");
      states = names("{", "}", count);
      if (states.size() != count) {
        throw words.faultInTaken(
            ModelError.quote(name)
                + " is said to have "
                + count
                + " states, but lists "
                + states.size()
                + ".");
      }
      words.accept(";");
    }
    built.declare(name, states, properties, at);
  }

  /**
   * Some tools leave names with spaces unquoted. Commas then give the expected count where words do
   * not.
   */
  private List<String> names(String opener, String closer, int expected) {
    words.expect(opener);
    List<String> names = new ArrayList<>();
    int from = words.start;
    while (!words.at(closer)) {
      names.add(words.name("a name or `" + closer + "`"));
    }
    String inside = words.text.substring(from, words.start);
    words.take();
    if (names.size() > expected
        && expected > 0
        && inside.indexOf('"') < 0
        && (expected > 1 || opener.equals("("))) {
      List<String> parts = Pasted.split(inside, ',');
      return parts.size() == expected ? parts : names;
    }
    return names;
  }

  private void probability() {
    int at = words.start;
    words.take();
    List<String> names = names("(", ")", 0);
    if (names.isEmpty()) {
      throw words.faultInTaken("This table names no variable.");
    }
    List<Node> scope = built.scope(names, at);
    Node child = scope.get(scope.size() - 1);
    Entries entries = built.network.allocate(scope, at, Entries.UNSET);
    int width = child.states.size();
    int[] fallback = null;
    words.expect("{");
    while (!words.accept("}")) {
      int entryAt = words.start;
      if (words.at("property")) {
        property();
      } else if (words.accept("default")) {
        readNumbers(width, child, entryAt);
        fallback = built.numbers.toArray();
      } else if (words.accept("table")) {
        readNumbers(entries.size(), child, entryAt);
        built.fill(entries, 0);
        // Here alone the child runs slowest.
        if (scope.size() > 1) {
          entries.transpose(width);
        }
      } else if (words.at("(")) {
        int first = row(scope) * width;
        readNumbers(width, child, entryAt);
        built.fill(entries, first);
      } else {
        throw words.unexpected("`table`, `default` or a row's states in brackets");
      }
    }
    for (int i = 0; fallback != null && i < entries.size(); i++) {
      if (entries.start(i) == Entries.UNSET) {
        entries.set(i, fallback[i % width]);
      }
    }
    built.define(scope, entries, at);
  }

  private int row(List<Node> scope) {
    int at = words.start;
    List<String> labels = names("(", ")", scope.size() - 1);
    if (labels.size() != scope.size() - 1) {
      throw built.network.fault(
          at,
          "This row must name one state for each parent of "
              + scope.get(scope.size() - 1).quoted()
              + ".");
    }
    int row = 0;
    for (int slot = 0; slot < labels.size(); slot++) {
      Node parent = scope.get(slot);
      String label = BeliefNetwork.writable(labels.get(slot));
      int state = parent.find(label);
      if (state < 0) {
        throw built.network.fault(
            at,
            ModelError.quote(label)
                + " is not a state of "
                + parent.quoted()
                + ", which can be "
                + ModelError.list(parent.states, "or")
                + ".");
      }
      row = row * parent.states.size() + state;
    }
    return row;
  }

  private void readNumbers(int wanted, Node child, int at) {
    built.numbers.clear();
    while (!words.accept(";") && !words.at("}")) {
      if (words.at("(")) {
        throw words.faultInTaken("This row needs a closing `;`.");
      }
      built.numbers.add(words.entry());
    }
    built.requireLength(wanted, child, at);
  }
}
