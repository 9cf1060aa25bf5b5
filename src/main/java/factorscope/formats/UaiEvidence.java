package factorscope.formats;

import factorscope.editing.Layout;
import factorscope.editing.Syntax;
import factorscope.formats.Network.Node;
import factorscope.language.ModelReader;
import factorscope.language.Options;
import factorscope.model.GroupText;
import factorscope.model.Limit;
import factorscope.model.ModelError;
import factorscope.model.Variables;
import java.util.ArrayList;
import java.util.List;

/**
 * The {@code .evid} file that goes with a UAI file: a count, then pairs of a variable's index and a
 * state's.
 */
final class UaiEvidence {
  private UaiEvidence() {}

  /** The model's text with an {@code observe} line for each pair. */
  static String addTo(String source, Options options, String evid) {
    Variables variables = ModelReader.read(source, options).variables();
    List<Node> nodes = new ArrayList<>();
    for (int variable = 0; variable < variables.count(); variable++) {
      nodes.add(Node.of(variables, variable));
    }
    observe(nodes, evid);
    String newline = Syntax.newline(source);
    String ended = source.endsWith("\n") ? source : source + newline;
    StringBuilder text = new StringBuilder(ended);
    for (int variable = 0; variable < nodes.size(); variable++) {
      Node node = nodes.get(variable);
      if (node.observed >= 0 && !variables.isObserved(variable)) {
        String label = node.states.get(node.observed);
        text.append("observe ").append(GroupText.typedName(variables, variable)).append(" = ");
        text.append(variables.domain(variable).isNamed() ? GroupText.typed(label) : label)
            .append(newline);
      }
    }
    return Layout.keepLast(ended, text.toString());
  }

  static void observe(List<Node> nodes, String evid) {
    try {
      Limit.FILE.check(evid.length(), null);
      readPairs(nodes, evid);
    } catch (ModelError refusal) {
      throw refusal.movedTo(refusal.span(), "evid");
    }
  }

  private static void readPairs(List<Node> nodes, String evid) {
    int length = 0;
    for (Words all = Words.plain(evid); !all.atEnd(); all.skip()) {
      length++;
    }
    Words words = Words.plain(evid);
    // An older form starts with a count of cases, and so has an even length for one case.
    if (length % 2 == 0) {
      words.accept("1");
    }
    int count = words.whole("the number of observed variables", 0, nodes.size());
    for (int i = 0; i < count; i++) {
      Node node = nodes.get(words.whole("a variable's index", 0, nodes.size() - 1));
      if (node.states.isEmpty()) {
        throw words.faultInTaken(node.quoted() + " is continuous, so it has no numbered states.");
      }
      int state = words.whole("a state of " + node.quoted(), 0, node.states.size() - 1);
      if (node.observed >= 0 && node.observed != state) {
        throw words.faultInTaken(
            node.quoted()
                + " is already observed as "
                + ModelError.quote(node.states.get(node.observed))
                + ". Remove one of the two.");
      }
      node.observed = state;
    }
    words.finish("one case of " + count + " observations");
  }

  /** Null if nothing is observed. */
  static String write(Network network) {
    StringBuilder pairs = new StringBuilder();
    int count = 0;
    for (int index = 0; index < network.nodes.size(); index++) {
      int state = network.nodes.get(index).observed;
      if (state >= 0) {
        pairs.append(' ').append(index).append(' ').append(state);
        count++;
      }
    }
    return count == 0 ? null : count + pairs.append('\n').toString();
  }
}
