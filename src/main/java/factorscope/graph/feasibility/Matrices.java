package factorscope.graph.feasibility;

import factorscope.graph.FactorGraph;
import factorscope.math.collections.IntList;
import factorscope.math.linear.Definite;
import factorscope.math.sampling.Seeded;
import factorscope.model.Factors;
import factorscope.model.ModelError;
import factorscope.model.Potential;
import factorscope.model.Signature;
import factorscope.model.Support;
import factorscope.model.Template;
import factorscope.term.Bounds;
import factorscope.term.Columns;
import factorscope.term.Tape;
import factorscope.term.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;

/** Checks the matrices among a factor's parameters. */
final class Matrices {
  private static final int TRIALS = 24;

  /** Observed entries must be this far from singular, for rounding not to show in their density. */
  private static final double CLEARANCE = 1000 * Definite.ROUNDING;

  private final FactorGraph graph;

  /** Those that have been found definite. The rows of a plate ask about the same few. */
  private final Set<List<Term>> definite = new HashSet<>();

  private double[] point;

  Matrices(FactorGraph graph) {
    this.graph = graph;
  }

  /** Refuses observations of a vector that its singular covariance gives no density. */
  static void requireDensities(FactorGraph graph) {
    Factors written = graph.model.factors();
    for (Template template : written.continuousTemplates()) {
      for (Potential.JointNormal joint : Potential.singularIn(template.shape())) {
        if (isOverdetermined(graph, joint)) {
          throw new ModelError(
              template.origin().span(),
              "The covariance is singular, so some of the observed entries fix the others, and together they have no density. Observe them through some noise, or add a variance to the diagonal.");
        }
      }
    }
  }

  /**
   * Whether the observed entries of a vector with a singular covariance have a singular one
   * themselves.
   */
  private static boolean isOverdetermined(FactorGraph graph, Potential.JointNormal joint) {
    int[] members = joint.members();
    IntList known = new IntList();
    for (int i = 0; i < members.length; i++) {
      if (graph.isKnown(members[i])) {
        known.add(i);
      }
    }
    int size = known.size();
    double[] part = new double[size * size];
    Arrays.setAll(
        part, at -> joint.singular()[known.get(at / size) * members.length + known.get(at % size)]);
    return size > 0 && !Definite.hasRoom(part, size, CLEARANCE);
  }

  /**
   * A clause if a matrix among the parameters, which comes last, is not symmetric and positive
   * definite at some seeded points within the variables' bounds; else null.
   */
  String fault(Potential.General general, IntFunction<Bounds> boundsOf) {
    List<Signature.Slot> layout = general.layout();
    Signature.Slot slot = layout.get(layout.size() - 1);
    if (slot.support() != Support.DEFINITE) {
      return null;
    }
    int from = layout.indexOf(slot);
    int size = (int) Math.sqrt(layout.size() - from);
    boolean maySingular = general.density().allowsSingular() && !general.isObserved();
    List<Term> entries = new ArrayList<>(general.arguments().subList(from, layout.size()));
    if (definite.contains(entries)) {
      return null;
    }
    Tape tape = new Tape(entries);
    point = point != null ? point : new double[graph.states.length];
    Columns columns = new Columns(point, 1);
    Seeded random = new Seeded(1);
    double[] matrix = new double[size * size];
    for (int trial = 0; trial < TRIALS; trial++) {
      general.forEachContinuous(
          variable ->
              point[variable] = anyValue(graph, variable, boundsOf.apply(variable), random));
      columns.forward(tape, 0, 1);
      Arrays.setAll(matrix, at -> columns.output(at)[0]);
      if ((maySingular ? Definite.nearest(matrix, 0, size) : Definite.of(matrix, 0, size))
          == null) {
        return "its matrix must be symmetric and positive definite, but this one need not be";
      }
    }
    if (!maySingular) {
      definite.add(entries);
    }
    return null;
  }

  /** A random matrix is taken to be diagonal, which keeps it definite. */
  private static double anyValue(FactorGraph graph, int variable, Bounds bounds, Seeded random) {
    int prior = graph.model.definitions()[variable];
    double size = Math.exp(2 * random.signed());
    if (prior >= 0
        && Potential.branchesOf(graph.factors.potential(prior)).get(0)
            instanceof Potential.General general
        && general.density().signature().support() == Support.DEFINITE) {
      int[] members = general.members();
      int place = 0;
      while (members[place] != variable) {
        place++;
      }
      return place % ((int) Math.sqrt(members.length) + 1) == 0 ? size : 0;
    }
    boolean hasLow = bounds.low() > -1e100;
    boolean hasHigh = bounds.high() < 1e100;
    return hasLow && hasHigh
        ? bounds.low() + random.uniform() * (bounds.high() - bounds.low())
        : hasLow ? bounds.low() + size : hasHigh ? bounds.high() - size : size * random.normal();
  }
}
