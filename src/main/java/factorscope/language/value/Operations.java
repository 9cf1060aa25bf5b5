package factorscope.language.value;

import factorscope.language.value.Value.Constraint;
import factorscope.language.value.Value.Deferred;
import factorscope.language.value.Value.Exponential;
import factorscope.language.value.Value.Num;
import factorscope.language.value.Value.Real;
import factorscope.language.value.Value.State;
import factorscope.math.special.Special;
import factorscope.math.text.Numerals;
import factorscope.model.Expr;
import factorscope.model.ModelError;
import factorscope.model.Operator;
import factorscope.term.Elementary;
import factorscope.term.Polynomial;
import factorscope.term.Term;

/** What the scalar operators do to each kind of value. */
public final class Operations {
  /** Past this, exp is kept as its logarithm. */
  private static final double LARGE_EXPONENT = 700;

  private final String source;
  private final RealOperations reals = new RealOperations(this);
  public final Conditions conditions = new Conditions(this);

  final ArrayOperations arrays;
  final Matrices matrices;

  Operations(String source, Scope scope, Budget budget) {
    this.source = source;
    arrays = new ArrayOperations(this, scope, budget);
    matrices = new Matrices(this, scope, budget);
  }

  Value unary(Operator operator, Value a, Expr site) {
    if (a instanceof Num number) {
      return unary(operator, number.value, site);
    }
    if (a instanceof ArrayValue array) {
      return matrices.unary(operator, array, site);
    }
    if (a instanceof Constraint condition && operator == Operator.NOT) {
      return conditions.not(condition, site);
    }
    if (a.isPending()) {
      return new Deferred(operator, site, a);
    }
    return keepingPowers(ofUnknown(operator, a, site), operator, a, a, site);
  }

  private Value ofUnknown(Operator operator, Value a, Expr site) {
    if (a instanceof Exponential power && operator == Operator.LOG) {
      return Value.of(power.exponent);
    }
    if (a instanceof Exponential power && operator == Operator.SQRT) {
      return new Exponential(power.exponent.times(0.5));
    }
    if (a instanceof Real real && operator == Operator.NEGATE) {
      return Value.of(real.polynomial().times(-1));
    }
    if (a instanceof Real real && operator == Operator.EXP) {
      return new Exponential(real.polynomial());
    }
    if (a.hasUnknowns()) {
      return reals.compound(operator, a, a, site);
    }
    return unary(operator, number(a, site), site);
  }

  private Value unary(Operator operator, double a, Expr site) {
    double result = plain(operator, a, a);
    if (!Double.isNaN(result)) {
      return new Num(result);
    }
    if (operator == Operator.EXP) {
      return new Exponential(Polynomial.of(a));
    }
    if (operator == Operator.SIGMOID || operator == Operator.PHI) {
      return new Exponential(
          Polynomial.of(
              (operator == Operator.PHI ? Elementary.LOG_PHI : Elementary.LOG_SIGMOID)
                  .apply(a, a)));
    }
    String name =
        operator == Operator.LOG
            ? "logarithm"
            : operator == Operator.SQRT ? "square root" : ModelError.quote(operator.text);
    throw fault(site, "takes the " + name + " of " + Numerals.brief(a) + ", which has none.");
  }

  Value binary(Operator operator, Value a, Value b, Expr site) {
    if (a instanceof Num x && b instanceof Num y) {
      return binary(operator, x.value, y.value, site);
    }
    boolean awaitsArray =
        (a instanceof Deferred && a.rank() > 0) || (b instanceof Deferred && b.rank() > 0);
    if (!awaitsArray && (a instanceof ArrayValue || b instanceof ArrayValue)) {
      return matrices.binary(operator, a, b, site);
    }
    if (a.isPending() || b.isPending()) {
      return new Deferred(operator, site, a, b);
    }
    if ((a instanceof State || b instanceof State)
        && (operator == Operator.EQUAL || operator == Operator.UNEQUAL)) {
      return truth(label(a, site).equals(label(b, site)) == (operator == Operator.EQUAL));
    }
    Value condition =
        a.hasUnknowns() || b.hasUnknowns() ? conditions.binary(operator, a, b, site) : null;
    if (condition != null) {
      return condition;
    }
    if (a instanceof Exponential || b instanceof Exponential) {
      Value held = inLogarithms(operator, a, b);
      if (held != null) {
        return keepingPowers(held, operator, a, b, site);
      }
    }
    if (RealOperations.isCompound(operator, a, b)) {
      return reals.compound(operator, a, b, site);
    }
    if (a instanceof Real || b instanceof Real) {
      return keepingPowers(
          reals.binary(operator, polynomial(a, site), polynomial(b, site), site),
          operator,
          a,
          b,
          site);
    }
    return binary(operator, number(a, site), number(b, site), site);
  }

  /** Gives a new result its unexpanded form, if it needs one. */
  private Value keepingPowers(Value result, Operator operator, Value a, Value b, Expr site) {
    boolean expands =
        operator == Operator.POWER
            && a instanceof Real base
            && !base.polynomial().isScaledVariable();
    if ((expands || a.unexpanded != null || b.unexpanded != null)
        && result != a
        && result != b
        && (result instanceof Real || result instanceof Exponential)
        && result.hasUnknowns()) {
      result.unexpanded = reals.term(operator, a, b, site);
    }
    return result;
  }

  private Value binary(Operator operator, double a, double b, Expr site) {
    double plain = plain(operator, a, b);
    if (!Double.isNaN(plain)) {
      return new Num(plain);
    }
    double result = operator.apply(a, b);
    if (b == 0 || a == 0) {
      throw fault(site, "divides by zero.");
    }
    Value held = inLogarithms(operator, new Num(a), new Num(b));
    if (held != null) {
      return held;
    }
    if (Double.isFinite(result)) {
      return new Num(result);
    }
    throw fault(
        site,
        Double.isNaN(result)
            ? "takes a fractional power of a negative number."
            : "is too large: the limit is about 1e308.");
  }

  /**
   * The result where it is a plain number. NaN where an operand is, or there is none, or only its
   * logarithm can be held.
   */
  public static double plain(Operator operator, double a, double b) {
    double result = operator.apply(a, b);
    boolean isLost =
        operator == Operator.EXP
            ? Math.abs(a) > LARGE_EXPONENT
            : (operator == Operator.SIGMOID || operator == Operator.PHI)
                ? result < 1e-300
                : Math.abs(result) < 1e-300 && a > 0 && b != 0 && operator.isMultiplicative();
    return isLost || !(Math.abs(result) <= Double.MAX_VALUE) || Double.isNaN(a - b)
        ? Double.NaN
        : result + 0.0;
  }

  /** Null where the operation cannot be done on the logarithms. */
  private static Value inLogarithms(Operator operator, Value a, Value b) {
    Polynomial x = logarithm(a);
    Polynomial y = logarithm(b);
    if (operator == Operator.MULTIPLY && (isZero(a) || isZero(b))) {
      return Constants.FALSE;
    }
    if (operator == Operator.ADD && (isZero(a) || isZero(b))) {
      return isZero(a) ? b : a;
    }
    if (operator == Operator.POWER) {
      return x != null && b instanceof Num power ? exponential(x.times(power.value)) : null;
    }
    if (x == null || y == null) {
      return null;
    }
    if (operator.isMultiplicative()) {
      return exponential(x.plus(operator == Operator.MULTIPLY ? 1 : -1, y));
    }
    boolean addsNumbers = operator == Operator.ADD && x.isConstant() && y.isConstant();
    return addsNumbers
        ? exponential(Polynomial.of(Special.logAdd(x.constant(), y.constant())))
        : null;
  }

  private static Value exponential(Polynomial exponent) {
    if (!exponent.isFinite()) {
      return null;
    }
    boolean fits = exponent.isConstant() && Math.abs(exponent.constant()) <= LARGE_EXPONENT;
    return fits ? new Num(Math.exp(exponent.constant())) : new Exponential(exponent);
  }

  private static Polynomial logarithm(Value value) {
    if (value instanceof Exponential power) {
      return power.exponent;
    }
    return value instanceof Num number && number.value > 0
        ? Polynomial.of(Math.log(number.value))
        : null;
  }

  /** Whether 0 × x or 1 ^ x, with the number first, does not depend on a scalar unknown x. */
  static boolean vanishes(Operator operator, Value number, Value x) {
    return number instanceof Num n
        && (operator == Operator.MULTIPLY
            ? n.value == 0
            : operator == Operator.POWER && n.value == 1)
        && x.rank() == 0
        && (x.isPending() || x.hasUnknowns());
  }

  static boolean isZero(Value value) {
    return value instanceof Num number && number.value == 0;
  }

  private String label(Value value, Expr site) {
    return value instanceof State state ? state.name() : Numerals.typed(number(value, site));
  }

  static Num truth(boolean holds) {
    return holds ? Constants.TRUE : Constants.FALSE;
  }

  public double number(Value value, Expr site) {
    if (value instanceof Num number) {
      return number.value;
    }
    if (value instanceof Exponential power
        && power.exponent.isConstant()
        && Double.isFinite(Math.exp(power.exponent.constant()))) {
      return Math.exp(power.exponent.constant());
    }
    String advice =
        value == Constants.MISSING
            ? " A missing entry needs its own `~` statement before it is used."
            : value instanceof ArrayValue
                ? " Give an index in place of the whole array, or use `sum` or `dot`."
                : value instanceof State
                    ? " Compare a named state with `==`, or use it as an index."
                    : "";
    throw fault(site, "needs a number here, but has " + value.describe() + "." + advice);
  }

  public int integer(Value value, Expr site) {
    double number = number(value, site);
    if (number != Math.floor(number)) {
      throw fault(site, "needs a whole number here, but has " + Numerals.typed(number) + ".");
    }
    if (Math.abs(number) > 1e9) {
      throw fault(site, "is past the limit of 1,000,000,000 for an index or a range.");
    }
    return (int) number;
  }

  public Polynomial polynomial(Value value, Expr site) {
    return value instanceof Real real ? real.polynomial() : Polynomial.of(number(value, site));
  }

  public Term term(Value value, Expr site) {
    if (value instanceof Value.Compound compound) {
      return compound.term;
    }
    if (value instanceof Constraint condition) {
      return conditions.indicator(condition, site);
    }
    if (value.unexpanded != null) {
      return value.unexpanded;
    }
    return value instanceof Exponential power && power.hasUnknowns()
        ? Elementary.EXP.of(power.exponent)
        : polynomial(value, site);
  }

  public String text(Expr expression) {
    return source.substring(expression.span().start(), expression.span().end());
  }

  public String quote(Expr expression) {
    return ModelError.quote(text(expression));
  }

  /** An error whose sentence begins with the text of the expression. */
  public ModelError fault(Expr site, String predicate) {
    return new ModelError(site.span(), quote(site) + " " + predicate);
  }
}
