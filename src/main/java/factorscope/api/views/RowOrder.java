package factorscope.api.views;

import factorscope.api.Session;
import factorscope.api.drawing.Drawings;
import factorscope.api.drawing.Figures;
import factorscope.family.Belief;
import factorscope.family.Categorical;
import factorscope.family.Continuous;
import factorscope.math.collections.IntList;
import factorscope.model.Variables;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntToDoubleFunction;

/**
 * Which variables the table of marginals lists, and in what order. Entries of data are left out.
 */
final class RowOrder {
  /**
   * The error of a continuous belief, which is slow to find, as of the moments that it last had.
   */
  private record Measured(Belief truth, double mean, double variance, double error) {}

  private final Session session;
  private final Variables variables;
  private final Map<Integer, Measured> measured = new HashMap<>();
  private String filter;
  private int[] matching;
  private int[] byName;

  RowOrder(Session session) {
    this.session = session;
    variables = session.model.variables();
  }

  /**
   * Those whose names hold some text, whatever its case and spaces. Any other order is as written.
   */
  int[] listed(String order, String text) {
    if (!text.equals(filter)) {
      filter = text;
      matching = matching(plain(text));
      byName = null;
    }
    return switch (order) {
      case "name" -> byName();
      case "error" -> largestFirst(this::error);
      case "doubt" -> largestFirst(this::doubt);
      default -> matching;
    };
  }

  private int[] byName() {
    byName = byName != null ? byName : sorted(this::compareNames);
    return byName;
  }

  private static String plain(String text) {
    return text.toLowerCase(Locale.ROOT).replace(" ", "");
  }

  private int[] matching(String text) {
    IntList found = new IntList();
    for (int variable = 0; variable < variables.count(); variable++) {
      if (!variables.isDatum(variable)
          && (text.isEmpty() || plain(variables.name(variable)).contains(text))) {
        found.add(variable);
      }
    }
    return found.toArray();
  }

  private int[] sorted(Comparator<Integer> order) {
    Integer[] boxed = new Integer[matching.length];
    Arrays.setAll(boxed, i -> matching[i]);
    Arrays.sort(boxed, order);
    int[] sorted = new int[boxed.length];
    Arrays.setAll(sorted, i -> boxed[i]);
    return sorted;
  }

  /** What is known comes last. */
  private int[] largestFirst(IntToDoubleFunction measure) {
    double[] sizes = new double[variables.count()];
    for (int variable : matching) {
      sizes[variable] = session.run.graph.isKnown(variable) ? -1 : measure.applyAsDouble(variable);
    }
    return sorted((a, b) -> Double.compare(sizes[b], sizes[a]));
  }

  private int compareNames(int a, int b) {
    int order = variables.base(a).compareToIgnoreCase(variables.base(b));
    for (int d = 0; order == 0 && d < Math.min(variables.rank(a), variables.rank(b)); d++) {
      order = Integer.compare(variables.index(a, d), variables.index(b, d));
    }
    return order;
  }

  /** The total variation from the truth, or 0 where there is none. */
  private double error(int variable) {
    Belief truth = Drawings.truthOf(session, variable);
    Belief belief = session.run.beliefs.of(variable);
    if (truth == null || !(belief instanceof Continuous moments)) {
      return truth == null ? 0 : Figures.variation(session, session.truth(), variable);
    }
    Measured last = measured.get(variable);
    if (last == null
        || !last.truth.equals(truth)
        || last.mean != moments.mean()
        || last.variance != moments.variance()) {
      last =
          new Measured(
              truth,
              moments.mean(),
              moments.variance(),
              Figures.variation(session, session.truth(), variable));
      measured.put(variable, last);
    }
    return last.error;
  }

  /**
   * The chance that the likeliest state is wrong. Continuous variables come first, by their spread.
   */
  private double doubt(int variable) {
    Belief belief = session.run.beliefs.of(variable);
    return belief instanceof Categorical discrete
        ? 1 - discrete.probabilities()[discrete.mode()]
        : 1 + Math.abs(((Continuous) belief).variance());
  }
}
