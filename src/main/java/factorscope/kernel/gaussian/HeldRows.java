package factorscope.kernel.gaussian;

import factorscope.graph.order.EliminationTree;
import factorscope.math.collections.Buckets;
import factorscope.math.collections.DoubleList;
import factorscope.math.collections.IntList;

/** Rows that wait, so that they can be taken in the order of their first positions. */
final class HeldRows {
  private final IntList leads = new IntList();

  /** Where each begins: its constant, its precision, and its entries at its lead's clique. */
  private final IntList starts = new IntList();

  private final DoubleList numbers = new DoubleList();

  /** Takes the entries out of the row. */
  void add(EliminationTree tree, double[] row, int lead, double constant, double precision) {
    leads.add(lead);
    starts.add(numbers.size());
    numbers.add(constant);
    numbers.add(precision);
    for (int i = -1; i < tree.width(lead); i++) {
      int position = i < 0 ? lead : tree.neighbour(lead, i);
      numbers.add(row[position]);
      row[position] = 0;
    }
  }

  void releaseInto(GaussianElimination kernel) {
    EliminationTree tree = kernel.tree;
    for (int held : Buckets.of(leads.toArray(), tree.size()).items()) {
      int lead = leads.get(held);
      int at = starts.get(held);
      for (int i = -1; i < tree.width(lead); i++) {
        kernel.put(i < 0 ? lead : tree.neighbour(lead, i), numbers.get(at + 3 + i));
      }
      kernel.addRow(numbers.get(at), numbers.get(at + 1));
    }
  }
}
