package factorscope.run;

import factorscope.family.Belief;
import factorscope.family.Categorical;
import factorscope.family.Continuous;
import factorscope.family.Family;
import factorscope.family.Gaussian;
import factorscope.family.MvGaussian;
import factorscope.family.Point;
import factorscope.graph.FactorGraph;
import factorscope.graph.MissingEntry;
import factorscope.math.Hot;
import factorscope.math.collections.IntList;
import factorscope.model.Domain;
import java.util.Arrays;
import java.util.function.IntFunction;

/** Lays every variable's belief out in one array, each as its {@link Family} has it. */
public final class Beliefs {
  private static final int FEW = 1024;

  private final FactorGraph graph;
  private final Engine engine;
  // These are laid out when first needed, which is only in a run that iterates.
  private int[] free;

  /** The free continuous variables, and where their parameters are. All else is probabilities. */
  private int[] continuous;

  private int[] continuousAt;

  private Family[] families;

  private int size;

  public Beliefs(FactorGraph graph, Engine engine) {
    this.graph = graph;
    this.engine = engine;
  }

  private void layOut() {
    if (free != null) {
      return;
    }
    IntList found = new IntList(graph.states.length);
    IntList foundContinuous = new IntList();
    IntList places = new IntList();

    int total = 0;
    for (int variable = 0; variable < graph.states.length; variable++) {

      if (graph.isFree(variable)) {
        found.add(variable);
        if (graph.states[variable] == 0) {
          foundContinuous.add(variable);
          places.add(total);
        }
        total += graph.width(variable);
      }
    }
    free = found.toArray();
    continuous = foundContinuous.toArray();
    continuousAt = places.toArray();
    size = total;
    families = new Family[continuous.length];
    Arrays.setAll(families, i -> family(graph, engine, continuous[i]));
  }

  private static Family family(FactorGraph graph, Engine engine, int variable) {
    return engine.isPoint(variable) ? Point.FAMILY : graph.family(variable);
  }

  public int size() {
    layOut();
    return size;
  }

  /** The current belief about any variable of the model, known or not. */
  public Belief of(int variable) {
    return of(graph, engine, variable);
  }

  public static Belief of(FactorGraph graph, Engine engine, int variable) {
    if (graph.isKnown(variable)) {
      return ofKnown(graph, variable);
    }
    if (graph.isGap(variable)) {
      MissingEntry gap = graph.gaps.get(variable);
      IntFunction<Belief> parents = parent -> of(graph, engine, parent);
      double[] joint = engine.jointOfTable(gap.factor());
      return Predictions.of(
          gap,
          joint != null ? joint : Predictions.independent(graph, gap.factor(), parents),
          parents);
    }
    Belief outside = engine.beliefOutsideFamily(variable);
    if (outside != null) {
      return outside;
    }
    double[] values = new double[graph.width(variable)];
    engine.belief(variable, values, 0);
    return family(graph, engine, variable).belief(values, 0);
  }

  public static Belief ofKnown(FactorGraph graph, int variable) {
    int states = graph.states[variable];
    return states > 0
        ? Categorical.certain(states, (int) graph.known(variable))
        : Gaussian.moments(graph.known(variable), 0);
  }

  /** The means and covariances of some continuous variables, known or not. */
  public MvGaussian joint(int... variables) {
    int count = variables.length;
    double[] means = new double[count];
    int[] unknowns = new int[count];
    Arrays.setAll(
        unknowns,
        i -> graph.isKnown(variables[i]) || graph.isGap(variables[i]) ? -1 : variables[i]);
    double[] covariance = engine.covariances(unknowns);
    for (int i = 0; i < count; i++) {
      Continuous belief = (Continuous) of(variables[i]);
      boolean proper = belief.hasDensity() || belief.variance() == 0;
      means[i] = proper ? belief.mean() : 0;
      covariance[i * count + i] = proper ? belief.variance() : Double.POSITIVE_INFINITY;
      for (int j = 0; j < i; j++) {
        covariance[i * count + j] = covariance[i * count + (variables[i] == variables[j] ? i : j)];
        covariance[j * count + i] = covariance[i * count + j];
      }
    }
    return new MvGaussian(means, covariance);
  }

  /**
   * The mean alone, with named states counted by position. Works in room for any variable's
   * parameters.
   */
  public double mean(int variable, double[] room) {
    Domain domain = graph.variables.domain(variable);
    if (graph.isKnown(variable)) {
      return domain.isDiscrete() ? domain.rank((int) graph.known(variable)) : graph.known(variable);
    }
    if (graph.isGap(variable)) {
      return ((Continuous) of(variable)).mean();
    }
    engine.belief(variable, room, 0);
    if (!domain.isDiscrete()) {
      return family(graph, engine, variable).mean(room, 0, 0);
    }
    double mean = 0;
    for (int state = 0; state < graph.states[variable]; state++) {
      mean += room[state] * domain.rank(state);
    }
    return mean;
  }

  public void readInto(double[] values) {
    layOut();
    engine.beliefs(free, values, graph);
  }

  /**
   * The most that any probability, mean (in standard deviations) or other parameter (relatively)
   * differs.
   */
  @Hot
  public double distance(double[] a, double[] b) {
    layOut();
    double most = 0;
    int done = 0;
    for (int i = 0; i < continuous.length; i++) {
      int at = continuousAt[i];
      double gap = distance(i, a, b);
      most = gap > most ? gap : most;
      if (at > done) {
        most = Math.max(most, Categorical.distance(a, done, b, done, at - done));
      }
      done = at + families[i].width();
    }
    return Math.max(most, Categorical.distance(a, done, b, done, size - done));
  }

  /** Whether a few of the variables are enough to show that two readings are this far apart. */
  boolean arePlainlyApart(double[] a, double[] b, double gap) {
    return Categorical.distance(
                a, 0, b, 0, Math.min(FEW, continuous.length == 0 ? size : continuousAt[0]))
            >= gap
        || (continuous.length > 0 && distance(0, a, b) >= gap);
  }

  /** A few continuous variables on which two readings differ most, the furthest first. */
  int[] furthestApart(double[] a, double[] b, int most) {
    double[] gaps = new double[continuous.length];
    Arrays.setAll(gaps, i -> distance(i, a, b));
    int[] furthest = new int[Math.min(most, gaps.length)];
    for (int i = 0; i < furthest.length; i++) {
      int place = Categorical.mode(gaps, gaps.length);
      furthest[i] = continuous[place];
      gaps[place] = -1;
    }
    return furthest;
  }

  private double distance(int place, double[] a, double[] b) {
    return families[place].distance(a, b, continuousAt[place]);
  }

  /** A real variable whose belief is flat or curves upwards, or -1. */
  int improper() {
    layOut();
    for (int variable : continuous) {
      if (of(variable) instanceof Gaussian belief && !belief.hasDensity() && !belief.isPoint()) {
        return variable;
      }
    }
    return -1;
  }
}
