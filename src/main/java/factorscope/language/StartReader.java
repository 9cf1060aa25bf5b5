package factorscope.language;

import factorscope.distribution.Distribution;
import factorscope.distribution.Distributions;
import factorscope.distribution.Finite;
import factorscope.language.syntax.Statement;
import factorscope.language.value.ArrayValue;
import factorscope.language.value.Constants;
import factorscope.language.value.Evaluator;
import factorscope.language.value.Namespace;
import factorscope.language.value.Value;
import factorscope.math.text.Numerals;
import factorscope.model.Domain;
import factorscope.model.Expr;
import factorscope.model.Factors;
import factorscope.model.ModelError;
import factorscope.model.Support;
import factorscope.model.Table;
import factorscope.model.Variables;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** Carries out {@code init} statements. */
final class StartReader {
  final Map<Integer, double[]> starts = new HashMap<>();
  private final Evaluator evaluator;

  private final Variables variables;
  private final Factors factors;

  StartReader(Evaluator evaluator, Variables variables, Factors factors) {
    this.factors = factors;
    this.evaluator = evaluator;

    this.variables = variables;
  }

  /**
   * A distribution starts every entry of an array in the same way. Numbers give continuous
   * variables their points.
   */
  void read(Statement.Directive start) {
    int[] targets = evaluator.variablesOf(start.target());
    if (!(start.value() instanceof Expr.Law) && targets.length > 0) {
      Value target = evaluator.evaluate(start.target());
      Value given = evaluator.evaluate(start.value());
      if (!variables.domain(targets[0]).isDiscrete() || given.rank() == 0) {
        points(target, given, start.value());
        return;
      }
    }
    for (int variable : targets) {
      starts.put(variable, parameters(variable, start.value()));
    }
  }

  /** One number serves a whole array, and one vector each of a matrix's rows. */
  private void points(Value target, Value given, Expr site) {
    if (!(target instanceof ArrayValue array)) {
      starts.put(Namespace.variableOf(target), point(Namespace.variableOf(target), given, site));
      return;
    }
    boolean isEach = given.rank() == target.rank();
    if (isEach && given instanceof ArrayValue values && values.size() != array.size()) {
      throw evaluator.operations.fault(
          site, "has " + values.size() + " entries, but " + array.size() + " are needed.");
    }
    double total = 0;
    for (int i = 0; i < array.size(); i++) {
      Value value = isEach && given instanceof ArrayValue values ? values.at(i) : given;
      if (array.at(i) != Constants.MISSING) {
        points(array.at(i), value, site);
      }
      total += value instanceof Value.Num number ? number.value : 0;
    }
    int first = Namespace.variableOf(array.at(0));
    if (first >= 0
        && variables.domain(first).isUnit()
        && priorMembers(first).length > 1
        && Math.abs(total - 1) > Table.ROUNDING) {
      throw evaluator.operations.fault(
          site, "sums to " + Numerals.rounded(total, 6) + ", but probabilities sum to 1.");
    }
  }

  /** The value alone, or for a discrete variable, certainty of its state. */
  private double[] point(int variable, Value given, Expr site) {
    Domain domain = variables.domain(variable);
    if (domain.isDiscrete()) {
      int state =
          given instanceof Value.State named
              ? domain.find(named.name())
              : domain.find(evaluator.operations.number(given, site));
      if (state < 0) {
        throw evaluator.operations.fault(
            site, "is not a state of " + variables.quoted(variable) + ".");
      }
      double[] certain = new double[domain.size()];
      certain[state] = 1;
      return certain;
    }
    double value = evaluator.operations.number(given, site);
    if (domain.isUnit() ? value < 0 || value > 1 : domain.isPositive() && value <= 0) {
      throw new ModelError(
          site.span(),
          variables.quoted(variable)
              + (domain.isUnit() ? " must start from 0 to 1." : " must start above 0."));
    }
    return new double[] {value};
  }

  private double[] parameters(int variable, Expr given) {
    Domain domain = variables.domain(variable);
    Call call = given instanceof Expr.Law law ? new Call(law, evaluator) : null;
    double[] parameters =
        domain.isDiscrete() ? probabilities(call, given, domain) : continuous(call, domain);
    int length =
        domain.isDiscrete()
            ? domain.size()
            : domain.isUnit() ? Math.max(2, priorMembers(variable).length) : 2;
    if (parameters != null && parameters.length == length) {
      return parameters;
    }
    String wanted =
        domain.isDiscrete()
            ? "an array of " + length + " probabilities"
            : domain.isPositive()
                ? "`Gamma(shape=…, rate=…)`"
                : domain.isUnit()
                    ? "a `Beta` or `Dirichlet` with " + length + " concentrations"
                    : "`Normal(…, variance=…)`";
    throw new ModelError(given.span(), variables.quoted(variable) + " starts from " + wanted + ".");
  }

  /**
   * Null for a distribution that is not discrete. With none, the probabilities are given as they
   * are.
   */
  private double[] probabilities(Call call, Expr given, Domain domain) {
    Distribution law = call == null ? Distributions.usualOn(Support.STATES) : call.distribution;
    WrittenArgument[] arguments =
        call == null
            ? new WrittenArgument[] {
              new WrittenArgument(evaluator.operations, evaluator.arrays, null, given)
            }
            : call.arguments;
    return law instanceof Finite finite
        ? finite.probabilities(evaluated(arguments, evaluator::evaluate), domain)
        : null;
  }

  /** Null unless the distribution is the family of such a variable's belief. */
  private double[] continuous(Call call, Domain domain) {
    return call == null || call.signature.support().domain() != domain
        ? null
        : call.distribution.start(
            evaluated(call.arguments, domain.isUnit() ? evaluator::evaluate : evaluator::constant));
  }

  private static WrittenArgument[] evaluated(
      WrittenArgument[] arguments, Function<Expr, Value> meaning) {
    for (WrittenArgument argument : arguments) {
      argument.value = meaning.apply(argument.site);
    }
    return arguments;
  }

  /** The entries of the vector that it was drawn in, or it alone. */
  private int[] priorMembers(int variable) {
    int factor = factors.count() - 1;
    for (; factor >= 0; factor--) {
      int[] members =
          factors.child(factor) < 0 || factors.child(factor) == variable
              ? factors.members(factor)
              : null;
      if (members != null && members[0] <= variable && variable <= members[members.length - 1]) {
        return members;
      }
    }
    return new int[] {variable};
  }
}
