package factorscope.term;

import factorscope.math.Hot;
import factorscope.math.collections.DoubleList;
import factorscope.math.collections.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Many terms at one point, as flat arrays of nodes that each come after their operands. It is to
 * one point what {@link Columns} is to many: a chain has only the point that it stands at.
 */
public final class Circuit {
  /** A function that is no term, such as a density. */
  public interface Function {
    /** Fills in the derivative by each argument too. */
    double apply(double[] arguments, double[] gradient);
  }

  private static final int CONSTANT = 0;
  private static final int LINEAR = 1;
  private static final int POLYNOMIAL = 2;
  private static final int OPERATION = 3;
  private static final int HALF_SQUARE = 4;
  private static final int CALL = 5;

  // The commonest operations, for which a call would cost several times the arithmetic.
  private static final int SUM = 6;
  private static final int PRODUCT = 7;

  private static final int FEWEST_ROWS = 16;

  private static final Elementary[] FUNCTIONS = Elementary.values();

  /** It keeps its arguments and its slopes from the way forward. */
  private record Call(Function function, int[] operands, double[] arguments, double[] slopes) {}

  /** What makes two nodes the same. */
  private record Key(int kind, int first, int second, int third) {}

  /**
   * A polynomial's own hash is of its variables alone, which all the rows of a regression share.
   */
  private record Leaf(Polynomial polynomial, double digest) {}

  /** Adds nodes. Each method returns the number of one that has the value asked for. */
  public static final class Builder {
    private final IntList kinds = new IntList();
    private final IntList first = new IntList();
    private final IntList second = new IntList();
    private final IntList third = new IntList();
    private final DoubleList constants = new DoubleList();
    private final IntList variables = new IntList();
    private final DoubleList coefficients = new DoubleList();
    private final List<Polynomial> polynomials = new ArrayList<>();
    private final List<Call> calls = new ArrayList<>();
    private Map<Key, Integer> known = new HashMap<>();
    private IdentityHashMap<Term, Integer> seen = new IdentityHashMap<>();

    /** By value, so that the factors of a recursion share its earlier steps. */
    private Map<Leaf, Integer> leaves = new HashMap<>();

    public int size() {
      return kinds.size();
    }

    /** Later nodes use no earlier one, so they can be evaluated by themselves. */
    public void startAfresh() {
      known = new HashMap<>();
      leaves = new HashMap<>();
      seen = new IdentityHashMap<>();
    }

    public int term(Term term) {
      Integer node = seen.get(term);
      if (node == null) {
        node =
            term instanceof Operation operation
                ? operation.tape().fold(this::leaf, this::operation)
                : leaf((Polynomial) term);
        seen.put(term, node);
      }
      return node;
    }

    private int leaf(Polynomial leaf) {
      double digest = 0;
      for (Polynomial.Summand term = leaf.terms(); term != null; term = term.next()) {
        digest = 0.7 * digest + term.coefficient();
      }
      Leaf key = new Leaf(leaf, digest);
      Integer node = leaves.get(key);
      if (node != null) {
        return node;
      }
      if (leaf.degree() > 1) {
        polynomials.add(leaf);
        node = add(POLYNOMIAL, polynomials.size() - 1, 0, 0, 0);
      } else {
        int from = variables.size();
        for (Polynomial.Summand term = leaf.terms(); term != null; term = term.next()) {
          variables.add(term.monomial().variable());
          coefficients.add(term.coefficient());
        }
        node =
            add(leaf.isConstant() ? CONSTANT : LINEAR, from, variables.size(), 0, leaf.constant());
      }
      leaves.put(key, node);
      return node;
    }

    private int operation(Elementary function, int a, int b) {
      boolean isOne = kinds.get(a) == CONSTANT && constants.get(a) == 1;
      return switch (function) {
        case ADD -> shared(SUM, a, b, 1);
        case SUBTRACT -> shared(SUM, a, b, -1);
        case MULTIPLY -> isOne ? b : shared(PRODUCT, a, b, 0);
        default -> shared(OPERATION, a, b, Arrays.asList(FUNCTIONS).indexOf(function));
      };
    }

    /** −weight · residual² / 2. */
    public int halfSquare(int residual, int weight) {
      return add(HALF_SQUARE, residual, weight, 0, 0);
    }

    public int call(Function function, int... operands) {
      calls.add(
          new Call(function, operands, new double[operands.length], new double[operands.length]));
      return add(CALL, calls.size() - 1, 0, 0, 0);
    }

    private int shared(int kind, int a, int b, int c) {
      return known.computeIfAbsent(new Key(kind, a, b, c), key -> add(kind, a, b, c, 0));
    }

    private int add(int kind, int a, int b, int c, double constant) {
      kinds.add(kind);
      first.add(a);
      second.add(b);
      third.add(c);
      constants.add(constant);
      return size() - 1;
    }

    public Circuit build() {
      return new Circuit(this);
    }
  }

  /** Each node's value, as of the last pass forward over it. */
  public final double[] values;

  /**
   * Set the derivative of the result by each node here, before a pass backward. That clears them.
   */
  public final double[] adjoints;

  private final int[] kinds;
  private final int[] first;
  private final int[] second;
  private final int[] third;
  private final double[] constants;
  private final int[] variables;
  private final double[] coefficients;
  private final Polynomial[] polynomials;
  private final Call[] calls;

  /** For whole passes, made when first needed: the blocks, and the stretches of the other nodes. */
  private List<LinearBlock> blocks;

  private int[] stretches;

  private Circuit(Builder built) {
    kinds = built.kinds.toArray();
    first = built.first.toArray();
    second = built.second.toArray();
    third = built.third.toArray();
    constants = built.constants.toArray();
    variables = built.variables.toArray();
    coefficients = built.coefficients.toArray();
    polynomials = built.polynomials.toArray(new Polynomial[0]);
    calls = built.calls.toArray(new Call[0]);
    values = Arrays.copyOf(constants, constants.length);
    adjoints = new double[values.length];
  }

  /** Evaluates every node, given each variable's value. */
  public void forward(double[] inputs) {
    if (blocks == null) {
      findBlocks();
    }
    for (LinearBlock block : blocks) {
      block.forward(inputs, values);
    }
    for (int i = 0; i < stretches.length; i += 2) {
      forward(inputs, stretches[i], stretches[i + 1]);
    }
  }

  /** The rows of a regression come one after another, though other nodes lie between them. */
  private void findBlocks() {
    blocks = new ArrayList<>();
    boolean[] isTaken = new boolean[kinds.length];
    IntList run = new IntList();
    for (int node = 0; node <= kinds.length; node++) {
      boolean isRow =
          node < kinds.length && kinds[node] == LINEAR && second[node] - first[node] > 1;
      if (!run.isEmpty() && (node == kinds.length || (isRow && !areAlike(run.get(0), node)))) {
        run.truncate(run.size() - run.size() % LinearBlock.TOGETHER);
        if (run.size() >= FEWEST_ROWS) {
          int[] rows = run.toArray();
          int[] own = Arrays.copyOfRange(variables, first[rows[0]], second[rows[0]]);
          blocks.add(new LinearBlock(rows, own, constants, first, coefficients));
          for (int row : rows) {
            isTaken[row] = true;
          }
        }
        run.clear();
      }
      if (isRow) {
        run.add(node);
      }
    }
    IntList ends = new IntList();
    for (int node = 0; node <= kinds.length; node++) {
      if ((node < kinds.length && !isTaken[node]) == (ends.size() % 2 == 0)) {
        ends.add(node);
      }
    }
    stretches = ends.toArray();
  }

  private boolean areAlike(int a, int b) {
    boolean same = second[a] - first[a] == second[b] - first[b];
    for (int i = 0; same && i < second[a] - first[a]; i++) {
      same = variables[first[a] + i] == variables[first[b] + i];
    }
    return same;
  }

  /** Evaluates a stretch of the nodes, given each variable's value. */
  @Hot
  public void forward(double[] inputs, int from, int to) {
    double[] values = this.values;
    int[] kinds = this.kinds;
    int[] first = this.first;
    int[] second = this.second;
    int[] variables = this.variables;
    double[] coefficients = this.coefficients;
    for (int node = from; node < to; node++) {
      int kind = kinds[node];
      int a = first[node];
      if (kind == LINEAR) {
        double sum = constants[node];
        for (int end = second[node]; a < end; a++) {
          sum += coefficients[a] * inputs[variables[a]];
        }
        values[node] = sum;
      } else if (kind == HALF_SQUARE) {
        values[node] = -0.5 * values[second[node]] * values[a] * values[a];
      } else if (kind == SUM) {
        values[node] = values[a] + third[node] * values[second[node]];
      } else if (kind == PRODUCT) {
        values[node] = values[a] * values[second[node]];
      } else if (kind == OPERATION) {
        values[node] = FUNCTIONS[third[node]].apply(values[a], values[second[node]]);
      } else if (kind != CONSTANT) {
        values[node] = kind == CALL ? apply(calls[a]) : polynomials[a].evaluate(inputs);
      }
    }
  }

  @Hot
  private double apply(Call call) {
    int[] operands = call.operands;
    double[] arguments = call.arguments;
    double[] found = values;
    for (int i = 0; i < operands.length; i++) {
      arguments[i] = found[operands[i]];
    }
    return call.function.apply(call.arguments, call.slopes);
  }

  /** Adds the result's derivative by each variable, at the inputs of the last whole pass. */
  public void backward(double[] inputs, double[] gradient) {
    for (int i = stretches.length - 2; i >= 0; i -= 2) {
      backward(inputs, gradient, stretches[i], stretches[i + 1]);
    }
    for (LinearBlock block : blocks) {
      block.backward(adjoints, gradient);
    }
  }

  @Hot
  private void backward(double[] inputs, double[] gradient, int from, int to) {
    double[] values = this.values;
    double[] adjoints = this.adjoints;
    int[] kinds = this.kinds;
    int[] first = this.first;
    int[] second = this.second;
    int[] variables = this.variables;
    double[] coefficients = this.coefficients;
    for (int node = to - 1; node >= from; node--) {
      double adjoint = adjoints[node];
      // What does not count, such as the loser of a maximum, may have an infinite slope.
      if (adjoint == 0) {
        continue;
      }
      adjoints[node] = 0;
      int kind = kinds[node];
      int a = first[node];
      int b = second[node];
      if (kind == LINEAR) {
        for (; a < b; a++) {
          gradient[variables[a]] += adjoint * coefficients[a];
        }
      } else if (kind == HALF_SQUARE) {
        adjoints[a] -= adjoint * values[b] * values[a];
        adjoints[b] -= 0.5 * adjoint * values[a] * values[a];
      } else if (kind == SUM) {
        adjoints[a] += adjoint;
        adjoints[b] += third[node] * adjoint;
      } else if (kind == PRODUCT) {
        adjoints[a] += adjoint * values[b];
        adjoints[b] += adjoint * values[a];
      } else if (kind == OPERATION) {
        Elementary function = FUNCTIONS[third[node]];
        if (kinds[a] != CONSTANT) {
          adjoints[a] += adjoint * function.byFirst.at(values[a], values[b], values[node]);
        }
        if (kinds[b] != CONSTANT && !function.isUnary()) {
          adjoints[b] += adjoint * function.bySecond.at(values[a], values[b], values[node]);
        }
      } else if (kind == CALL) {
        passBack(calls[a], adjoint);
      } else if (kind == POLYNOMIAL) {
        addGradient(polynomials[a], adjoint, inputs, gradient);
      }
    }
  }

  @Hot
  private void passBack(Call call, double adjoint) {
    int[] operands = call.operands;
    double[] slopes = call.slopes;
    double[] into = adjoints;
    for (int i = 0; i < operands.length; i++) {
      into[operands[i]] += adjoint * slopes[i];
    }
  }

  private static void addGradient(
      Polynomial polynomial, double adjoint, double[] inputs, double[] gradient) {
    for (Polynomial.Summand term = polynomial.terms(); term != null; term = term.next()) {
      int place = 0;
      for (Monomial by = term.monomial(); by != null; by = by.rest(), place++) {
        double product = adjoint * term.coefficient();
        int other = 0;
        for (Monomial part = term.monomial(); part != null; part = part.rest(), other++) {
          product *= other == place ? 1 : inputs[part.variable()];
        }
        gradient[by.variable()] += product;
      }
    }
  }
}
