package factorscope.method.meanfield;

import factorscope.explain.BetterStartWorking;
import factorscope.explain.Notation;
import factorscope.explain.Passes;
import factorscope.explain.WorkedStep;
import factorscope.graph.FactorGraph;
import factorscope.graph.Sums;
import factorscope.graph.lower.MissingData;
import factorscope.graph.lower.Substitution;
import factorscope.kernel.gaussian.Properness;
import factorscope.method.Diagnosis;
import factorscope.method.FactorCheck;
import factorscope.method.Method;
import factorscope.method.Remedies;
import factorscope.method.meanfield.practice.UpdateQuestion;
import factorscope.method.meanfield.report.Escape;
import factorscope.method.meanfield.report.GaussianUpdate;
import factorscope.method.meanfield.restate.ConjugacyCheck;
import factorscope.method.meanfield.restate.Restated;
import factorscope.method.meanfield.working.EscapeWorking;
import factorscope.method.meanfield.working.UpdateSteps;
import factorscope.model.MethodInfo;
import factorscope.model.MethodInfo.Trait;
import factorscope.model.Schedule;
import factorscope.model.Settings;
import factorscope.practice.Question;
import factorscope.run.BetterStart;
import factorscope.run.Engine;
import factorscope.run.Probe;
import factorscope.run.Run;
import factorscope.run.State;
import factorscope.run.Timeline;
import java.util.List;
import java.util.Set;

/** Variational inference with a factorised q: Bishop (2006), section 10.1. */
public sealed class MeanFieldMethod implements Method permits EmMethod {
  private static final MethodInfo INFO =
      new MethodInfo(
          "meanfield",
          "Mean field",
          "Mean field",
          "Raises the ELBO one factor of q at a time.",
          "ELBO",
          "The approximation q is a product of simple parts. A step replaces one part with the best that it can be while the others stay fixed, which raises the ELBO.",
          Set.of(
              Trait.ITERATES,
              Trait.BOUNDS,
              Trait.GROUPS,
              Trait.TIES,
              Trait.STARTS,
              Trait.PRACTICE,
              Trait.FALLBACK),
          List.of(),
          List.of("surface", "factorisation"));

  @Override
  public MethodInfo info() {
    return INFO;
  }

  @Override
  public FactorGraph lower(FactorGraph conditioned) {
    Settings settings = conditioned.model.settings();
    boolean isFactorised =
        settings.groups().isEmpty()
            && settings.points().isEmpty()
            && !conditioned.hasSingularVector();
    return MissingData.sumOut(
        isFactorised ? Substitution.keepingSteps(conditioned) : Substitution.apply(conditioned),
        MissingData.Reach.COUNTS);
  }

  @Override
  public FactorCheck check(FactorGraph graph) {
    return new Restated(graph, null);
  }

  @Override
  public FactorCheck closedForms(FactorGraph graph) {
    return new ConjugacyCheck(graph);
  }

  @Override
  public Engine start(FactorGraph graph, int[] feasible, State state) {
    Restated restated = new Restated(graph, null);
    // A non-conjugate factor can hold a variable in place, and then only the run can tell.
    if (restated.isPlain()) {
      Properness.check(graph);
    }
    return new MeanField(restated, feasible, state);
  }

  @Override
  public WorkedStep work(Run run, Probe probe, boolean unnormalised) {
    BetterStart better = probe.get(BetterStart.class);
    if (better != null) {
      return BetterStartWorking.work(run, better);
    }
    Restated restated = ((MeanField) run.engine).restated;
    Notation notation = new Notation(run.graph);
    Escape escape = probe.get(Escape.class);
    return escape != null
        ? EscapeWorking.work(notation, escape)
        : new UpdateSteps(restated, run.beliefs, probe).work();
  }

  /** Only the update of a Gaussian group of several variables has any. */
  @Override
  public Passes passes(Run run, Probe probe) {
    GaussianUpdate update = probe.get(GaussianUpdate.class);
    return update != null && update.passes() != null && probe.outcome() == Engine.Outcome.DONE
        ? new Passes(UpdateSteps.notationOf(((MeanField) run.engine).restated), update.passes())
        : null;
  }

  @Override
  public Question ask(Run run, Timeline timeline) {
    return new UpdateQuestion(
        run, ((MeanField) run.engine).restated, timeline, probe -> work(run, probe, false));
  }

  @Override
  public Diagnosis diagnose(Run run) {
    boolean parallel = run.graph.model.settings().schedule() == Schedule.PARALLEL;
    return Remedies.search(
        run,
        this,
        new Remedies.Symptoms(
            "Mean field",
            "Mean field is diverging: "
                + (parallel
                    ? "the variables all correct the same error at once, and overshoot by more in each sweep."
                    : "the ELBO has no maximum, so the parameters of q grow without bound."),
            "the best q",
            parallel
                ? "each variable answers its neighbours' old values while they answer its own, so they all flip together."
                : "the ELBO is nearly flat in some direction, and one update at a time only creeps along it."));
  }

  /** A grid over three sums makes a sweep slower than a whole run of a sampler. */
  @Override
  public boolean suits(FactorGraph lowered) {
    return Sums.mostIn(lowered) < Sums.MOST;
  }
}
