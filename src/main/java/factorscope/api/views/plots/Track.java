package factorscope.api.views.plots;

import factorscope.api.Session;
import factorscope.api.drawing.Drawings;
import factorscope.api.protocol.FrameRequest;
import factorscope.api.protocol.Pair;
import factorscope.api.protocol.View;
import factorscope.api.views.Viewer;
import factorscope.explain.formula.Role;
import factorscope.family.Continuous;
import factorscope.family.MvGaussian;
import factorscope.graph.FactorGraph;
import factorscope.math.collections.DoubleList;
import factorscope.math.collections.IntList;
import factorscope.model.Factors;
import factorscope.model.Potential;
import factorscope.model.Variables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * For a chain of Gaussian vectors: two of their entries in the plane, with an ellipse for each
 * belief.
 */
public final class Track implements Viewer {
  private static final int FEWEST = 3;
  private static final int MOST = 400;
  private static final int MOST_ELLIPSES = 60;
  private static final int OUTLINE = 32;

  private final Session session;
  private final List<int[]> states;

  /** Which entries are drawn: those that data observe alone, or else the first two. */
  private final int[] entries = {0, 1};

  private final DoubleList[] data = {new DoubleList(), new DoubleList()};

  private Track(Session session, List<int[]> states) {
    this.session = session;
    this.states = states;
    IntList observed = new IntList();
    for (int[] state : states) {
      Map<Integer, Double> seen = seenIn(state);
      seen.keySet().forEach(observed::addIfAbsent);
    }
    if (observed.size() >= 2) {
      Arrays.setAll(entries, observed::get);
    }
    for (int[] state : states) {
      Map<Integer, Double> seen = seenIn(state);
      for (int axis = 0; axis < 2; axis++) {
        data[axis].add(seen.getOrDefault(entries[axis], Double.NaN));
      }
    }
  }

  public static Track of(Session session) {
    Factors factors = session.model.factors();
    Variables variables = session.model.variables();
    List<int[]> states = new ArrayList<>();
    int links = 0;
    for (int factor = 0;
        factors.has(Potential.Form.JOINT_NORMAL)
            && factor < factors.count()
            && states.size() < MOST;
        factor++) {
      int[] members =
          factors.shape(factor) instanceof Potential.JointNormal
              ? factors.members(factor)
              : new int[0];
      if (members.length < 2
          || variables.rank(members[0]) != 2
          || variables.isDatum(members[0])
          || (!states.isEmpty()
              && (!variables.base(members[0]).equals(variables.base(states.get(0)[0]))
                  || members.length != states.get(0).length))) {
        continue;
      }
      for (int slot = 0; !states.isEmpty() && slot < factors.arity(factor); slot++) {
        links += factors.variable(factor, slot) == states.get(states.size() - 1)[0] ? 1 : 0;
      }
      states.add(members);
    }
    return links >= FEWEST - 1 ? new Track(session, states) : null;
  }

  /** The value that a datum alone points to, for each entry that has one. */
  private Map<Integer, Double> seenIn(int[] state) {
    FactorGraph graph = session.run.graph;
    Map<Integer, Double> seen = new TreeMap<>();
    for (int entry = 0; entry < state.length; entry++) {
      for (int edge : graph.edgesOf.slice(state[entry])) {
        int factor = graph.edgeFactor[edge];
        List<Potential.Normal> normals =
            factor == graph.model.definitions()[state[entry]]
                ? List.of()
                : Potential.normalsOf(graph.factors.potential(factor));
        for (Potential.Normal normal : normals) {
          if (normal.residual().termCount() == 1
              && normal.residual().soleVariable() == state[entry]) {
            seen.put(entry, -normal.residual().constant() / normal.residual().scale());
          }
        }
      }
    }
    return seen;
  }

  @Override
  public View describe(FrameRequest wishes) {
    Marks marks = new Marks();
    double[][] means = new double[2][states.size()];
    double[][] truths = new double[2][states.size()];
    for (int t = 0; t < states.size(); t++) {
      int[] pair = {states.get(t)[entries[0]], states.get(t)[entries[1]]};
      MvGaussian belief = session.joint(pair);
      boolean isProper = Double.isFinite(belief.covariance()[0] + belief.covariance()[3]);
      for (int axis = 0; axis < 2; axis++) {
        means[axis][t] = isProper ? belief.mean()[axis] : Double.NaN;
        truths[axis][t] =
            Drawings.truthOf(session, pair[axis]) instanceof Continuous truth
                ? truth.mean()
                : Double.NaN;
      }
      if (isProper && t % (1 + states.size() / MOST_ELLIPSES) == 0) {
        marks.all.add(
            new View.Mark(
                View.MarkKind.AREA,
                Role.BELIEF,
                -1,
                "belief, to two standard deviations",
                belief.ellipse(2, OUTLINE),
                new double[0]));
      }
    }
    // The frame follows the data and the truth, so that it stands still while the beliefs move.
    Marks anchors =
        new Marks()
            .add(View.MarkKind.LINE, Role.TRUTH, -1, "true mean", truths[0], truths[1])
            .add(View.MarkKind.DOTS, Role.FACTOR, -1, "data", data[0].toArray(), data[1].toArray());
    marks
        .add(View.MarkKind.LINE, Role.BELIEF, -1, "its mean", means[0], means[1])
        .all
        .addAll(anchors.all);
    Marks framed = anchors.all.isEmpty() ? marks : anchors;
    String array = Drawings.arrayName(session.model.variables(), states.get(0)[0]);
    View.Panel panel =
        marks.panel(
            "Track",
            "entry " + (entries[0] + 1) + " of " + array,
            "entry " + (entries[1] + 1),
            true,
            wider(framed.range(0)),
            wider(framed.range(1)));
    return new View.Plots(View.PlotsName.TRACK, List.of(panel), List.of(), List.of(), -1);
  }

  private static Pair wider(Pair range) {
    return Marks.rangeOf(new double[] {range.first(), range.second()}, 0.12);
  }
}
