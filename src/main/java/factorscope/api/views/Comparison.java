package factorscope.api.views;

import factorscope.api.Session;
import factorscope.api.drawing.Figures;
import factorscope.api.protocol.Compare;
import factorscope.api.protocol.Compare.Candidate;
import factorscope.api.protocol.Name;
import factorscope.api.protocol.Pair;
import factorscope.api.protocol.Pair.WholePair;
import factorscope.api.protocol.View.ArrayForm;
import factorscope.graph.FactorGraph;
import factorscope.graph.lower.Conditioning;
import factorscope.language.Options;
import factorscope.math.collections.IntList;
import factorscope.method.Lowering;
import factorscope.method.Method;
import factorscope.method.Methods;
import factorscope.model.GroupText;
import factorscope.model.MethodInfo;
import factorscope.model.MethodInfo.Trait;
import factorscope.model.Model;
import factorscope.run.Sampling;
import factorscope.run.Status;
import factorscope.truth.Truth;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs one model under other methods and factorisations, and scores each against the truth. */
public final class Comparison {
  /** With this many discrete unknowns, every graph of q is a candidate. */
  private static final int MOST_FOR_ALL_GRAPHS = 4;

  private static final int MOST_SCORED = 200;
  private static final int MOST_FOLLOWED = 12;
  private static final int MOST_ARRAYS = 4;
  private static final double PATIENCE_MS = 400;

  /** Six digits are shown, and ties are judged on them. */
  private static final double TOLERANCE = 1e-8;

  private record Grouping(String text, boolean hasTies) {}

  private Comparison() {}

  /**
   * Exact methods come first, and those that need groups last. One that cannot run the model fails
   * its trial.
   */
  public static Compare.Candidates candidates(Session session) {
    int[] free = Regrouping.freeIn(session.run.graph);
    List<Method> methods = worthTrying(session.model);
    List<Candidate> candidates = new ArrayList<>();
    for (Method method : methods) {
      if (!method.has(Trait.BOUNDS)) {
        candidates.add(
            method.has(Trait.EXACT) ? 0 : candidates.size(),
            new Candidate(method.word(), "", null));
      }
    }
    for (Grouping grouping : groupings(session, free)) {
      for (Method method : methods) {
        boolean suits =
            grouping.text.isEmpty()
                ? method.has(Trait.BOUNDS)
                : method.has(grouping.hasTies ? Trait.TIES : Trait.GROUPS);
        if (suits) {
          candidates.add(new Candidate(method.word(), grouping.text, null));
        }
      }
    }
    return new Compare.Candidates(candidates, graphs(session.run.graph, free));
  }

  /** Max-marginals estimate no marginal, and messages are projected only where they have to be. */
  private static List<Method> worthTrying(Model model) {
    boolean projects = Lowering.objection(Conditioning.apply(model), Methods.BP) != null;
    List<Method> methods = new ArrayList<>();
    for (MethodInfo info : Methods.infos()) {
      if (!info.has(Trait.MAXIMISES)
          && !info.has(Trait.POINTS)
          && (!info.has(Trait.SENDS_MESSAGES) || info.has(Trait.PROJECTS) == projects)) {
        methods.add(Methods.named(info.word()));
      }
    }
    return methods;
  }

  private static Set<Grouping> groupings(Session session, int[] free) {
    Model model = session.model;
    Set<Grouping> groupings = new LinkedHashSet<>(List.of(new Grouping("", false)));
    groupings.add(
        new Grouping(
            GroupText.replacing(model, List.of(), List.of()), !model.settings().ties().isEmpty()));
    Map<String, IntList> arrays = Regrouping.arraysOf(session.run.graph);
    for (IntList array : arrays.size() > MOST_ARRAYS ? List.<IntList>of() : arrays.values()) {
      groupings.add(new Grouping(GroupText.of(model.variables(), List.of(array.toArray())), false));
      if (session.run.graph.states[array.get(0)] > 0 && array.size() <= 12) {
        groupings.add(
            new Grouping(Regrouping.reformed(model, array.toArray(), ArrayForm.TIED), true));
      }
    }
    if (free.length <= MOST_FOR_ALL_GRAPHS) {
      groupings.add(new Grouping(GroupText.of(model.variables(), List.of(free)), false));
    }
    return groupings;
  }

  private static List<Candidate> graphs(FactorGraph graph, int[] free) {
    List<int[]> pairs = new ArrayList<>();
    List<Candidate> graphs = new ArrayList<>();
    for (int i = 0; i < free.length; i++) {
      if (free.length < 3 || free.length > MOST_FOR_ALL_GRAPHS || graph.states[free[i]] == 0) {
        return graphs;
      }
      for (int j = i + 1; j < free.length; j++) {
        pairs.add(new int[] {free[i], free[j]});
      }
    }
    for (int chosen = 0; chosen < 1 << pairs.size(); chosen++) {
      List<int[]> edges = new ArrayList<>();
      for (int i = 0; i < pairs.size(); i++) {
        if ((chosen >> i & 1) == 1) {
          edges.add(pairs.get(i));
        }
      }
      WholePair[] ends = new WholePair[edges.size()];
      Arrays.setAll(ends, i -> WholePair.of(edges.get(i)));
      String groups =
          GroupText.of(graph.variables, Regrouping.cliques(Regrouping.neighbours(edges)));
      graphs.add(new Candidate(Methods.MEAN_FIELD.word(), groups, ends));
    }
    return graphs;
  }

  /**
   * Throws if the method cannot run the model. The error is the mean total variation of the
   * marginals.
   */
  public static Compare.Trial trial(Session session, Candidate candidate, int wanted) {
    Session other =
        Session.open(
            session.model.source(),
            Options.of(
                Map.of(
                    "method",
                    candidate.method(),
                    "groups",
                    candidate.groups(),
                    "tolerance",
                    Math.min(TOLERANCE, session.model.settings().tolerance()))));
    List<Pair> errors = follow(other, session);
    session.noteBound(other.method.has(Trait.BOUNDS) ? other.logZ() : Double.NaN);
    Truth truth = session.truth();
    boolean isUnmixed = other.run.progress().status() == Status.UNMIXED;
    FactorGraph graph = session.run.graph;
    int variable = Viewer.choose(graph, wanted);
    return new Compare.Trial(
        other.run.progress().status(),
        other.run.progress().saddle(),
        isUnmixed ? Double.NaN : other.logZ(),
        Figures.places(other.logZStandardError()),
        Figures.error(truth, error(other, session, MOST_SCORED)),
        other.method.has(Trait.BOUNDS) ? truth.divergence(other.logZ()) : Double.NaN,
        variable < 0
            ? null
            : new Compare.About(
                Name.of(graph.variables, variable), Figures.beside(other, session, variable)),
        errors);
  }

  /**
   * Runs a method for a while, and measures its error each time that its work has about doubled.
   */
  private static List<Pair> follow(Session other, Session session) {
    List<Pair> errors = new ArrayList<>();
    Sampling sampling = other.run.engine.sampling();
    boolean isFollowed = sampling != null || other.run.engine.iterative() != null;
    double deadline = (double) System.nanoTime() / 1e6 + PATIENCE_MS;
    double due = 1;
    for (double left = PATIENCE_MS;
        left > 0 && other.run.isRunning();
        left = deadline - (double) System.nanoTime() / 1e6) {
      other.seek(
          !isFollowed
              ? Long.MAX_VALUE
              : other.timeline.step()
                  + (sampling != null ? 1 : Math.max(1, other.run.leftInSweep())),
          left);
      double work = sampling != null ? sampling.passes() : other.run.progress().sweeps();
      if (isFollowed && (work >= due || !other.run.isRunning())) {
        double error = error(other, session, MOST_FOLLOWED);
        due = 2 * work;
        if (error >= 0 && work > 0) {
          errors.add(new Pair(work, error));
        }
      }
    }
    return errors;
  }

  /** The mean over the first so many unknowns. NaN with no truth. */
  private static double error(Session other, Session session, int most) {
    FactorGraph graph = session.run.graph;
    Truth truth = session.truth();
    double error = 0;
    int scored = 0;
    for (int variable = 0;
        variable < graph.states.length && scored < most && truth.source() != Truth.Source.NONE;
        variable++) {
      if (!graph.isKnown(variable)) {
        error += Figures.variation(other, truth, variable);
        scored++;
      }
    }
    return error / scored;
  }
}
