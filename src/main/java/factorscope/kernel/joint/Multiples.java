package factorscope.kernel.joint;

/**
 * Some expressions side by side. Most are a multiple of one variable or of none, and need no
 * object.
 */
final class Multiples {
  private final CompiledPolynomial[] expressions;
  private final int[] soles;
  private final double[] scales;

  Multiples(int count) {
    expressions = new CompiledPolynomial[count];
    soles = new int[count];
    scales = new double[count];
  }

  /** A null expression stands for 1. */
  void set(int place, double times, CompiledPolynomial expression) {
    expressions[place] = expression;
    soles[place] = expression == null ? -1 : expression.sole;
    scales[place] = expression == null || expression.sole < -1 ? times : times * expression.scale;
  }

  CompiledPolynomial get(int place) {
    return expressions[place];
  }

  double at(int place, double[] values) {
    int sole = soles[place];
    return sole == -1
        ? scales[place]
        : sole >= 0 ? scales[place] * values[sole] : scales[place] * expressions[place].at(values);
  }
}
