package factorscope.truth;

import factorscope.family.Distribution;
import factorscope.graph.Conditioning;
import factorscope.graph.FactorGraph;
import factorscope.graph.Lowering;
import factorscope.infer.Beliefs;
import factorscope.infer.sampling.Importance;
import factorscope.math.Numerals;
import factorscope.model.Method;
import factorscope.model.Model;
import factorscope.model.ModelError;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A model's true marginals and log Z, whatever method its {@code infer} line asks for. They come
 * from the first of exact inference, quadrature and sampling that can find them in bounded work.
 */
public final class Truth {
  private static final int MOST_VARIABLES = 200_000;
  private static final int EASY_FACTORS = 1000;

  /** How the truth was found. */
  public enum Source {
    EXACT,
    QUADRATURE,
    SAMPLING,
    NONE
  }

  private final Source source;
  private final String description;
  private final int[] over;
  private final FactorGraph graph;
  private final Answer answer;
  private final double logZ;
  private final Map<Integer, Distribution> marginals = new HashMap<>();

  private Truth(Source source, String description, int[] over, FactorGraph graph, Answer answer) {
    this.source = source;
    this.description = description;
    this.over = over;
    this.graph = graph;
    this.answer = answer;
    logZ = answer == null ? Double.NaN : answer.logZ();
  }

  /**
   * Never throws: for a model that has no truth, the source is {@code NONE} and the description
   * says why.
   */
  public static Truth of(Model model) {
    if (model.variables().count() > MOST_VARIABLES) {
      return none(
          "The true answer is not sought past " + Numerals.count(MOST_VARIABLES) + " variables.");
    }
    try {
      return find(Conditioning.apply(model));
    } catch (ModelError refusal) {
      return none(refusal.getMessage());
    }
  }

  /** The same, or null if it would take more than about a frame of the page. */
  public static Truth ifEasy(Model model) {
    if (model.variables().count() > MOST_VARIABLES) {
      return of(model);
    }
    if (model.factors().count() > EASY_FACTORS) {
      return null;
    }
    try {
      FactorGraph graph = Conditioning.apply(model);
      return withoutSampling(graph, Lowering.objection(graph, Method.EXACT) == null, true);
    } catch (ModelError refusal) {
      return none(refusal.getMessage());
    }
  }

  /** From what {@link #packed} gave in another engine. */
  public static Truth unpacked(Model model, Source source, String description, double[] packed) {
    return source == Source.NONE
        ? none(description)
        : new Truth(
            source, description, new int[0], Conditioning.apply(model), new Received(packed));
  }

  /** Its log Z and every marginal. */
  public double[] packed() {
    return Received.pack(this, graph == null ? 0 : graph.states.length);
  }

  private static Truth withoutSampling(FactorGraph graph, boolean hasRules, boolean onlyIfEasy) {
    if (hasRules) {
      Answer exact = Eliminated.of(graph, onlyIfEasy);
      return exact == null
          ? null
          : new Truth(Source.EXACT, "Exact inference.", new int[0], graph, exact);
    }
    Integrated integrated = Integrated.of(graph, onlyIfEasy);
    return integrated == null ? null : integrated(graph, integrated);
  }

  private static Truth find(FactorGraph graph) {
    boolean hasRules = Lowering.objection(graph, Method.EXACT) == null;
    Truth found = withoutSampling(graph, hasRules, false);
    if (found != null) {
      return found;
    }
    Adapted adapted = hasRules ? null : Adapted.of(graph);
    Truth fromPrior = adapted != null && adapted.isTrusted() ? null : fromPrior(graph, hasRules);
    return adapted != null && (fromPrior == null || !fromPrior.isTrusted())
        ? adapted(graph, adapted)
        : fromPrior;
  }

  private static Truth adapted(FactorGraph graph, Adapted answer) {
    int[] variables = new int[answer.slices.cover.axes.size()];
    Arrays.setAll(variables, axis -> answer.slices.cover.axes.get(axis).variable());
    if (variables.length == 0) {
      return new Truth(
          Source.EXACT,
          "Exact inference, with each threshold integrated on its own.",
          variables,
          graph,
          answer);
    }
    String description =
        "Importance sampling of "
            + names(graph, variables)
            + " from a proposal fitted to the posterior, with exact inference inside: "
            + worth(answer.drawn, answer.effectiveSize)
            + (answer.isComplete
                ? (answer.parts.size() == 1
                    ? ""
                    : " The marginals average over "
                        + answer.parts.size()
                        + " modes, of which mean field finds one.")
                : " The posterior has more modes than the proposal could cover.")
            + labelSwitching(
                graph,
                answer.optima,
                "The marginals are those of one numbering, matched to mean field's, and log Z counts them all.");
    return new Truth(Source.SAMPLING, description, variables, graph, answer);
  }

  private static String worth(int drawn, double effectiveSize) {
    return Numerals.count(drawn)
        + " samples with an effective size of "
        + Numerals.count(Math.floor(effectiveSize + 0.5))
        + (effectiveSize >= Importance.ENOUGH ? "." : ", which is too few to trust.");
  }

  /** Empty unless a mixture's labels can be swapped. */
  private static String labelSwitching(FactorGraph graph, Optima optima, String treatment) {
    return optima == null || optima.labellings() == 1
        ? ""
        : " The "
            + optima.labellings()
            + " ways to number the components of "
            + ModelError.quote(graph.variables.base(optima.labels[0]))
            + " are equally probable (label switching). "
            + treatment;
  }

  private static String averaging(FactorGraph graph) {
    return labelSwitching(
        graph,
        graph.edgeVariable.length > Optima.MOST_EDGES || graph.labels().isEmpty()
            ? null
            : Optima.of(graph),
        "Each marginal averages over them, whereas mean field settles on one.");
  }

  private static Truth fromPrior(FactorGraph graph, boolean hasRules) {
    String failure =
        hasRules
            ? "The graph is too densely looped for exact inference"
            : "Neither exact inference nor quadrature over two variables can solve this model";
    String objection = Lowering.objection(graph, Method.IMPORTANCE);
    Sampled sampled = objection == null ? Sampled.of(graph) : null;
    if (sampled == null) {
      return none(
          failure
              + (objection == null ? ", and it is too large to sample." : ", and " + objection));
    }
    Importance engine = sampled.engine;
    String drawn = Numerals.count(engine.drawn());
    if (engine.effectiveSize() == 0) {
      return none(failure + ", and none of " + drawn + " samples agrees with the evidence.");
    }
    return new Truth(
        Source.SAMPLING,
        "Importance sampling from the prior: "
            + worth(engine.drawn(), engine.effectiveSize())
            + (sampled.missesMass
                ? " They miss most of the mass, since their log Z is below the ELBO."
                : "")
            + averaging(graph),
        new int[0],
        graph,
        sampled);
  }

  private static Truth integrated(FactorGraph graph, Integrated answer) {
    int[] choosers = answer.cover.choosers;
    String cases =
        choosers.length == 0
            ? ""
            : " for each of the "
                + Numerals.count(answer.cover.cases)
                + " states of "
                + names(graph, choosers);
    if (answer.cover.axes.isEmpty()) {
      return new Truth(
          Source.EXACT,
          "Exact inference" + cases + "." + averaging(graph),
          choosers,
          graph,
          answer);
    }
    int[] variables = answer.variables();
    String subject =
        (variables.length > answer.cover.axes.size() ? "sums of " : "") + names(graph, variables);
    return new Truth(
        Source.QUADRATURE,
        "Quadrature over "
            + subject
            + ", with exact inference inside"
            + cases
            + "."
            + (variables.length > 1 ? averaging(graph) : ""),
        variables,
        graph,
        answer);
  }

  private static String names(FactorGraph graph, int[] variables) {
    List<String> names = new ArrayList<>();
    for (int variable : variables) {
      names.add(graph.variables.name(variable));
    }
    return ModelError.list(names, "and");
  }

  private static Truth none(String reason) {
    return new Truth(Source.NONE, reason, new int[0], null, null);
  }

  public Source source() {
    return source;
  }

  /**
   * A sentence or two on how the truth was found, or on why there is none. Backticks mark model
   * text.
   */
  public String description() {
    return description;
  }

  /**
   * The variables that quadrature or a fitted proposal ran over, or whose states exact inference
   * went through.
   */
  public int[] over() {
    return over.clone();
  }

  /** False where there is no truth, or the samples are too few. */
  public boolean isTrusted() {
    return answer != null && answer.isTrusted();
  }

  /** NaN where there is no truth. */
  public double logZ() {
    return logZ;
  }

  /** It is 0 unless the truth was sampled. */
  public double logZStandardError() {
    return answer == null ? 0 : answer.logZStandardError();
  }

  /** KL(q‖p) = log Z − ELBO. Rounding and sampling error cannot make it negative. */
  public double divergence(double elbo) {
    return Math.max(0, logZ - elbo);
  }

  /** Of any variable of the model, or null where there is no truth. */
  public Distribution marginal(int variable) {
    if (answer == null) {
      return null;
    }
    return marginals.computeIfAbsent(
        variable, key -> graph.isKnown(key) ? Beliefs.ofKnown(graph, key) : answer.marginal(key));
  }

  /**
   * How far a belief about a variable is from its true marginal, or null where there is no truth.
   */
  public Discrepancy error(int variable, Distribution belief) {
    return answer == null
        ? null
        : Discrepancy.of(graph.variables.domain(variable), belief, marginal(variable));
  }
}
