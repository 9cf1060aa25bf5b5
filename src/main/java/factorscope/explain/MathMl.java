package factorscope.explain;

import factorscope.explain.Formula.Atom;
import factorscope.explain.Formula.Call;
import factorscope.explain.Formula.Fraction;
import factorscope.explain.Formula.Linked;
import factorscope.explain.Formula.Negative;
import factorscope.explain.Formula.Over;
import factorscope.explain.Formula.Product;
import factorscope.explain.Formula.Quantity;
import factorscope.explain.Formula.Row;
import factorscope.explain.Formula.Scripts;
import factorscope.explain.Formula.Sum;
import factorscope.model.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * Typesets formulas as MathML trees: a list of a tag, its attributes, and its children. Users'
 * names are only ever children, so they stay text.
 */
public final class MathMl {
  private static final int MOST_TERMS = 6;
  private static final int MOST_ROWS = 8;

  private final boolean withNumbers;

  private MathMl(boolean withNumbers) {
    this.withNumbers = withNumbers;
  }

  public static List<Object> of(Formula formula) {
    return new MathMl(false).typeset(formula);
  }

  /** Pieces between which the line may break. */
  public static List<Object> pieces(WorkedStep.Line line) {
    List<Object> pieces = new ArrayList<>();
    MathMl symbols = new MathMl(false);
    MathMl numbers = new MathMl(true);
    if (line instanceof WorkedStep.Display display) {
      for (Formula part : display.parts()) {
        pieces.addAll(symbols.broken(part, null));
      }
    } else if (line instanceof WorkedStep.Equation equation) {
      String relation = equation.proportional() ? "∝" : "=";
      Formula working = equation.working();
      pieces.add(symbols.typeset(equation.result()));
      if (!symbols.typeset(working).equals(numbers.typeset(working))) {
        pieces.addAll(symbols.broken(working, relation));
        relation = "=";
      }
      if (!textOf(numbers.typeset(working)).equals(textOf(numbers.typeset(equation.result())))) {
        pieces.addAll(numbers.broken(working, relation));
        relation = equation.proportional() ? "∝" : "=";
      }
      pieces.add(
          node(
              "mrow",
              sign(relation),
              node("mrow", Map.of("class", "answer"), numbers.typeset(equation.result()))));
    }
    return pieces;
  }

  /** A tree's text without its links, to tell where a line would say the same thing twice. */
  private static String textOf(List<?> node) {
    StringBuilder text = new StringBuilder(node.get(0).equals("mrow") ? "" : node.get(0) + " ");
    for (Object child : node.subList(2, node.size())) {
      text.append(child instanceof List<?> inner ? textOf(inner) : child);
    }
    return text.toString();
  }

  /** A sum is one piece for each term. */
  private List<Object> broken(Formula formula, String relation) {
    List<Object> pieces = new ArrayList<>();
    for (List<Object> term : formula instanceof Sum sum ? terms(sum) : List.of(typeset(formula))) {
      pieces.add(pieces.isEmpty() && relation != null ? node("mrow", sign(relation), term) : term);
    }
    return pieces;
  }

  private List<Object> typeset(Formula formula) {
    if (formula instanceof Atom atom) {
      // MathML takes mtext for space, and would set no gap between it and a sign.
      boolean upright = atom.tag().equals("mtext") && !atom.text().isBlank();
      return atom.tag().equals("mo")
          ? operator(atom.text())
          : upright
              ? node("mi", Map.of("mathvariant", "normal"), atom.text())
              : node(atom.tag(), atom.text());
    }
    if (formula instanceof Row row) {
      List<Object> node = node("mrow");
      for (Formula part : row.parts()) {
        node.add(typeset(part));
      }
      return node;
    }
    if (formula instanceof Scripts scripts) {
      boolean below = scripts.below() != null;
      return node(
          below ? "msub" : "msup",
          typeset(scripts.base()),
          typeset(below ? scripts.below() : scripts.above()));
    }
    if (formula instanceof Over over) {
      return node("munder", node("mo", over.sign()), typeset(over.range()));
    }
    if (formula instanceof Linked linked) {
      return link(linked, typeset(linked.body()));
    }
    if (formula instanceof Quantity quantity) {
      if (quantity.symbol() != null && !withNumbers) {
        return typeset(quantity.symbol());
      }
      return quantity.symbol() instanceof Linked linked
          ? link(linked, values(quantity))
          : values(quantity);
    }
    if (formula instanceof Sum sum) {
      List<Object> node = node("mrow");
      node.addAll(terms(sum));
      return node;
    }
    if (formula instanceof Formula.Maximum maximum) {
      return applied(node("mi", "max"), Formulas.joined(",", maximum.terms()));
    }
    if (formula instanceof Negative negative) {
      return node("mrow", node("mo", "−"), operand(negative.operand(), false));
    }
    if (formula instanceof Fraction fraction) {
      return node("mfrac", typeset(fraction.top()), typeset(fraction.bottom()));
    }
    return formula instanceof Product product ? product(product) : call((Call) formula);
  }

  private List<List<Object>> terms(Sum sum) {
    List<List<Object>> terms = new ArrayList<>();
    for (Formula term : Formulas.shortened(sum.terms(), MOST_TERMS)) {
      boolean taken = term instanceof Negative;
      Formula body = term instanceof Negative negative ? negative.operand() : term;
      terms.add(
          terms.isEmpty()
              ? typeset(term)
              : node(
                  "mrow",
                  sign(taken ? "−" : "+"),
                  taken || isSigned(body) ? operand(body, false) : typeset(body)));
    }
    return terms;
  }

  private List<Object> product(Product product) {
    List<Object> node = node("mrow");
    boolean first = true;
    for (Formula factor : Formulas.shortened(product.factors(), MOST_TERMS)) {
      boolean numeral =
          factor instanceof Quantity quantity
              && (withNumbers || quantity.symbol() == null)
              && quantity.entries().length == 1;
      if (!first) {
        node.add(
            product.byEntry()
                ? sign("⊙")
                : numeral || (withNumbers && factor instanceof Call)
                    ? sign("·")
                    : node("mspace", Map.of("width", "0.17em")));
      }
      node.add(first && !(factor instanceof Sum) ? typeset(factor) : operand(factor, false));
      first = false;
    }
    return node;
  }

  private List<Object> call(Call call) {
    Formula argument = call.argument();
    return switch (call.function()) {
      case SQUARE -> node("msup", operand(argument, true), node("mn", "2"));
      case INVERSE -> node("msup", operand(argument, true), node("mn", "−1"));
      case ROOT -> node("msqrt", typeset(argument));
      case EXP -> applied(node("mi", "exp"), argument);
      case LOG -> applied(node("mi", "ln"), argument);
      case DIGAMMA -> applied(node("mi", "ψ"), argument);
      case DIAGONAL -> applied(node("mi", "diag"), argument);
      case NORMAL_DENSITY -> applied(node("mi", "φ"), argument);
      case NORMAL_CDF -> applied(node("mtext", "Φ"), argument);
    };
  }

  private List<Object> applied(List<Object> function, Formula argument) {
    boolean bracketed =
        withNumbers && argument instanceof Quantity quantity && quantity.entries().length > 1;
    return node("mrow", function, bracketed ? typeset(argument) : fenced(typeset(argument)));
  }

  private List<Object> operand(Formula formula, boolean ofPower) {
    boolean compound =
        formula instanceof Sum
            || isSigned(formula)
            || (ofPower && (formula instanceof Product || formula instanceof Fraction));
    return compound ? fenced(typeset(formula)) : typeset(formula);
  }

  private boolean isSigned(Formula formula) {
    return formula instanceof Negative
        || (formula instanceof Product product && isSigned(product.factors().get(0)))
        || (formula instanceof Quantity quantity
            && (withNumbers || quantity.symbol() == null)
            && !quantity.inLogs()
            && quantity.entries().length == 1
            && quantity.entries()[0] < 0);
  }

  private static List<Object> values(Quantity quantity) {
    double[] entries = quantity.entries();
    if (entries.length == 1) {
      return numeral(entries[0], quantity.inLogs());
    }
    List<Object> table = node("mtable");
    int rows = entries.length / quantity.columns();
    for (int row = 0; row < Math.min(rows, MOST_ROWS); row++) {
      List<Object> cells = node("mtr");
      for (int column = 0; column < Math.min(quantity.columns(), MOST_ROWS); column++) {
        boolean cut =
            (row == MOST_ROWS - 1 && rows > MOST_ROWS)
                || (column == MOST_ROWS - 1 && quantity.columns() > MOST_ROWS);
        cells.add(
            node(
                "mtd",
                cut
                    ? node("mtext", "⋯")
                    : numeral(entries[row * quantity.columns() + column], quantity.inLogs())));
      }
      table.add(cells);
    }
    return node("mrow", Map.of("class", "matrix"), table);
  }

  private static List<Object> numeral(double value, boolean isLog) {
    if (isLog && Double.isFinite(value) && Math.abs(value) > 700) {
      return node("msup", node("mi", "e"), numeral(value, false));
    }
    String text = Sentences.number(isLog ? Math.exp(value) : value);
    int e = text.indexOf('e');
    if (e < 0) {
      return node("mn", text);
    }
    return node(
        "mrow",
        node("mn", text.substring(0, e) + "×"),
        node("msup", node("mn", "10"), node("mn", text.substring(e + 1))));
  }

  private static List<Object> link(Linked linked, List<Object> body) {
    return node(
        "mrow",
        Map.of(
            "class",
            Settings.word(linked.role()),
            "data-link",
            linked.factor() + "," + linked.variable()),
        body);
  }

  private static List<Object> fenced(List<Object> inside) {
    return isTall(inside)
        ? node("mrow", node("mo", "("), inside, node("mo", ")"))
        : node("mrow", operator("("), inside, operator(")"));
  }

  private static boolean isTall(List<?> node) {
    boolean tall = List.of("mfrac", "mtable", "munder").contains(node.get(0));
    for (Object child : node) {
      tall |= child instanceof List<?> inner && isTall(inner);
    }
    return tall;
  }

  /** Brackets in notation keep their size, since a subscript inside would stretch them. */
  private static List<Object> operator(String text) {
    return "()[]|→∖".contains(text)
        ? node("mo", Map.of("stretchy", "false"), text)
        : "=∝←+≈".contains(text) ? sign(text) : node("mo", text);
  }

  private static List<Object> sign(String text) {
    return node("mo", Map.of("form", "infix"), text);
  }

  private static List<Object> node(String tag, Object... content) {
    List<Object> node = new ArrayList<>();
    node.add(tag);
    if (content.length == 0 || !(content[0] instanceof Map)) {
      node.add(null);
    }
    Collections.addAll(node, content);
    return node;
  }
}
