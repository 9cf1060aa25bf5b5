package factorscope.graph;

import factorscope.family.Beta;
import factorscope.family.Categorical;
import factorscope.family.Family;
import factorscope.family.Gamma;
import factorscope.family.Gaussian;
import factorscope.math.Hot;
import factorscope.math.collections.Buckets;
import factorscope.math.collections.DisjointSets;
import factorscope.math.collections.IntList;
import factorscope.model.Factors;
import factorscope.model.Model;
import factorscope.model.ModelError;
import factorscope.model.Potential;
import factorscope.model.Table;
import factorscope.model.Template;
import factorscope.model.Variables;
import factorscope.term.Polynomial;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/**
 * A model lowered for one method, as integer adjacency. Variables and factors keep the model's
 * numbers; those that lowering removed have no edges. Edges are numbered factor by factor.
 */
public final class FactorGraph {
  public final Model model;
  public final Variables variables;

  /** With known values put in. One that has no variables left is a table of one entry. */
  public final Factors factors;

  public final int[] firstEdge;
  public final int[] edgeVariable;
  public final int[] edgeFactor;
  public final Buckets edgesOf;

  /** Each variable's number of states, or 0 if it is continuous. */
  public final int[] states;

  /** The deterministic variables that were substituted away. */
  public final Map<Integer, Derived> derived;

  /** The missing entries of data that were summed out. */
  public final Map<Integer, MissingEntry> gaps;

  /** Each factor's table, or null where it is no table. */
  public final Table[] tables;

  public final boolean hasOnlyTables;

  public final double[] known;
  private final boolean[] free;
  private final int widest;
  private final double logConstant;
  private final boolean mayHaveZeros;
  private final boolean hasGeneralFactor;

  public FactorGraph(
      Model model,
      Factors factors,
      double[] known,
      Map<Integer, Derived> derived,
      Map<Integer, MissingEntry> gaps) {
    this.gaps = gaps;
    this.model = model;
    this.factors = factors;
    this.known = known;
    this.derived = derived;
    variables = model.variables();
    firstEdge = factors.scopeStarts();
    edgeVariable = factors.scopes();
    edgeFactor = new int[edgeVariable.length];
    spread(firstEdge, edgeFactor);
    edgesOf = Buckets.of(edgeVariable, variables.count());
    states = new int[variables.count()];
    int most = 2;
    for (int variable = 0; variable < states.length; variable++) {
      states[variable] = variables.domain(variable).size();
      most = Math.max(most, states[variable]);
    }
    widest = most;
    free = new boolean[known.length];
    for (int variable = 0; variable < free.length; variable++) {
      free[variable] = !isKnown(variable);
    }
    for (int variable : derived.keySet()) {
      free[variable] = false;
    }
    for (int variable : gaps.keySet()) {
      free[variable] = false;
    }
    tables = new Table[factors.count()];
    Table[] byTemplate = new Table[factors.templates().size()];
    boolean onlyTables = true;
    boolean zeros = factors.has(Potential.Form.MIXTURE);
    for (int template = 0; template < byTemplate.length; template++) {
      if (factors.templates().get(template).shape() instanceof Table table) {
        byTemplate[template] = table;
        zeros |= table.hasZero;
      } else {
        onlyTables = false;
      }
    }
    double constant = 0;
    for (int factor = 0; factor < tables.length; factor++) {
      tables[factor] = byTemplate[factors.templateOf(factor)];
      constant += arity(factor) == 0 && tables[factor] != null ? tables[factor].logs[0] : 0;
    }
    boolean isGeneral = false;
    for (Template template : factors.continuousTemplates()) {
      isGeneral |= template.isGeneral();
    }
    hasGeneralFactor = isGeneral;
    hasOnlyTables = onlyTables;
    mayHaveZeros = zeros;
    logConstant = constant;
  }

  @Hot
  private static void spread(int[] firstEdge, int[] edgeFactor) {
    for (int edge = 0, factor = 0; edge < edgeFactor.length; edge++) {
      while (firstEdge[factor + 1] <= edge) {
        factor++;
      }
      edgeFactor[edge] = factor;
    }
  }

  public int arity(int factor) {
    return firstEdge[factor + 1] - firstEdge[factor];
  }

  /** A factor's discrete variables, which lead its scope. */
  public int[] discreteScope(int factor) {
    int end = firstEdge[factor];
    while (end < firstEdge[factor + 1] && states[edgeVariable[end]] > 0) {
      end++;
    }
    return Arrays.copyOfRange(edgeVariable, firstEdge[factor], end);
  }

  /** The joint state of those at a point, which gives each state by its position. */
  @Hot
  public int entry(int factor, double[] point) {
    int entry = 0;
    for (int edge = firstEdge[factor], end = firstEdge[factor + 1];
        edge < end && states[edgeVariable[edge]] > 0;
        edge++) {
      entry = entry * states[edgeVariable[edge]] + (int) point[edgeVariable[edge]];
    }
    return entry;
  }

  public int degree(int variable) {
    return edgesOf.size(variable);
  }

  /** The other variables of a variable's factors, perhaps more than once. */
  public int[] neighboursOf(int variable) {
    IntList found = new IntList();
    for (int own : edgesOf.slice(variable)) {
      for (int edge = firstEdge[edgeFactor[own]]; edge < firstEdge[edgeFactor[own] + 1]; edge++) {
        if (edge != own) {
          found.add(edgeVariable[edge]);
        }
      }
    }
    return found.toArray();
  }

  /** The family in which a belief about this variable is held. */
  public Family family(int variable) {
    return states[variable] > 0
        ? new Categorical.Over(states[variable])
        : isPositive(variable)
            ? Gamma.FAMILY
            : variables.domain(variable).isUnit() ? Beta.FAMILY : Gaussian.FAMILY;
  }

  /** How many numbers describe a distribution of this variable. */
  public int width(int variable) {
    return states[variable] > 0 ? states[variable] : family(variable).width();
  }

  public int widest() {
    return widest;
  }

  /** Whether this is a deterministic variable that is a positive multiple of a Gamma variable. */
  public boolean scalesGamma(int variable) {
    return !derived.isEmpty()
        && derived.get(variable) instanceof Derived.Expression expression
        && expression.polynomial().isScaledVariable()
        && expression.polynomial().scale() > 0
        && variables.domain(expression.polynomial().soleVariable()).isPositive();
  }

  /** A continuous variable in terms of the free ones. */
  public Polynomial valueOf(int variable) {
    return derived.get(variable) instanceof Derived.Expression expression
        ? expression.polynomial()
        : derived.get(variable) instanceof Derived.Increment step
            ? step.writeOut(derived)
            : Polynomial.variable(variable);
  }

  /** The deterministic variables that are written out as polynomials. */
  public List<Integer> expressions() {
    List<Integer> found = new ArrayList<>(derived.keySet());
    found.removeIf(variable -> !(derived.get(variable) instanceof Derived.Expression));
    return found;
  }

  public boolean isPositive(int variable) {
    return variables.domain(variable).isPositive() || scalesGamma(variable);
  }

  /** Whether the variable is observed, or follows from those that are. */
  public boolean isKnown(int variable) {
    return !Double.isNaN(known[variable]);
  }

  /** A known variable's value, or the position of its state. */
  public double known(int variable) {
    return known[variable];
  }

  public boolean isGap(int variable) {
    return !gaps.isEmpty() && gaps.containsKey(variable);
  }

  /** Whether inference has to find this variable's distribution. */
  public boolean isFree(int variable) {
    return free[variable];
  }

  /** The free variable that this factor is the first definition of, or -1. */
  public int child(int factor) {
    int child = factors.child(factor);
    return child >= 0 && isFree(child) && model.definitions()[child] == factor ? child : -1;
  }

  /** The logarithm of the product of the factors that have no variables left. */
  public double logConstant() {
    return logConstant;
  }

  /** False only if no factor forbids a joint state of its discrete variables. */
  public boolean mayHaveZeros() {
    return mayHaveZeros;
  }

  public boolean hasGeneralFactor() {
    return hasGeneralFactor;
  }

  public boolean hasSingularVector() {
    boolean found = false;
    for (Template template : factors.continuousTemplates()) {
      found |= !Potential.singularIn(template.shape()).isEmpty();
    }
    return found;
  }

  public boolean hasLoop() {
    return hasLoop(variable -> true);
  }

  /** Whether there is one through these variables alone. */
  public boolean hasLoop(IntPredicate among) {
    DisjointSets joined = new DisjointSets(variables.count());
    for (int factor = 0; factor < tables.length; factor++) {
      int first = -1;
      for (int edge = firstEdge[factor]; edge < firstEdge[factor + 1]; edge++) {
        int variable = edgeVariable[edge];
        if (among.test(variable)) {
          if (first >= 0 && !joined.unite(first, variable)) {
            return true;
          }
          first = variable;
        }
      }
    }
    return false;
  }

  /** The statement that made a factor, quoted for a message. */
  public String quote(int factor) {
    return ModelError.quote(model.text(factors.span(factor)));
  }

  /** The prior of a free Beta variable or Dirichlet entry, where no unknown chooses it. */
  public Potential.Dirichlet dirichletOf(int variable) {
    return (Potential.Dirichlet) factors.potential(model.definitions()[variable]);
  }

  /**
   * For each factor that forbids some joint state of its discrete variables, a table with the same
   * zeros; else null.
   */
  public Table[] zeros() {
    Table[] zeros = new Table[tables.length];
    for (int factor = 0; factor < zeros.length; factor++) {
      int first = factors.firstRow(factor);
      zeros[factor] = first < factor ? zeros[first] : zerosOf(factor);
    }
    return zeros;
  }

  private Table zerosOf(int factor) {
    Table table = tables[factor];
    if (factors.shape(factor) instanceof Potential.Mixture mixture) {
      double[] logs = new double[mixture.branches().size()];
      Arrays.setAll(
          logs,
          branch ->
              Potential.isZero(mixture.branches().get(branch)) ? Double.NEGATIVE_INFINITY : 0);
      table = new Table(mixture.sizes(), logs);
    }
    return table != null && table.hasZero ? table : null;
  }

  /** The numbers of states of some discrete variables. */
  public int[] sizesOf(int[] scope) {
    int[] sizes = new int[scope.length];
    Arrays.setAll(sizes, slot -> states[scope[slot]]);
    return sizes;
  }

  /**
   * Whether the edge's variable alone picks the branch of a mixture, which is not its own prior.
   */
  public boolean choosesComponent(int edge) {
    int factor = edgeFactor[edge];
    return edge == firstEdge[factor]
        && factors.shape(factor) instanceof Potential.Mixture mixture
        && mixture.sizes().length == 1
        && factors.child(factor) != edgeVariable[edge];
  }

  /** The arrays of discrete variables that assign several points to components. */
  public List<int[]> labels() {
    Map<String, IntList> arrays = new LinkedHashMap<>();
    boolean[] found = new boolean[states.length];
    for (int factor = 0; factor < factors.count() && !hasOnlyTables; factor++) {
      if (arity(factor) > 0
          && choosesComponent(firstEdge[factor])
          && !found[factors.variable(factor, 0)]) {
        int label = factors.variable(factor, 0);
        found[label] = true;
        arrays
            .computeIfAbsent(states[label] + " " + variables.base(label), key -> new IntList())
            .add(label);
      }
    }
    List<int[]> labels = new ArrayList<>();
    for (IntList array : arrays.values()) {
      if (array.size() > 1) {
        labels.add(array.toArray());
      }
    }
    return labels;
  }

  /** Whether some factor has no density to integrate. */
  public boolean hasOnlyDrawn() {
    boolean found = false;
    for (Template template : factors.continuousTemplates()) {
      found |= Potential.onlyDrawn(template.shape()) != null;
    }
    return found;
  }
}
