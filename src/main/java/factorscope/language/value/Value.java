package factorscope.language.value;

import factorscope.math.text.Numerals;
import factorscope.model.Domain;
import factorscope.model.Expr;
import factorscope.model.Limit;
import factorscope.model.ModelError;
import factorscope.model.Operator;
import factorscope.model.Potential;
import factorscope.model.Weight;
import factorscope.term.Polynomial;
import factorscope.term.Term;

/** What an expression comes to while a model is being read. Classes, for their cheap type tests. */
public abstract class Value {
  /**
   * The same with its powers not multiplied out, so that a square is seen never to be negative.
   * Null if it has none.
   */
  Term unexpanded;

  /** Whether the value waits for the states of discrete variables. */
  public boolean isPending() {
    return false;
  }

  /** Whether a continuous variable stands in it. */
  public boolean hasUnknowns() {
    return false;
  }

  /** Whether it is a polynomial in continuous variables, or a number. */
  public boolean isPolynomial() {
    return this instanceof Real || !hasUnknowns();
  }

  /** How many indices it takes, now or once it is finished. */
  public int rank() {
    return 0;
  }

  /** For messages: "a number", "an array". */
  public abstract String describe();

  static Value of(Term term) {
    if (!(term instanceof Polynomial polynomial)) {
      return new Compound(term);
    }
    return polynomial.isConstant() ? new Num(polynomial.constant()) : new Real(polynomial);
  }

  /** A finite number. */
  public static class Num extends Value {
    public final double value;

    public Num(double value) {
      this.value = value;
    }

    @Override
    public String describe() {
      return "the number " + Numerals.typed(value);
    }
  }

  /** A variable whose value was known when it was declared, so that it can be used as a number. */
  public static final class Known extends Num {
    public final int variable;

    Known(double value, int variable) {
      super(value);
      this.variable = variable;
    }
  }

  /** An {@code NA} in data. */
  static final class Missing extends Value {
    @Override
    public String describe() {
      return "`NA`";
    }
  }

  /** A named state, with its position in a domain that has it. */
  public static final class State extends Value {
    public final Domain domain;
    public final int position;

    State(Domain domain, int position) {
      this.domain = domain;
      this.position = position;
    }

    public String name() {
      return domain.label(position);
    }

    @Override
    public String describe() {
      return "the state " + ModelError.quote(name());
    }
  }

  /** A polynomial in continuous variables. */
  public static final class Real extends Value {
    /** A long chain's variables never need theirs. */
    private Polynomial polynomial;

    /** The variable, where this is just its name, else -1. */
    public final int variable;

    public Real(Polynomial polynomial) {
      this.polynomial = polynomial;
      variable = -1;
    }

    Real(int variable) {
      this.variable = variable;
    }

    Polynomial polynomial() {
      polynomial = polynomial != null ? polynomial : Polynomial.variable(variable);
      return polynomial;
    }

    @Override
    public boolean hasUnknowns() {
      return true;
    }

    @Override
    public String describe() {
      return "a real variable";
    }
  }

  /** Any other term in continuous variables. */
  public static final class Compound extends Value {
    final Term term;

    Compound(Term term) {
      this.term = term;
    }

    @Override
    public boolean hasUnknowns() {
      return true;
    }

    @Override
    public String describe() {
      return "a function of real variables";
    }
  }

  /** exp(exponent), kept as its logarithm because it holds variables or would overflow. */
  public static final class Exponential extends Value {
    public final Polynomial exponent;

    Exponential(Polynomial exponent) {
      this.exponent = exponent;
    }

    @Override
    public boolean hasUnknowns() {
      return !exponent.isConstant();
    }

    @Override
    public String describe() {
      return exponent.isConstant() ? "a number too large to hold" : "`exp` of a real variable";
    }
  }

  /** A comparison of real variables: an interval, an equation, or else a term that is 1 or 0. */
  public static final class Constraint extends Value {
    public final Potential potential;

    /** Null for an interval or an equation. */
    final Term indicator;

    Constraint(Potential potential) {
      this.potential = potential;
      indicator = null;
    }

    Constraint(Term indicator) {
      potential = Weight.of(indicator.log());
      this.indicator = indicator;
    }

    @Override
    public boolean hasUnknowns() {
      return true;
    }

    @Override
    public String describe() {
      return "a comparison of real variables";
    }
  }

  /** A discrete variable. */
  public static final class Discrete extends Value {
    public final int variable;
    public final Domain domain;

    /** Its place in the scope that is being tabulated. */
    int slot;

    Discrete(int variable, Domain domain) {
      this.variable = variable;
      this.domain = domain;
    }

    @Override
    public boolean isPending() {
      return true;
    }

    @Override
    public String describe() {
      return "a discrete variable";
    }
  }

  /** An operation put off until its discrete variables have states. */
  public static final class Deferred extends Value {
    private static final int DEEPEST = 1000;

    public final Operator operator;
    public final Value[] operands;
    final Expr site;
    private final int depth;
    private final int rank;

    /** Of the tree that is walked for each state, in which a named expression counts each time. */
    private double size = 1;

    Deferred(Operator operator, Expr site, Value... operands) {
      this.operator = operator;
      this.operands = operands;
      this.site = site;
      int deepest = 0;
      int highest = 0;
      for (Value operand : operands) {
        highest = Math.max(highest, operand.rank());
        if (operand instanceof Deferred deferred) {
          deepest = Math.max(deepest, deferred.depth);
          size += deferred.size;
        }
      }
      rank =
          operator == Operator.INDEX
              ? highest - 1
              : operator.givesArray() ? Math.max(2, highest) : operator.takesArrays() ? 0 : highest;
      Limit.TERMS.check(20 * size, site.span());
      depth = deepest + 1;
      if (depth > DEEPEST) {
        throw new ModelError(
            site.span(),
            "This goes past the limit of "
                + DEEPEST
                + " operations in a row on discrete variables. Use `sum` or `prod`.");
      }
    }

    @Override
    public boolean isPending() {
      return true;
    }

    @Override
    public boolean hasUnknowns() {
      for (Value operand : operands) {
        if (operand.hasUnknowns()) {
          return true;
        }
      }
      return false;
    }

    /** It may be too high, but is never too low. */
    @Override
    public int rank() {
      return rank;
    }

    @Override
    public String describe() {
      return "an expression of discrete variables";
    }
  }
}
