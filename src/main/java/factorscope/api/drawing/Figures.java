package factorscope.api.drawing;

import factorscope.api.Session;
import factorscope.api.protocol.View;
import factorscope.api.protocol.ViewName;
import factorscope.explain.Sentences;
import factorscope.family.Belief;
import factorscope.family.Beta;
import factorscope.family.Categorical;
import factorscope.family.Continuous;
import factorscope.family.Gamma;
import factorscope.graph.FactorGraph;
import factorscope.math.text.Numerals;
import factorscope.method.Method;
import factorscope.model.Domain;
import factorscope.model.MethodInfo.Trait;
import factorscope.run.Sampling;
import factorscope.truth.Truth;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A distribution in a few labelled numbers, for a table. */
public final class Figures {
  /** Of a variable with more states, only this many of the likeliest are listed. */
  public static final int LISTED_STATES = 256;

  private static final int DIGITS = 6;
  private static final double WIDEST_SHOWN_ERROR = 0.4;

  /** A histogram is hardly ever nearer to the truth than this. */
  private static final double HISTOGRAM_NOISE = 0.02;

  /** In standard deviations: a mean by quadrature that is this small may well be 0. */
  private static final double QUADRATURE_NOISE = 2e-5;

  private final List<View.Figure> rows = new ArrayList<>();
  private final List<String> chief = new ArrayList<>();

  // The standard errors of a mean, in standard deviations. They are 0 unless it is sampled.
  private final double beliefError;
  private final double truthError;

  private final boolean isByQuadrature;

  private Figures(double beliefError, double truthError, boolean isByQuadrature) {
    this.isByQuadrature = isByQuadrature;
    this.beliefError = beliefError;
    this.truthError = truthError;
  }

  /** A mean that should be 0 comes out as rounding error, which would read as a result. */
  public static double denoised(double mean, double spread) {
    return Math.abs(mean) < 1e-12 * spread ? 0 : mean;
  }

  private static String text(double value) {
    return Numerals.rounded(value, DIGITS).replace('-', '−');
  }

  /** Null for NaN. */
  private static String text(double value, double error) {
    return Double.isNaN(value) ? null : Numerals.within(value, error, DIGITS).replace('-', '−');
  }

  /** The decimal places for a figure of log Z with this standard error, which may be 0. */
  public static int places(double error) {
    return error == 0 ? DIGITS : error < 1 ? Math.min(DIGITS, Numerals.placesFor(error)) : 0;
  }

  /** The beliefs are those of a run, and the truth is a session's of the same model. */
  public static View.Summary beside(Session run, Session withTruth, int variable) {
    Domain domain = run.model.variables().domain(variable);
    Belief belief = run.run.beliefs.of(variable);
    Belief truth = Drawings.truthOf(withTruth, variable);
    Sampling sampling = run.run.engine.sampling();
    Figures figures =
        new Figures(
            sampling != null ? sampling.relativeError(variable) : 0,
            truth == null ? 0 : withTruth.truth().relativeError(variable),
            truth != null && withTruth.truth().source() == Truth.Source.QUADRATURE);
    if (belief instanceof Categorical q) {
      figures.addStates(run.method, domain, q, (Categorical) truth);
    } else if (run.run.engine.isPoint(variable)) {
      figures.addChief("value", mean((Continuous) belief, 0), null);
      if (truth != null) {
        figures.add("mean", "", figures.trueMean((Continuous) truth));
      }
    } else {
      figures.addMoments((Continuous) belief, (Continuous) truth);
    }
    if (sampling != null && !Double.isNaN(sampling.effectiveSize(variable))) {
      figures.add("effective samples", text(Math.floor(sampling.effectiveSize(variable))), null);
      if (!Double.isNaN(sampling.rhat(variable))) {
        figures.add("R-hat", text(sampling.rhat(variable), 0.005), null);
      }
    }
    return new View.Summary(figures.rows, figures.chief);
  }

  private void addStates(Method method, Domain domain, Categorical q, Categorical p) {
    double[] sorted = q.probabilities().clone();
    Arrays.sort(sorted);
    double least = sorted[Math.max(0, sorted.length - LISTED_STATES)];
    // Those that tie with the last to be listed take what room is left.
    int ties = LISTED_STATES;
    for (double probability : sorted) {
      ties -= probability > least ? 1 : 0;
    }
    for (int state = 0; state < domain.size(); state++) {
      if (q.probabilities()[state] > least || (q.probabilities()[state] == least && ties-- > 0)) {
        add(
            weightOf(method, domain, state),
            probability(q, state, beliefError),
            probability(p, state, truthError));
      }
    }
    if (domain.size() > LISTED_STATES) {
      add(Numerals.count(domain.size() - LISTED_STATES) + " less likely states", "…", null);
    }
    if (domain.isNumbered() && !domain.isZeroOrOne() && !method.has(Trait.MAXIMISES)) {
      addChief("mean", mean(domain, q, beliefError), mean(domain, p, truthError));
    } else {
      chief.add(rows.get(domain.size() == 2 ? 1 : 0).label());
    }
  }

  private void addMoments(Continuous q, Continuous p) {
    addChief("mean", mean(q, beliefError), trueMean(p));
    addChief(
        "variance",
        variance(q, beliefError),
        Math.sqrt(2) * truthError > Truth.VARIANCE_ERROR ? null : variance(p, truthError));
    // A sampler's Beta or Gamma only carries its moments.
    if (q instanceof Beta beta && beliefError == 0) {
      add("a", text(beta.a()), null);
      add("b", text(beta.b()), null);
    }
    if (q instanceof Gamma gamma && beliefError == 0) {
      add("shape", text(gamma.shape()), null);
      add("rate", text(gamma.rate()), null);
    }
  }

  /** A max-marginal is no probability. */
  static String weightOf(Method method, Domain domain, int state) {
    return (method.has(Trait.MAXIMISES) ? "score(" : "P(") + Sentences.label(domain, state) + ")";
  }

  private static String probability(Categorical distribution, int state, double relative) {
    if (distribution == null) {
      return null;
    }
    double probability = distribution.probabilities()[state];
    // With no decimal place, both halves of an even chance would read 1.
    return text(
        probability, Math.min(WIDEST_SHOWN_ERROR, Categorical.error(probability, relative)));
  }

  private static String mean(Domain domain, Categorical distribution, double relative) {
    return distribution == null
        ? null
        : text(
            denoised(distribution.mean(domain::value), 1),
            relative * Math.max(relative, Math.sqrt(distribution.variance(domain::value))));
  }

  private static String mean(Continuous distribution, double relative) {
    if (distribution == null || !(distribution.hasDensity() || distribution.variance() == 0)) {
      return null;
    }
    double sd = Math.sqrt(distribution.variance());
    return text(
        denoised(distribution.mean(), Double.isFinite(sd) ? sd : 1),
        relative == 0 ? 0 : relative * sd);
  }

  private String trueMean(Continuous p) {
    boolean isNoise =
        isByQuadrature
            && Double.isFinite(p.variance())
            && Math.abs(p.mean()) < QUADRATURE_NOISE * Math.sqrt(p.variance());
    return isNoise ? "0" : mean(p, truthError);
  }

  private static String variance(Continuous distribution, double relative) {
    return distribution == null
        ? null
        : text(
            distribution.variance(),
            relative == 0 ? 0 : Math.sqrt(2) * relative * distribution.variance());
  }

  private void add(String label, String belief, String truth) {
    rows.add(new View.Figure(label, belief, truth));
  }

  private void addChief(String label, String belief, String truth) {
    add(label, belief, truth);
    chief.add(label);
  }

  /**
   * The total variation of a run's belief from the truth. A sampler's curve has only its moments,
   * so its histogram counts if that is nearer.
   */
  public static double variation(Session run, Truth truth, int variable) {
    double variation = truth.error(variable, run.run.beliefs.of(variable)).totalVariation();
    Sampling sampling = run.run.engine.sampling();
    FactorGraph graph = run.run.graph;
    Continuous outline =
        sampling != null
                && variation > HISTOGRAM_NOISE
                && graph.states[variable] == 0
                && (run.offers(ViewName.CHAINS)
                    ? sampling.drawn() > 0
                    : graph.isFree(variable) && sampling.effectiveSize() > 0)
            ? sampling.outline(variable)
            : null;
    return outline == null
        ? variation
        : Math.min(variation, truth.error(variable, outline).totalVariation());
  }

  /** A total variation from the truth, to the nearest per cent where that is sampled. */
  public static double error(Truth truth, double variation) {
    return truth.source() == Truth.Source.SAMPLING
        ? Math.floor(100 * variation + 0.5) / 100
        : variation;
  }
}
