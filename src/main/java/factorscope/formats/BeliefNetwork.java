package factorscope.formats;

import factorscope.editing.Layout;
import factorscope.editing.Pasted;
import factorscope.formats.Network.Node;
import factorscope.language.Lexer;
import factorscope.language.NearMiss;
import factorscope.math.IntList;
import factorscope.math.Numerals;
import factorscope.model.ModelError;
import factorscope.model.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Builds a network whose variables have names and one distribution each, as in BIF and XMLBIF. */
final class BeliefNetwork {
  final Network network;
  private final Map<String, Node> byName = new HashMap<>();

  /** The numbers that were read last, as places in the file. */
  final IntList numbers = new IntList();

  BeliefNetwork(String file) {
    network = new Network(file);
  }

  void declare(String name, List<String> labels, List<String> properties, int at) {
    List<String> states = new ArrayList<>();
    Node node = new Node(writable(name), states, at);
    if (node.name.isEmpty()) {
      throw network.fault(at, "This variable has no name.");
    }
    if (byName.put(node.name, node) != null) {
      throw network.fault(at, node.quoted() + " is declared twice.");
    }
    Set<String> seen = new HashSet<>();
    for (String label : labels) {
      String state = writable(label);
      if (state.isEmpty() || !seen.add(state)) {
        throw network.fault(
            at,
            node.quoted()
                + (state.isEmpty()
                    ? " has a state with no name."
                    : " has the state " + ModelError.quote(state) + " twice."));
      }
      states.add(state);
    }
    if (states.isEmpty()) {
      throw network.fault(
          at, node.quoted() + " has no states. Only discrete variables can be read.");
    }
    for (String property : properties) {
      apply(property.replace('"', ' '), node);
    }
    network.nodes.add(node);
  }

  /** A name in a model is on one line and holds no double quote. */
  static String writable(String name) {
    boolean plain = true;
    for (int i = 0; i < name.length(); i++) {
      plain &= name.charAt(i) > '"' && name.charAt(i) < 128;
    }
    if (plain) {
      return name;
    }
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      text.append(c == '"' ? '\'' : Lexer.isLineEnd(c) || Lexer.isBlank(c) ? ' ' : c);
    }
    return text.toString().trim();
  }

  /** Takes {@code position = (x, y)} and {@code observed state}. Other properties are remarks. */
  private static void apply(String property, Node node) {
    String text = property.replace('=', ' ').trim();
    if (text.startsWith("observed ")) {
      node.observed = node.states.indexOf(writable(property.trim().substring(9)));
    } else if (text.startsWith("position ")) {
      List<String> parts = Pasted.split(text.substring(9).replace('(', ' ').replace(')', ' '), ',');
      double x = Lexer.numberOf(parts.get(0).trim());
      double y = Lexer.numberOf(parts.get(parts.size() - 1).trim());
      node.position = parts.size() == 2 && !Double.isNaN(x + y) ? Layout.position(x, y) : null;
    }
  }

  /** The variables of a table, given with the child first and returned with it last. */
  List<Node> scope(List<String> names, int at) {
    List<Node> scope = new ArrayList<>(names.size());
    for (int i = 1; i <= names.size(); i++) {
      String name = writable(names.get(i % names.size()));
      if (!byName.containsKey(name)) {
        throw network.fault(
            at,
            ModelError.quote(name)
                + " is not a declared variable."
                + NearMiss.suggest(name, byName.keySet(), ""));
      }
      scope.add(byName.get(name));
    }
    return scope;
  }

  void requireLength(int wanted, Node child, int at) {
    if (numbers.size() != wanted) {
      throw network.fault(
          at,
          child.quoted()
              + " needs "
              + wanted
              + " probabilities here, but has "
              + numbers.size()
              + ".");
    }
  }

  /** Makes the numbers the entries from this one on. */
  void fill(Entries entries, int first) {
    for (int i = 0; i < numbers.size(); i++) {
      entries.set(first + i, numbers.get(i));
    }
  }

  /** The entries of a row that the file left out are unset. */
  void define(List<Node> scope, Entries entries, int at) {
    Network.Potential table = new Network.Potential(scope, entries, true, at);
    Node child = table.child();
    if (child.hasDistribution) {
      throw network.fault(at, child.quoted() + " already has a table.");
    }
    for (int i = 0; i < entries.size(); i++) {
      if (entries.start(i) == Entries.UNSET) {
        throw network.fault(
            at,
            child.quoted() + " has no probabilities" + when(scope, i / child.states.size()) + ".");
      }
    }
    int row = table.rowMissing(Table.ROUNDING);
    if (row >= 0) {
      throw network.fault(
          at,
          "The probabilities of "
              + child.quoted()
              + " sum to "
              + Numerals.rounded(table.sum(row), 6)
              + when(scope, row)
              + ", but they must sum to 1.");
    }
    child.hasDistribution = true;
    network.tables.add(table);
  }

  private static String when(List<Node> scope, int row) {
    List<String> labels = Network.rowLabels(scope, row);
    for (int slot = 0; slot < labels.size(); slot++) {
      labels.set(slot, scope.get(slot).name + " = " + labels.get(slot));
    }
    return labels.isEmpty() ? "" : " when " + ModelError.list(labels, "and");
  }

  Network finish() {
    for (Node node : network.nodes) {
      if (!node.hasDistribution) {
        throw network.fault(node.at, node.quoted() + " has no table of probabilities.");
      }
    }
    return network;
  }
}
