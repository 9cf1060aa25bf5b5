package factorscope.language.value;

import factorscope.model.Expr;
import factorscope.model.Limit;
import factorscope.model.ModelError;
import factorscope.model.Operator;
import factorscope.term.Polynomial;
import factorscope.term.Term;

/** Arithmetic on expressions of continuous variables. */
final class RealOperations {

  private final Operations operations;

  RealOperations(Operations operations) {
    this.operations = operations;
  }

  Value binary(Operator operator, Polynomial a, Polynomial b, Expr site) {
    return switch (operator) {
      case ADD -> checked(a.plus(1, b), site);
      case SUBTRACT -> checked(a.plus(-1, b), site);
      case MULTIPLY -> checked(product(a, b, site), site);
      case DIVIDE -> checked(quotient(a, b, site), site);
      case POWER -> checked(power(a, b.constant(), site), site);

      default -> throw unsupported(operator, site);
    };
  }

  /** Whether the result is a term that is no polynomial, or too long a one. */
  static boolean isCompound(Operator operator, Value a, Value b) {
    if (!a.isPolynomial() || !b.isPolynomial()) {
      return true;
    }
    return switch (operator) {
      case DIVIDE -> b.hasUnknowns();
      case POWER ->
          b.hasUnknowns()
              || (a instanceof Value.Real base
                  && !(b instanceof Value.Num n && expands(base.polynomial(), n.value)));
      case MIN, MAX -> a.hasUnknowns() || b.hasUnknowns();
      default -> false;
    };
  }

  private static boolean expands(Polynomial base, double power) {
    return power >= 0
        && power == Math.floor(power)
        && power * base.degree() <= Limit.DEGREE.most()
        && (power < 2 || Math.pow(base.termCount(), power) <= Limit.PRODUCT_TERMS.most());
  }

  /** An operator of one operand is given it twice. */
  Value compound(Operator operator, Value a, Value b, Expr site) {
    if (operator.function == null) {
      throw unsupported(operator, site);
    }
    if (operator == Operator.DIVIDE && Operations.isZero(b)) {
      throw operations.fault(site, "divides by zero.");
    }
    return Value.of(term(operator, a, b, site));
  }

  Term term(Operator operator, Value a, Value b, Expr site) {
    Term first = operations.term(a, site);
    if (operator == Operator.LOG) {
      return first.log();
    }
    return operator.function.of(
        first, operator.function.isUnary() ? first : operations.term(b, site));
  }

  private Value checked(Polynomial result, Expr site) {
    if (!result.isFinite()) {
      throw operations.fault(site, "is too large: the limit is about 1e308.");
    }
    return Value.of(result);
  }

  private Polynomial product(Polynomial a, Polynomial b, Expr site) {
    if (a.isConstant() || b.isConstant()) {
      return a.isConstant() ? b.times(a.constant()) : a.times(b.constant());
    }
    Limit.PRODUCT_TERMS.check((double) a.termCount() * b.termCount(), site.span());
    Limit.DEGREE.check(a.degree() + b.degree(), site.span());
    return a.times(b);
  }

  private Polynomial quotient(Polynomial a, Polynomial b, Expr site) {
    if (b.constant() == 0) {
      throw operations.fault(site, "divides by zero.");
    }
    return a.times(1 / b.constant());
  }

  private Polynomial power(Polynomial base, double exponent, Expr site) {
    Polynomial result = Polynomial.of(1);
    for (int i = 0; i < exponent; i++) {
      result = product(result, base, site);
    }
    return result;
  }

  private ModelError unsupported(Operator operator, Expr site) {
    return operations.fault(
        site,
        "applies `"
            + operator.text
            + "` to a real variable, but it takes only numbers and discrete variables.");
  }
}
