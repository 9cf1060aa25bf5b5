package factorscope.graph;

import factorscope.family.Gaussian;
import factorscope.math.Hot;
import factorscope.math.collections.Buckets;
import factorscope.math.collections.IntList;
import factorscope.math.linear.RowCompression;
import factorscope.model.Factors;
import factorscope.model.Potential;
import factorscope.model.Template;
import factorscope.term.Monomial;
import factorscope.term.Polynomial;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/**
 * Normal densities of one statement that have the same unknowns: τ·Σ_rows (row · terms)², where τ
 * is {@code scale} times a Gamma variable. However many the densities, the rows are no more than
 * the terms. But each branch of a mixture applies with a probability of its own, and so keeps its
 * row.
 */
public final class Squares {
  /**
   * Columns with an entry for each Normal density in a branch of a mixture.
   *
   * @param scales its precision, without the Gamma variable
   * @param logPeaks its logarithm at the mean, with that precision
   */
  public record Choices(int[] factors, int[] branches, double[] scales, double[] logPeaks) {}

  /**
   * Normal densities. The rows of a template that have the same unknowns repeat the first's kinds.
   */
  private static final class Densities {
    // By kind: its first density, with that one's factor, and its branch or -1.
    final List<Potential.Normal> normals = new ArrayList<>();
    final IntList owners = new IntList();
    final IntList branches = new IntList();

    /** By kind, the shape of a residual whose numbers differ from row to row; else null. */
    final List<Polynomial> shapes = new ArrayList<>();

    // By density.
    final IntList kinds = new IntList();
    final IntList factors = new IntList();
    final Factors rows;
    final RowCompression compression = new RowCompression();

    Densities(Factors rows) {
      this.rows = rows;
    }

    /** The shape is null unless other rows will fill in its numbers. */
    void add(Potential potential, Potential shape, int factor, int branch) {
      List<Potential.Normal> own = Potential.normalsOf(potential);
      List<Potential.Normal> open = shape == null ? null : Potential.normalsOf(shape);
      for (int i = 0; i < own.size(); i++) {
        repeat(normals.size(), normals.size() + 1, factor);
        normals.add(own.get(i));
        shapes.add(open == null ? null : open.get(i).residual());
        owners.add(factor);
        branches.add(branch);
      }
    }

    void repeat(int firstKind, int endKind, int factor) {
      for (int kind = firstKind; kind < endKind; kind++) {
        kinds.add(kind);
        factors.add(factor);
      }
    }

    Potential.Normal normal(int density) {
      return normals.get(kinds.get(density));
    }

    /** By the first kind that each can share rows with. */
    Buckets alike(FactorGraph graph) {
      int[] firsts = firstAlike(graph, normals, owners);
      int[] keys = kinds.toArray();
      for (int density = 0; density < keys.length; density++) {
        keys[density] = firsts[keys[density]];
      }
      return Buckets.of(keys, firsts.length);
    }

    Buckets apart() {
      int[] keys = new int[kinds.size()];
      Arrays.setAll(keys, density -> density);
      return Buckets.of(keys, keys.length);
    }

    /** Writes the coefficients of a residual, and last its constant, each times a weight. */
    @Hot
    void write(int density, double weight, double[] into, int from, int width) {
      Polynomial shape = shapes.get(kinds.get(density));
      Polynomial residual = shape != null ? shape : normal(density).residual();
      int numbers = shape != null ? rows.numbersAt(factors.get(density)) : 0;
      int at = from;
      double constant = residual.constant();
      for (Polynomial.Summand term = residual.terms(); term != null; term = term.next()) {
        double coefficient = shape != null ? rows.coefficientAt(term, numbers) : term.coefficient();
        // The terms that are numbers alone come last.
        if (at < from + width - 1) {
          into[at++] = weight * coefficient;
        } else {
          constant += coefficient;
        }
      }
      into[at] = weight * constant;
    }

    Choices inOrder(int[] order) {
      int count = order.length;
      Choices choices =
          new Choices(new int[count], new int[count], new double[count], new double[count]);
      for (int i = 0; i < count; i++) {
        double scale = normal(order[i]).precision().scale();
        choices.factors[i] = factors.get(order[i]);
        choices.branches[i] = branches.get(kinds.get(order[i]));
        choices.scales[i] = scale;
        choices.logPeaks[i] =
            i > 0 && scale == choices.scales[i - 1]
                ? choices.logPeaks[i - 1]
                : Gaussian.logPeak(scale);
      }
      return choices;
    }
  }

  /** Rows are compressed about so many at a time, which keeps them in the processor's cache. */
  private static final int STRETCH = 512;

  /** The products of real variables, and last the empty one. */
  public final Monomial[] terms;

  /**
   * The number of terms. In a browser this is much nearer to hand than the length of their array.
   */
  public final int width;

  public final double[] rows;
  public final double scale;

  /** The Gamma variable, or -1. */
  public final int multiplier;

  public final int count;
  public final int firstFactor;

  /** The first density's branch, where its factor is a mixture, or -1. */
  public final int branch;

  /** Null unless the rows are branches. Row r then has entry {@code firstChoice + r}. */
  public final Choices choices;

  public final int firstChoice;

  public final boolean isLinear;

  /** Its place in the list that {@link #gather} makes, or -1. */
  public final int number;

  /** The logarithm of the product of the densities at their means, without the Gamma variable. */
  private final double logConstant;

  /**
   * Of every Normal density in the graph, with each branch of a mixture on its own. An unknown
   * precision must be a multiple of one variable.
   */
  public static List<Squares> gather(FactorGraph graph) {
    return gather(graph, false);
  }

  private static List<Squares> gather(FactorGraph graph, boolean byComponent) {
    Densities certain = new Densities(graph.factors);
    Densities chosen = new Densities(graph.factors);
    // By template, the kinds of its latest row that had its own.
    int[] firstKind = new int[graph.factors.templates().size()];
    int[] endKind = new int[firstKind.length];
    for (int factor = 0; factor < graph.factors.count() && !graph.hasOnlyTables; factor++) {
      int number = graph.factors.templateOf(factor);
      Template template = graph.factors.template(factor);
      boolean isMixture = template.shape() instanceof Potential.Mixture;
      Densities densities = isMixture ? chosen : certain;
      if (graph.factors.firstRow(factor) < factor
          && (!template.hasSlots() || firstKind[number] == endKind[number])) {
        densities.repeat(firstKind[number], endKind[number], factor);
        continue;
      }
      List<Potential> shapes =
          template.numbers() > 0 && !template.hasSlots()
              ? Potential.branchesOf(template.shape())
              : null;
      List<Potential> branches = Potential.branchesOf(graph.factors.potential(factor));
      firstKind[number] = densities.normals.size();
      for (int i = 0; i < branches.size(); i++) {
        densities.add(
            branches.get(i), shapes == null ? null : shapes.get(i), factor, isMixture ? i : -1);
      }
      endKind[number] = densities.normals.size();
    }
    Buckets components = byComponent ? chosen.alike(graph) : chosen.apart();
    List<Squares> all = new ArrayList<>();
    addBlocks(chosen, components, byComponent ? chosen.inOrder(components.items()) : null, all);
    addBlocks(certain, certain.alike(graph), null, all);
    return all;
  }

  /** The same, but that the branches of one component are the rows of one block. */
  public static List<Squares> gatherByComponent(FactorGraph graph) {
    return gather(graph, true);
  }

  private static void addBlocks(
      Densities densities, Buckets alike, Choices choices, List<Squares> into) {
    for (int first = 0; first < alike.start().length - 1; first++) {
      if (alike.size(first) > 0) {
        into.add(
            new Squares(
                densities,
                alike.items(),
                alike.start()[first],
                alike.size(first),
                choices,
                into.size()));
      }
    }
  }

  /**
   * For each kind, the first that it can share rows with. Most have none, so a map's objects would
   * be wasted.
   */
  private static int[] firstAlike(
      FactorGraph graph, List<Potential.Normal> normals, IntList owners) {
    int[] firsts = new int[normals.size()];
    // Each place holds one more than the number of a kind.
    int[] places = new int[4 * Integer.highestOneBit(firsts.length)];
    for (int i = 0; i < firsts.length; i++) {
      Potential.Normal normal = normals.get(i);
      int origin = graph.factors.origin(owners.get(i)).id();
      // Rows of data come one after another.
      if (i > 0
          && graph.factors.origin(owners.get(i - 1)).id() == origin
          && haveSameUnknowns(normal, normals.get(i - 1))) {
        firsts[i] = firsts[i - 1];
        continue;
      }
      int place = hash(origin, normal) & (places.length - 1);
      while (places[place] > 0
          && !(graph.factors.origin(owners.get(places[place] - 1)).id() == origin
              && haveSameUnknowns(normal, normals.get(places[place] - 1)))) {
        place = (place + 1) & (places.length - 1);
      }
      places[place] = places[place] > 0 ? places[place] : i + 1;
      firsts[i] = places[place] - 1;
    }
    return firsts;
  }

  private static boolean haveSameUnknowns(Potential.Normal one, Potential.Normal other) {

    Polynomial.Summand a = one.residual().terms();
    Polynomial.Summand b = other.residual().terms();
    while (a != null && b != null && Monomial.compare(a.monomial(), b.monomial()) == 0) {
      a = a.next();
      b = b.next();
    }
    return a == null
        && b == null
        && one.precision().soleVariable() == other.precision().soleVariable();
  }

  private static int hash(int origin, Potential.Normal normal) {
    int hash = origin * 31 + normal.precision().soleVariable();
    for (Polynomial.Summand term = normal.residual().terms(); term != null; term = term.next()) {
      for (Monomial part = term.monomial(); part != null; part = part.rest()) {
        hash = hash * 92821 + part.variable();
      }
    }
    hash *= 0x9e3779b1;
    return hash ^ (hash >>> 15);
  }

  /** The square of one expression, which gives its moments. */
  public static Squares of(Polynomial expression) {
    Densities one = new Densities(null);
    one.add(new Potential.Normal(expression, Polynomial.of(1)), null, -1, -1);
    return new Squares(one, new int[1], 0, 1, null, -1);
  }

  /** Of the densities that a stretch of {@code chosen} lists. */
  private Squares(
      Densities densities, int[] chosen, int from, int count, Choices choices, int number) {
    this.choices = choices;
    this.number = number;
    firstChoice = from;
    branch = densities.branches.get(densities.kinds.get(chosen[from]));
    firstFactor = densities.factors.get(chosen[from]);
    Potential.Normal first = densities.normal(chosen[from]);
    this.count = count;
    scale = first.precision().scale();
    multiplier = first.precision().soleVariable();
    isLinear = first.residual().degree() <= 1;
    width = first.residual().termCount() + 1;
    terms = new Monomial[width];
    int room = choices != null ? count : Math.min(count, Math.max(STRETCH, 8 * width));
    double[] all = new double[room * width];
    int filled = 0;
    double logScale = Math.log(scale);
    double logScales = 0;
    int column = 0;
    for (Polynomial.Summand term = first.residual().terms(); term != null; term = term.next()) {
      terms[column++] = term.monomial();
    }
    for (int i = from; i < from + count; i++) {
      double own = choices != null ? scale : densities.normal(chosen[i]).precision().scale();
      double weight = own == scale ? 1 : Math.sqrt(own / scale);
      if (filled == all.length) {
        filled = width * width;
        System.arraycopy(densities.compression.compress(all, width), 0, all, 0, filled);
      }
      densities.write(chosen[i], weight, all, filled, width);
      filled += width;
      logScales += choices != null ? 0 : own == scale ? logScale : Math.log(own);
    }
    rows =
        choices != null
            ? all
            : densities.compression.compress(
                filled < all.length ? Arrays.copyOf(all, filled) : all, width);
    logConstant = 0.5 * logScales + count * Gaussian.logPeak(1);
  }

  /** Rows of branches, which their owner may go on to rewrite. */
  public Squares(Monomial[] terms, double[] rows, Choices choices, int firstChoice, int number) {
    this.terms = terms;
    this.rows = rows;
    this.choices = choices;
    this.firstChoice = firstChoice;
    this.number = number;
    width = terms.length;
    count = rows.length / width;
    scale = 1;
    multiplier = -1;
    firstFactor = choices.factors[firstChoice];
    branch = choices.branches[firstChoice];
    boolean hasProduct = false;
    for (Monomial term : terms) {
      hasProduct |= Monomial.degree(term) > 1;
    }
    isLinear = !hasProduct;
    logConstant = 0;
  }

  /** Of two columns. */
  public double innerProduct(int t, int u) {
    double sum = 0;
    for (int row = 0; row < rows.length; row += width) {
      sum += rows[row + t] * rows[row + u];
    }
    return sum;
  }

  /**
   * The logarithm of the product of the densities. It is linear in each argument, so it can take
   * expectations.
   */
  public double logDensity(double multiple, double logMultiple, double sumOfSquares) {
    return logDensity(logConstant, count * logMultiple, scale * multiple, sumOfSquares);
  }

  private static double logDensity(
      double logPeak, double logMultiple, double precision, double square) {
    return logPeak + 0.5 * (logMultiple - precision * square);
  }

  /** The same at a point. */
  public double logDensity(IntToDoubleFunction point) {
    double sum = 0;
    for (int row = 0; row < rows.length; row += width) {
      double residual = 0;
      for (int t = 0; t < width; t++) {
        residual += rows[row + t] * Monomial.evaluate(terms[t], point);
      }
      sum += residual * residual;
    }
    double multiple = multiplier < 0 ? 1 : point.applyAsDouble(multiplier);
    return logDensity(multiple, multiplier < 0 ? 0 : Math.log(multiple), sum);
  }

  /** The logarithm of one branch's density, given by its entry in {@link #choices}. */
  public double logDensityOf(int choice, double multiple, double logMultiple, double square) {
    return logDensity(
        choices.logPeaks[choice], logMultiple, choices.scales[choice] * multiple, square);
  }
}
