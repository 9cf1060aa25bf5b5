package factorscope.formats;

import factorscope.formats.Network.Node;
import java.util.List;

/** Reads XMLBIF 0.3, and the earlier names of two of its elements. */
final class XmlBifReader {
  private XmlBifReader() {}

  static Network read(String text) {
    Element network = Element.parse(text).only("BIF").only("NETWORK");
    BeliefNetwork built = new BeliefNetwork(text);
    for (Element variable : network.all("VARIABLE")) {
      if (variable.tag().contains("decision") || variable.tag().contains("utility")) {
        throw variable.fault("belongs to an influence diagram. Only chance variables can be read.");
      }
      built.declare(
          variable.only("NAME").text(),
          variable.texts("OUTCOME", "VALUE"),
          variable.texts("PROPERTY"),
          variable.at);
    }
    for (Element definition : network.all("DEFINITION", "PROBABILITY")) {
      List<String> names = definition.texts("GIVEN");
      names.add(0, definition.only("FOR").text());
      List<Node> scope = built.scope(names, definition.at);
      Entries entries = built.network.allocate(scope, definition.at, Entries.UNSET);
      Element table = definition.only("TABLE");
      table.readEntries(built.numbers);
      built.requireLength(entries.size(), scope.get(scope.size() - 1), table.at);
      built.fill(entries, 0);
      built.define(scope, entries, definition.at);
    }
    return built.finish();
  }
}
