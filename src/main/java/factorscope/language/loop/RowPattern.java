package factorscope.language.loop;

import factorscope.language.value.ArrayValue;
import factorscope.language.value.Constants;
import factorscope.language.value.Namespace;
import factorscope.language.value.Value;
import factorscope.model.Expr;
import factorscope.model.Factors;
import factorscope.model.Origin;
import factorscope.model.Potential;
import factorscope.model.Template;
import factorscope.model.Variables;
import factorscope.term.Polynomial;
import factorscope.term.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * One pass of a statement, as the ordinary reader read it, and what it takes for another pass to be
 * a row of the same {@link Template}.
 */
public final class RowPattern {
  private static final int MOST_NUMBERS = 2000;

  private final Variables variables;
  private final Filling[] fillings;

  /** The example's scope and numbers, until those of another pass are written over them. */
  public final int[] scope;

  public double[] row = new double[0];

  /** The places in the scope of the child, or of a vector's members. */
  private final int[] childSlots;

  private final boolean isVector;

  /** Whether every one of those is in the scope, and is nowhere on the right. */
  private boolean hasOwnSlots = true;

  /** By slot, whether its variable can differ from row to row. One with no index cannot. */
  private final boolean[] varies;

  private final int discrete;

  /** The continuous slots, by their variables. A scope's order holds only while this does. */
  private final int[] rising;

  /** The fillings were taken before the factor was made. */
  public RowPattern(Variables variables, Factors factors, int factor, Filling[] fillings) {
    this.variables = variables;
    this.fillings = fillings;
    scope = new int[factors.arity(factor)];
    Arrays.setAll(scope, slot -> factors.variable(factor, slot));
    boolean[] isHole = new boolean[scope.length];
    varies = new boolean[scope.length];
    for (Filling filling : fillings) {
      filling.slot = slotOf(filling.variable());
      if (filling.slot >= 0) {
        filling.sharesSlot = isHole[filling.slot];
        isHole[filling.slot] = true;
        varies[filling.slot] |= filling.hole.reference().indices().length > 0;
      }
    }
    int[] members = factors.members(factor);
    isVector = members != null;
    int[] children =
        isVector
            ? members
            : factors.child(factor) < 0 ? new int[0] : new int[] {factors.child(factor)};
    childSlots = new int[children.length];
    for (int i = 0; i < children.length; i++) {
      int slot = slotOf(children[i]);
      childSlots[i] = slot;
      hasOwnSlots &= slot >= 0 && !isHole[slot];
      if (slot >= 0) {
        varies[slot] = true;
      }
    }
    List<Integer> continuous = new ArrayList<>();
    for (int slot = 0; slot < scope.length; slot++) {
      if (!variables.domain(scope[slot]).isDiscrete()) {
        continuous.add(slot);
      }
    }
    continuous.sort((a, b) -> scope[a] - scope[b]);
    discrete = scope.length - continuous.size();
    rising = new int[continuous.size()];
    Arrays.setAll(rising, continuous::get);
  }

  /**
   * False where another pass might mean something else: a variable has dropped out, or stands both
   * alone and in an array, or behind another name, or probabilities have to be checked against each
   * other.
   */
  public boolean isSound(Expr left) {
    Set<String> arrays = new HashSet<>();
    Set<String> singles =
        new HashSet<>(left == null ? Set.of() : Set.of(Namespace.baseOf(left).text()));
    int probabilities = 0;
    for (Filling filling : fillings) {
      Reference reference = filling.hole.reference();
      if (filling.value == Constants.MISSING
          || (reference != null && reference.scope().isAlias(reference.base()))
          || (filling.value == null && filling.hole.site() instanceof Expr.Index)
          || (filling.variable() >= 0 && filling.slot < 0 && !isMerelyUnused(filling))) {
        return false;
      }
      if (filling.variable() >= 0 || filling.value instanceof ArrayValue) {
        (filling.variable() >= 0 ? singles : arrays).add(reference.base().text());
      }
      probabilities +=
          filling.slot >= 0 && !filling.sharesSlot && variables.domain(scope[filling.slot]).isUnit()
              ? 1
              : 0;
    }
    return scope.length > 0
        && probabilities < 2
        && Collections.disjoint(arrays, singles)
        && hasOwnSlots;
  }

  /** Whether an entry of a vector is out of the scope with nothing to have cancelled it. */
  private boolean isMerelyUnused(Filling entry) {
    int uses = 0;
    for (Filling filling : fillings) {
      uses += filling.variable() == entry.variable() ? 1 : 0;
    }
    return entry.isEntry() && uses == 1;
  }

  /**
   * The template for the example's potential. A Normal's mean is read once more, with placeholders
   * for the numbers that vary, so that its rows can differ in them.
   */
  public Template template(
      Origin origin, Potential example, Function<IdentityHashMap<Expr, Value>, Potential> reread) {
    IdentityHashMap<Expr, Value> placeholders = new IdentityHashMap<>();
    int count = 0;
    for (Filling filling : fillings) {
      if (filling.numbers != null && filling.hole.varies()) {
        placeholders.put(filling.hole.site(), filling.withPlaceholders(count));
        count += filling.numbers.length;
      }
    }
    Potential open =
        count > 0 && count <= MOST_NUMBERS && Template.hasNumbersOnlyInMeans(example)
            ? reread.apply(placeholders)
            : null;
    boolean hasNumbers =
        open != null && Template.hasNumbersOnlyInMeans(open) && keepsItsTerms(open, example);
    row = new double[hasNumbers ? count : 0];
    for (int i = 0, column = 0; hasNumbers && i < fillings.length; i++) {
      if (placeholders.containsKey(fillings[i].hole.site())) {
        fillings[i].firstColumn = column;
        column += fillings[i].numbers.length;
      }
    }
    boolean hasSlots = false;
    for (int slot : rising) {
      hasSlots |= varies[slot];
    }
    Potential shape = hasNumbers ? open : example;
    if (isVector) {
      int[] members = new int[childSlots.length];
      Arrays.setAll(members, i -> Template.slot(childSlots[i]));
      shape = Template.withMembers(shape, members);
    }
    return new Template(
        origin,
        hasSlots ? shape.map(polynomial -> polynomial.substitute(this::placeholder)) : shape,
        row.length,
        hasSlots);
  }

  /** Whether no two terms of a mean have the same variables, which could then cancel. */
  private static boolean keepsItsTerms(Potential open, Potential example) {
    return termCounts(open).equals(termCounts(example));
  }

  /** For each residual or argument that is a polynomial, how many terms hold variables. */
  private static List<Integer> termCounts(Potential potential) {
    List<Integer> counts = new ArrayList<>();
    for (Potential branch : Potential.branchesOf(potential)) {
      for (Potential.Normal normal : Potential.normalsOf(branch)) {
        counts.add(termCount(normal.residual()));
      }
      for (Term argument :
          branch instanceof Potential.General general ? general.arguments() : List.<Term>of()) {
        counts.add(argument instanceof Polynomial polynomial ? termCount(polynomial) : -1);
      }
    }
    return counts;
  }

  private static int termCount(Polynomial polynomial) {
    int terms = 0;
    for (Polynomial.Summand term = polynomial.terms(); term != null; term = term.next()) {
      terms += Template.columnOf(term.monomial().variable()) < 0 ? 1 : 0;
    }
    return terms;
  }

  private Polynomial placeholder(int variable) {
    int slot = slotOf(variable);
    return slot >= 0 && varies[slot] ? Polynomial.variable(Template.slot(slot)) : null;
  }

  private int slotOf(int variable) {
    int slot = scope.length - 1;
    while (slot >= 0 && scope[slot] != variable) {
      slot--;
    }
    return slot;
  }

  /**
   * Whether a pass with this child, or first member, is a row. If so, {@link #scope} and {@link
   * #row} are its own.
   */
  public boolean fits(int pass, int child) {
    for (Filling filling : fillings) {
      if (!filling.fits(pass, variables, scope, row)) {
        return false;
      }
    }
    for (int i = 0; i < childSlots.length; i++) {
      scope[childSlots[i]] = child + i;
    }
    for (int i = 1; i < rising.length; i++) {
      if (scope[rising[i - 1]] >= scope[rising[i]]) {
        return false;
      }
    }
    for (int slot = 1; slot < discrete; slot++) {
      for (int earlier = 0; earlier < slot; earlier++) {
        if (scope[earlier] == scope[slot]) {
          return false;
        }
      }
    }
    return true;
  }
}
