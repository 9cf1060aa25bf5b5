package factorscope.formats.networks;

import factorscope.math.collections.IntList;
import factorscope.math.optimise.Dense;
import factorscope.model.Domain;
import factorscope.model.Factors;
import factorscope.model.Limit;
import factorscope.model.Model;
import factorscope.model.ModelError;
import factorscope.model.Origin;
import factorscope.model.Table;
import factorscope.model.Variables;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/**
 * Makes the variables and factors that a network's {@link NetworkText} stands for. Writing that
 * text and reading it takes several times as long, and most runs never quote it.
 */
public final class NetworkModel implements BiConsumer<Variables, Factors> {
  /** Where tables repeat they are few, and a map of all that do not would be slow. */
  private static final int REMEMBERED = 4096;

  private final Network network;
  private final IntFunction<Origin> writer;
  private final int[][] latestSizes = new int[Limit.NESTING.most()][];

  /**
   * @param written the model as read from the text, for when a statement is quoted
   */
  public NetworkModel(Network network, Supplier<Model> written) {
    this.network = network;
    int nodes = network.nodes.size();
    writer =
        id ->
            id < nodes
                ? written.get().variables().origin(id)
                : written.get().factors().origin(id - nodes);
  }

  @Override
  public void accept(Variables variables, Factors factors) {
    Map<List<String>, Domain> domains = new HashMap<>();
    IntList none = new IntList();
    for (Network.Node node : network.nodes) {
      Domain domain = domains.computeIfAbsent(node.states, NetworkModel::domainOf);
      node.number =
          variables.add(node.name, none, domain, new Origin(variables.count(), false, writer));
      variables.observe(node.number, node.observed < 0 ? Double.NaN : node.observed);
    }
    IntList scope = new IntList();
    // Not the factors' own map, which would outlive the reading.
    Map<Table, Table> distinct = new HashMap<>();
    for (Network.Potential table : network.tables) {
      scope.clear();
      for (int slot = 0; slot < table.scope().size(); slot++) {
        scope.add(table.scope().get(slot).number);
      }
      Origin origin = new Origin(variables.count() + factors.count(), table.conditional(), writer);
      int child = table.conditional() ? table.child().number : -1;
      if (distinct.size() > REMEMBERED) {
        distinct.clear();
      }
      factors.add(
          distinct.computeIfAbsent(
              new Table(sizesOf(table.scope()), logsOf(table, origin)), same -> same),
          scope,
          child,
          origin);
    }
  }

  /** Tables of one shape share it. Those of each arity tend to come in runs. */
  private int[] sizesOf(List<Network.Node> scope) {
    int[] sizes = latestSizes[scope.size()];
    boolean isSame = sizes != null;
    for (int slot = 0; isSame && slot < sizes.length; slot++) {
      isSame = sizes[slot] == scope.get(slot).states.size();
    }
    latestSizes[scope.size()] = isSame ? sizes : Network.sizes(scope);
    return latestSizes[scope.size()];
  }

  private static Domain domainOf(List<String> states) {
    int first = NetworkText.firstOfRange(states);
    return first >= 0 ? Domain.range(first, states.size()) : Domain.named(states);
  }

  private static double[] logsOf(Network.Potential table, Origin origin) {
    double[] logs = Dense.packed(table.entries().size());
    int width = table.conditional() ? table.child().states.size() : logs.length;
    for (int row = 0; row < logs.length; row += width) {
      double total = 0;
      for (int at = row; at < row + width; at++) {
        logs[at] = table.entries().value(at);
        total += logs[at];
      }
      if (table.conditional() && Math.abs(total - 1) > Table.ROUNDING) {
        // Reading the text says which row, and where.
        throw new ModelError(origin.span(), "A row of this table does not sum to 1.");
      }
      for (int at = row; at < row + width; at++) {
        logs[at] = Math.log(table.conditional() ? logs[at] / total : logs[at]);
      }
    }
    return logs;
  }
}
