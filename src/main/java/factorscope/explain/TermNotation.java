package factorscope.explain;

import static factorscope.explain.formula.Formulas.apply;
import static factorscope.explain.formula.Formulas.number;
import static factorscope.explain.formula.Formulas.parens;
import static factorscope.explain.formula.Formulas.row;
import static factorscope.explain.formula.Formulas.scaled;
import static factorscope.explain.formula.Formulas.sum;
import static factorscope.explain.formula.Formulas.sup;
import static factorscope.explain.formula.Formulas.times;
import static factorscope.explain.formula.Formulas.upright;

import factorscope.explain.formula.Formula;
import factorscope.explain.formula.Formulas;
import factorscope.model.Settings;
import factorscope.term.Elementary;
import factorscope.term.Operation;
import factorscope.term.Polynomial;
import factorscope.term.Term;

/** Writes a term that is no polynomial, as nearly as it can to how it was typed. */
record TermNotation(Notation notation) {
  /** What lies deeper in a term is written as an ellipsis. */
  private static final int DEEPEST = 8;

  Formula term(Term term) {
    return term(term, DEEPEST);
  }

  /** A factor, given its logarithm. */
  Formula factor(Term log) {
    return log instanceof Operation operation && operation.function == Elementary.LOG_ADD
        ? parens(exponential(log, DEEPEST))
        : exponential(log, DEEPEST);
  }

  private Formula term(Term term, int depth) {
    if (!(term instanceof Operation operation)) {
      return notation.polynomial((Polynomial) term);
    }
    if (depth == 0) {
      return upright("⋯");
    }
    Formula first = term(operation.first, depth - 1);
    Formula second = operation.function.isUnary() ? null : term(operation.second, depth - 1);
    Formula name = upright(Settings.word(operation.function));
    return switch (operation.function) {
      case ADD -> sum(first, second);
      case SUBTRACT -> Formulas.minus(first, second);
      case MULTIPLY -> times(first, second);
      case DIVIDE -> Formulas.ratio(first, second);
      case POWER ->
          sup(
              operation.first instanceof Polynomial base && base.isScaledVariable()
                  ? notation.grouped(base)
                  : parens(first),
              second);
      case NEGATE -> scaled(-1, first);
      case SQRT -> Formulas.root(first);
      case LOG -> apply("ln", first);
      case LOG_ADD, LOG_SIGMOID, LOG_PHI -> apply("ln", exponential(term, depth));
      case EXPM1 -> parens(Formulas.minus(apply("exp", first), number(1)));
      case STEP -> Notation.indicator(row(first, ">", number(0)));
      default -> second == null ? apply(name, first) : apply(name, first, ",", second);
    };
  }

  /** What a logarithm is the logarithm of, which is nearer to what was typed. */
  private Formula exponential(Term log, int depth) {
    if (!(log instanceof Operation operation) || depth == 0) {
      return apply("exp", term(log, depth));
    }
    Term first = operation.first;
    return switch (operation.function) {
      case LOG -> parens(term(first, depth - 1));
      case LOG_ADD -> sum(exponential(first, depth - 1), exponential(operation.second, depth - 1));
      case LOG_SIGMOID -> apply(upright(Settings.word(Elementary.SIGMOID)), term(first, depth - 1));
      case LOG_PHI -> apply(upright(Settings.word(Elementary.PHI)), term(first, depth - 1));
      default ->
          operation.function == Elementary.ADD
                  && first instanceof Polynomial scale
                  && scale.isConstant()
                  && Math.abs(scale.constant()) < 10
              ? scaled(Math.exp(scale.constant()), exponential(operation.second, depth - 1))
              : apply("exp", term(log, depth));
    };
  }
}
