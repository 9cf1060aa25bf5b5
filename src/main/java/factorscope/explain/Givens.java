package factorscope.explain;

import static factorscope.explain.Formulas.apply;
import static factorscope.explain.Formulas.row;
import static factorscope.explain.Formulas.sub;
import static factorscope.explain.Formulas.upright;

import factorscope.family.Distribution;
import factorscope.graph.FactorGraph;
import factorscope.infer.Probe;
import factorscope.infer.Rule;
import factorscope.infer.Run;
import factorscope.infer.propagation.Propagation;
import factorscope.math.IntList;
import factorscope.model.Polynomial;
import factorscope.model.Potential;
import java.util.ArrayList;
import java.util.List;

/** What a step reads, written out as the data of an exercise. */
public final class Givens {
  private static final int MOST_LINES = 12;
  private static final int LARGEST_MATRIX = 8;

  private Givens() {}

  /** For the message that has just been sent with this probe. */
  public static List<WorkedStep.Line> ofMessage(Propagation engine, Probe probe) {
    FactorGraph graph = engine.graph;
    int edge = probe.subject();
    int factor = graph.edgeFactor[edge];
    int variable = graph.edgeVariable[edge];
    boolean toVariable = probe.rule() != Rule.VARIABLE_MESSAGE;
    Notation notation = Notation.at(engine, factor);
    List<WorkedStep.Line> lines = new ArrayList<>();
    if (toVariable) {
      addFactor(lines, notation, factor);
    }
    for (int each = graph.firstEdge[factor]; each < graph.firstEdge[factor + 1]; each++) {
      Polynomial sum = engine.joining == null ? null : engine.joining.sums[each];
      Formula name = notation.variable(graph.edgeVariable[each]);
      if (sum != null && sum.termCount() > 1) {
        add(lines, name, new Notation(graph).polynomial(sum));
      }
      if (toVariable && engine.updateOf(each, false) >= 0) {
        addMessage(lines, notation, each, false, engine.toFactor(each));
      } else if (!toVariable && sum != null && each == edge) {
        add(
            lines,
            notation.belief(variable),
            notation.distribution(variable, engine.beliefOn(edge)));
        addMessage(lines, notation, edge, true, engine.toVariable(edge));
        return lines;
      }
    }
    for (int i = 0; !toVariable && i < graph.degree(variable); i++) {
      int input = graph.edgesOf.get(variable, i);
      addMessage(lines, notation, input, true, engine.toVariable(input));
    }
    if (probe.has("damping")) {
      add(
          lines,
          sub("μ", upright("old")),
          notation.distribution(variable, probe.distribution("old")));
    }
    return shortened(lines);
  }

  /** For an update that has yet to be made. The group's own q is listed if the update uses it. */
  public static List<WorkedStep.Line> ofUpdate(Run run, int[] members, boolean withOwn) {
    Notation notation = new Notation(run.graph);
    List<WorkedStep.Line> lines = new ArrayList<>();
    IntList reals = new IntList();
    for (int variable : neighboursOf(run.graph, members)) {
      addBelief(lines, notation, run, variable);
      if (run.graph.variables.domain(variable).isReal()) {
        reals.add(variable);
      }
    }
    if (reals.size() > 1 && reals.size() <= LARGEST_MATRIX) {
      double[] covariance = run.beliefs.joint(reals.toArray()).covariance();
      boolean correlated = false;
      for (int at = 0; at < covariance.length; at++) {
        correlated |= at % (reals.size() + 1) != 0 && covariance[at] != 0;
      }
      if (correlated) {
        add(
            lines,
            apply(upright("Cov"), notation.variables(reals.toArray())),
            new Formula.Quantity(null, reals.size(), covariance, false));
      }
    }
    for (int i = 0; withOwn && i < members.length; i++) {
      addBelief(lines, notation, run, members[i]);
    }
    return shortened(lines);
  }

  /** The factors that hold some member, in order. */
  public static int[] factorsOf(FactorGraph graph, int[] members) {
    IntList found = new IntList();
    boolean[] seen = new boolean[graph.factors.count()];
    for (int member : members) {
      for (int edge : graph.edgesOf.slice(member)) {
        addOnce(found, seen, graph.edgeFactor[edge]);
      }
    }
    return found.toArray();
  }

  /** The other variables of those factors. */
  public static int[] neighboursOf(FactorGraph graph, int[] members) {
    IntList found = new IntList();
    boolean[] seen = new boolean[graph.states.length];
    for (int member : members) {
      seen[member] = true;
    }
    for (int factor : factorsOf(graph, members)) {
      for (int slot = 0; slot < graph.arity(factor); slot++) {
        addOnce(found, seen, graph.factors.variable(factor, slot));
      }
    }
    return found.toArray();
  }

  private static void addOnce(IntList found, boolean[] seen, int item) {
    if (!seen[item]) {
      seen[item] = true;
      found.add(item);
    }
  }

  /** A table or a mixture has no formula here, and is left to the statement that made it. */
  private static void addFactor(List<WorkedStep.Line> lines, Notation notation, int factor) {
    if (notation.graph.discreteScope(factor).length == 0
        && !(notation.graph.factors.potential(factor) instanceof Potential.JointNormal)) {
      add(lines, Notation.factorName(factor), notation.definition(factor));
    }
  }

  /** The message against the step's own direction is listed too: leaving it out is the exercise. */
  private static void addMessage(
      List<WorkedStep.Line> lines,
      Notation notation,
      int edge,
      boolean toVariable,
      Distribution message) {
    if (lines.size() <= MOST_LINES) {
      add(
          lines,
          notation.messageOf(edge, toVariable, Role.INCOMING),
          notation.distribution(notation.graph.edgeVariable[edge], message));
    }
  }

  private static void addBelief(
      List<WorkedStep.Line> lines, Notation notation, Run run, int variable) {
    if (lines.size() <= MOST_LINES) {
      add(
          lines,
          notation.belief(variable),
          notation.distribution(variable, run.beliefs.of(variable)));
    }
  }

  private static void add(List<WorkedStep.Line> lines, Formula left, Formula right) {
    lines.add(new WorkedStep.Display(List.of(left, row("=", right))));
  }

  private static List<WorkedStep.Line> shortened(List<WorkedStep.Line> lines) {
    if (lines.size() > MOST_LINES) {
      lines.set(MOST_LINES, new WorkedStep.Note("The rest are too many to list."));
    }
    return lines.subList(0, Math.min(lines.size(), MOST_LINES + 1));
  }
}
