package factorscope.model;

import factorscope.math.collections.DoubleList;
import factorscope.math.collections.Growing;
import factorscope.math.collections.IntList;
import factorscope.term.Monomial;
import factorscope.term.Polynomial;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.IntToDoubleFunction;

/**
 * The factors of a model, numbered in the order written. Each is a row of a {@link Template}, and
 * the rows' scopes and numbers lie end to end.
 */
public final class Factors {
  private final List<Template> templates = new ArrayList<>();
  private final List<Template> continuous = new ArrayList<>();
  private final IntList firstRows = new IntList();
  private final IntList templateOf = new IntList();

  /** Each row's {@link #left}. */
  private final IntList lefts = new IntList();

  private final IntList scopeStart = new IntList();
  private final IntList scopes = new IntList();
  private final IntList numberStart = new IntList();
  private final DoubleList numbers = new DoubleList();
  private final Map<Table, Table> tables = new HashMap<>();

  /** The potentials of the rows that have been asked for. */
  private Potential[] filledIn = new Potential[0];

  /** For each template of the factors that rows are kept from, one more than its number here. */
  private int[] kept;

  /** For each variable, one more than the last factor whose scope took it. */
  private int[] lastUse = new int[0];

  private final IntConsumer scopeAdder = this::addToScope;

  public Factors() {
    scopeStart.add(0);
  }

  /**
   * Adds a factor with a template of its own. The scope is {@code discrete} followed by the
   * potential's continuous variables.
   *
   * @param child the variable on the left of {@code ~} or {@code =}, or -1
   */
  public int add(Potential potential, IntList discrete, int child, Origin origin) {
    int template = define(new Template(origin, potential, 0, false));
    for (int i = 0; i < discrete.size(); i++) {
      scopes.add(discrete.get(i));
    }
    potential.forEachContinuous(scopeAdder);
    return endRow(template, child);
  }

  /** The same with the whole scope given. */
  public void add(Potential potential, int[] scope, int child, Origin origin) {
    addRow(define(new Template(origin, potential, 0, false)), scope, new double[0], child);
  }

  /** Returns the number by which rows are added to it. */
  public int define(Template template) {
    templates.add(template);
    if (!(template.shape() instanceof Table)) {
      continuous.add(template);
    }
    firstRows.add(-1);
    return templates.size() - 1;
  }

  /** The scope must be in the order that {@link #add} would give the row's potential. */
  public void addRow(int template, int[] scope, double[] row, int left) {
    scopes.addAll(scope, 0, scope.length);
    endRow(template, left);
    numbers.addAll(row, 0, row.length);
  }

  /** Adds a row that has an earlier one's template and continuous variables, and no numbers. */
  public void addLike(int earlier, IntList discrete, int child) {
    scopes.addAll(discrete.items(), 0, discrete.size());
    scopes.addAll(
        scopes.items(), scopeStart.get(earlier) + discrete.size(), scopeStart.get(earlier + 1));
    endRow(templateOf(earlier), child);
  }

  /** Makes room for as much as another list holds. */
  public void reserveLike(Factors other) {
    for (IntList list : List.of(templateOf, lefts, scopeStart, numberStart)) {
      list.reserve(other.count() + 1);
    }
    scopes.reserve(other.scopes.size());
    numbers.reserve(other.numbers.size() + other.count());
  }

  /** Adds a factor of another list as it is. All that are kept must come from one list. */
  public void keep(Factors from, int factor) {
    keepAs(from, factor, from.template(factor));
  }

  /**
   * The same with another template, if it is the first of its own. Its later rows will have that
   * too.
   */
  public void keepAs(Factors from, int factor, Template instead) {
    kept = kept != null ? kept : new int[from.templates.size()];
    int template = from.templateOf(factor);
    kept[template] = kept[template] > 0 ? kept[template] : 1 + define(instead);
    scopes.addAll(
        from.scopes.items(), from.scopeStart.get(factor), from.scopeStart.get(factor + 1));
    endRow(kept[template] - 1, from.left(factor));
    for (int column = 0; column < from.template(factor).numbers(); column++) {
      numbers.add(from.number(factor, column));
    }
  }

  private int endRow(int template, int left) {
    int factor = count();
    if (factor >= Limit.FACTORS.most() || scopes.size() > Limit.TERMS.most()) {
      Span span = templates.get(template).origin().span();
      Limit.FACTORS.check(factor + 1, span);
      Limit.TERMS.check(scopes.size(), span);
    }
    if (firstRows.get(template) < 0) {
      firstRows.set(template, factor);
    }
    templateOf.add(template);
    lefts.add(left);
    scopeStart.add(scopes.size());
    numberStart.add(numbers.size());
    return factor;
  }

  private void addToScope(int variable) {
    if (variable >= lastUse.length) {
      lastUse = Arrays.copyOf(lastUse, 2 * variable + 8);
    }
    if (lastUse[variable] != count() + 1) {
      lastUse[variable] = count() + 1;
      scopes.add(variable);
    }
  }

  /** The one copy of each table that these factors keep. */
  public Table share(Table table) {
    Table earlier = tables.putIfAbsent(table, table);
    return earlier == null ? table : earlier;
  }

  public int count() {
    return templateOf.size();
  }

  /**
   * It is made when it is first asked for, so work on every factor should use {@link #shape} if it
   * can.
   */
  public Potential potential(int factor) {
    Template template = template(factor);
    if (!template.hasPlaceholders()) {
      return template.shape();
    }
    if (factor >= filledIn.length) {
      filledIn = Arrays.copyOf(filledIn, Math.max(count(), 2 * factor));
    }
    if (filledIn[factor] == null) {
      Potential filled = template.shape().map(polynomial -> fillIn(polynomial, factor));
      filledIn[factor] = left(factor) < -1 ? Template.withMembers(filled, members(factor)) : filled;
    }
    return filledIn[factor];
  }

  /** {@link Potential#membersOf} its potential, without making that. */
  public int[] members(int factor) {
    int[] ofShape = Potential.membersOf(shape(factor));
    if (left(factor) >= -1) {
      return ofShape;
    }
    int[] members = new int[ofShape.length];
    for (int i = 0; i < members.length; i++) {
      members[i] = vectorFrom(left(factor)) + i;
    }
    return members;
  }

  /** {@link Potential#logValue} of its potential, without making that. */
  public double logValue(int factor, IntToDoubleFunction point) {
    return shape(factor)
        .logValue(
            held ->
                Template.columnOf(held) >= 0
                    ? number(factor, Template.columnOf(held))
                    : point.applyAsDouble(variableFor(held, factor)));
  }

  /** The variable that one of a shape's stands for in a row. It must be no number. */
  public int variableFor(int ofShape, int factor) {
    int slot = Template.slotOf(ofShape);
    return slot < 0 ? ofShape : variable(factor, slot);
  }

  /** A polynomial of the factor's shape, as it is in that row. */
  public Polynomial fillIn(Polynomial ofShape, int factor) {
    if (ofShape.isConstant()) {
      return ofShape;
    }
    Polynomial.Builder filled = new Polynomial.Builder().add(ofShape.constant(), (Monomial) null);
    for (Polynomial.Summand term = ofShape.terms(); term != null; term = term.next()) {
      filled.add(coefficient(term, factor), variablesOf(term.monomial(), factor));
    }
    return filled.build();
  }

  /** All the rows' numbers, end to end. Nobody writes to them. */
  public double[] numbers() {
    return numbers.items();
  }

  /** Where a factor's numbers begin. */
  public int numbersAt(int factor) {
    return numberStart.get(factor);
  }

  /** The coefficient of a term of the factor's shape, times the numbers in it. */
  public double coefficient(Polynomial.Summand term, int factor) {
    return coefficientAt(term, numbersAt(factor));
  }

  /** The same, given where the factor's numbers begin. */
  public double coefficientAt(Polynomial.Summand term, int numbersAt) {
    double product = term.coefficient();
    for (Monomial part = term.monomial(); part != null; part = part.rest()) {
      int column = Template.columnOf(part.variable());
      product *= column < 0 ? 1 : numbers.get(numbersAt + column);
    }
    return product;
  }

  /** The variables that a monomial of the factor's shape stands for, without its numbers. */
  public Monomial variablesOf(Monomial ofShape, int factor) {
    if (ofShape == null || Template.columnOf(ofShape.variable()) >= 0) {
      return null;
    }
    return Monomial.times(
        new Monomial(variableFor(ofShape.variable(), factor), null),
        variablesOf(ofShape.rest(), factor));
  }

  /** The factor's potential but for its placeholders. */
  public Potential shape(int factor) {
    return template(factor).shape();
  }

  public Template template(int factor) {
    return templates.get(templateOf.get(factor));
  }

  /** Its place among the {@link #templates}. */
  public int templateOf(int factor) {
    return templateOf.get(factor);
  }

  /** Each has at least one row. Nobody writes to the list. */
  public List<Template> templates() {
    return templates;
  }

  /** The templates but for the tables, of which a network may have very many. */
  public List<Template> continuousTemplates() {
    return continuous;
  }

  /** The first factor with the same template. */
  public int firstRow(int factor) {
    return firstRows.get(templateOf.get(factor));
  }

  /**
   * Whether an earlier row of its template has the same continuous variables, in the same places.
   */
  public boolean repeatsContinuous(int factor) {
    return firstRow(factor) < factor && !template(factor).hasSlots();
  }

  public boolean has(Potential.Form form) {
    for (Template template : form == Potential.Form.TABLE ? templates : continuous) {
      if (template.shape().form() == form) {
        return true;
      }
    }
    return false;
  }

  public double number(int factor, int column) {
    return numbers.get(numberStart.get(factor) + column);
  }

  public Origin origin(int factor) {
    return template(factor).origin();
  }

  public Span span(int factor) {
    return origin(factor).span();
  }

  public int child(int factor) {
    return Math.max(-1, left(factor));
  }

  /** Its child, or -1; or for the row of a vector, {@link #vectorFrom} its first member. */
  public int left(int factor) {
    return lefts.get(factor);
  }

  /** Turns the first of a vector's members, which are in a row, into a {@link #left}; and back. */
  public static int vectorFrom(int first) {
    return -2 - first;
  }

  /** Whether the factor was written as {@code child = expression}. */
  public boolean isDeterministic(int factor) {
    return child(factor) >= 0 && !origin(factor).isDraw();
  }

  public int arity(int factor) {
    return scopeStart.get(factor + 1) - scopeStart.get(factor);
  }

  public int variable(int factor, int slot) {
    return scopes.get(scopeStart.get(factor) + slot);
  }

  /** Where a factor's variables begin in {@link #scopeItems}. */
  public int scopeAt(int factor) {
    return scopeStart.get(factor);
  }

  /** The scopes end to end, perhaps with room to spare. Nobody writes to them. */
  public int[] scopeItems() {
    return scopes.items();
  }

  public int[] scopeStarts() {
    return scopeStart.trimmed();
  }

  public int[] scopes() {
    return scopes.trimmed();
  }

  /** Those of its lists that grow with each row. */
  public List<Growing> columns() {
    return List.of(templateOf, lefts, scopeStart, scopes, numberStart, numbers);
  }
}
