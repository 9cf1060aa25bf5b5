package factorscope.api.views;

import factorscope.api.Session;
import factorscope.api.drawing.BeliefCards;
import factorscope.api.drawing.Drawings;
import factorscope.api.protocol.FrameRequest;
import factorscope.api.protocol.View;
import factorscope.api.protocol.ViewName;
import factorscope.explain.formula.Role;
import factorscope.explain.formula.Symbol;
import factorscope.explain.picture.Layer;
import factorscope.explain.picture.Pictures;
import factorscope.family.Belief;
import factorscope.family.Continuous;
import factorscope.family.Divergence;
import factorscope.family.Gaussian;
import factorscope.family.GaussianFit;
import factorscope.family.GaussianMixture;
import factorscope.graph.FactorGraph;
import factorscope.language.Options;
import factorscope.math.collections.IntList;
import factorscope.method.Methods;
import factorscope.model.MethodInfo.Trait;
import factorscope.model.ModelError;
import factorscope.run.Sampling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One variable at large: its belief over the truth and over weighted samples, with KL both ways.
 */
final class CloseUp implements Viewer {
  private static final int MOST_CHOICES = 200;

  /** In samples times factors. */
  private static final int EFFORT = 400_000;

  private static final int MOST_SAMPLES = 20_000;

  /** With sliders, they are drawn again at every move. */
  private static final int MOST_WITH_SLIDERS = 6000;

  private final Session session;
  private final IntList unknowns;
  private Sampling samples;
  private boolean hasTriedSampling;
  private final Map<Integer, List<Gaussian>> modeFits = new HashMap<>();

  private CloseUp(Session session, IntList unknowns) {
    this.session = session;
    this.unknowns = unknowns;
  }

  static CloseUp of(Session session) {
    IntList unknowns = new IntList();
    for (int variable = 0;
        variable < session.model.variables().count() && unknowns.size() < MOST_CHOICES;
        variable++) {
      if (!session.run.graph.isKnown(variable)) {
        unknowns.add(variable);
      }
    }
    return unknowns.isEmpty() ? null : new CloseUp(session, unknowns);
  }

  @Override
  public View describe(FrameRequest wishes) {
    FactorGraph graph = session.run.graph;
    int variable = Viewer.choose(graph, wishes.variable());
    Belief belief = session.run.beliefs.of(variable);
    Belief truth = Drawings.truthOf(session, variable);
    List<Layer> layers = new ArrayList<>();
    List<View.FitDivergence> divergences = new ArrayList<>();
    Sampling sampling = graph.states[variable] == 0 && graph.isFree(variable) ? samples() : null;
    Continuous outline =
        sampling != null && sampling.effectiveSize() > 0 ? sampling.outline(variable) : null;
    if (outline != null) {
      layers.add(new Layer(Role.SAMPLES, nameOfSamples(), outline));
    }
    if (truth != null) {
      layers.add(new Layer(Role.TRUTH, "truth p", truth));
    }
    List<Layer> fits = new ArrayList<>(List.of(new Layer(Role.BELIEF, "belief q", belief)));
    for (Gaussian fit :
        truth instanceof Continuous p
                && !graph.isPositive(variable)
                && !graph.variables.domain(variable).isUnit()
            ? modeFits.computeIfAbsent(variable, key -> fitModes(p))
            : List.<Gaussian>of()) {
      fits.add(new Layer(Role.OUTGOING, "a minimum of KL(q‖p)", fit));
    }
    layers.addAll(fits);
    for (Layer fit : truth == null ? List.<Layer>of() : fits) {
      divergences.add(
          new View.FitDivergence(
              fit.role(),
              BeliefCards.caption(
                  session.method, graph.variables.domain(variable), fit.distribution()),
              Divergence.of(fit.distribution(), truth).total(),
              Divergence.of(truth, fit.distribution()).total()));
    }
    List<View.VariableChoice> choices = new ArrayList<>();
    for (int each : unknowns.toArray()) {
      choices.add(new View.VariableChoice(each, graph.variables.name(each)));
    }
    if (unknowns.indexOf(variable) < 0) {
      choices.add(new View.VariableChoice(variable, graph.variables.name(variable)));
    }
    return new View.CloseUp(
        choices,
        MarginalsTable.row(session, variable, null),
        divergences,
        Drawings.chart(
            Pictures.overlay(
                Symbol.of(graph.variables, variable).plain(),
                graph.variables.domain(variable),
                layers)),
        sampling == null || sampling.drawn() == 0 ? null : countOf(sampling, variable));
  }

  private String nameOfSamples() {
    return session.offers(ViewName.CHAINS) ? "draws" : "weighted samples";
  }

  private View.SampleCount countOf(Sampling sampling, int variable) {
    double own = sampling.effectiveSize(variable);
    double worth = Double.isNaN(own) ? sampling.effectiveSize() : own;
    return new View.SampleCount(nameOfSamples(), sampling.drawn(), worth, worth >= Sampling.ENOUGH);
  }

  /**
   * The distinct minima of KL(q‖p) that starts across p lead to. With only one there is no choice
   * to show.
   */
  private static List<Gaussian> fitModes(Continuous p) {
    List<Gaussian> minima = new ArrayList<>();
    // A tabulated p is zero past its ends, so KL(q‖p) is infinite for every Gaussian q.
    if (!(p instanceof GaussianMixture)) {
      return minima;
    }
    double[] bulk = p.bulk();
    for (double share = 0.1; share < 1; share += 0.2) {
      List<Gaussian> path =
          GaussianFit.seekMode(
              p, Gaussian.moments(bulk[0] + share * (bulk[1] - bulk[0]), p.variance() / 25));
      Gaussian end = path.get(path.size() - 1);
      boolean fresh = path.size() > 1;
      for (Gaussian other : minima) {
        fresh &=
            Gaussian.distance(other.mean(), other.variance(), end.mean(), end.variance()) > 0.1;
      }
      if (fresh) {
        minima.add(end);
      }
    }
    return minima.size() > 1 ? minima : List.of();
  }

  /** The run's own samples, or under EP some drawn to check it by. */
  private Sampling samples() {
    if (session.run.engine.sampling() != null) {
      return session.run.engine.sampling();
    }
    int most = session.model.parameters().isEmpty() ? MOST_SAMPLES : MOST_WITH_SLIDERS;
    int count = Math.min(most, EFFORT / Math.max(1, session.model.factors().count()));
    if (!hasTriedSampling && session.method.has(Trait.PROJECTS) && count >= 1000) {
      hasTriedSampling = true;
      try {
        Session sampler =
            Session.open(
                session.model.source(),
                Options.of(Map.of("method", Methods.IMPORTANCE.word(), "samples", (double) count)));
        sampler.runToEnd();
        samples = sampler.run.engine.sampling();
      } catch (ModelError cannotBeSampled) {
        samples = null;
      }
    }
    return samples;
  }
}
