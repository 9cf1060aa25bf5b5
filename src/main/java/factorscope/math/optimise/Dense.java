package factorscope.math.optimise;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.mult.MatrixMatrixMult_DDRM;
import org.ejml.dense.row.mult.MatrixVectorMult_DDRM;

/** Products of vectors and square matrices, whose rows lie end to end. */
public final class Dense {
  private Dense() {}

  public static double[] identity(int size) {
    double[] matrix = new double[size * size];
    for (int at = 0; at < matrix.length; at += size + 1) {
      matrix[at] = 1;
    }
    return matrix;
  }

  /** x + share·y. */
  public static double[] plus(double[] x, double share, double[] y) {
    double[] sum = new double[x.length];
    for (int i = 0; i < sum.length; i++) {
      sum[i] = x[i] + share * y[i];
    }
    return sum;
  }

  public static double[] scaled(double factor, double[] x) {
    return plus(new double[x.length], factor, x);
  }

  public static double dot(double[] x, double[] y) {
    double sum = 0;
    for (int i = 0; i < x.length; i++) {
      sum += x[i] * y[i];
    }
    return sum;
  }

  public static double length(double[] x) {
    return Math.sqrt(dot(x, x));
  }

  public static double[] row(double[] matrix, int size, int row) {
    return Arrays.copyOfRange(matrix, row * size, (row + 1) * size);
  }

  public static double[] column(double[] matrix, int size, int column) {
    double[] entries = new double[size];
    Arrays.setAll(entries, row -> matrix[row * size + column]);
    return entries;
  }

  /** A·x. */
  public static double[] times(double[] a, double[] x) {
    DMatrixRMaj product = new DMatrixRMaj(x.length, 1);
    MatrixVectorMult_DDRM.mult(square(a), DMatrixRMaj.wrap(x.length, 1, x), product);
    return product.data;
  }

  /** Aᵀ·x. */
  public static double[] transposedTimes(double[] a, double[] x) {
    DMatrixRMaj product = new DMatrixRMaj(x.length, 1);
    MatrixVectorMult_DDRM.multTransA_reorder(square(a), DMatrixRMaj.wrap(x.length, 1, x), product);
    return product.data;
  }

  /** A·Bᵀ. */
  public static double[] timesTransposed(double[] a, double[] b) {
    DMatrixRMaj product = square(new double[a.length]);
    MatrixMatrixMult_DDRM.multTransB(square(a), square(b), product);
    return product.data;
  }

  private static DMatrixRMaj square(double[] matrix) {
    int size = (int) Math.sqrt(matrix.length);
    return DMatrixRMaj.wrap(size, size, matrix);
  }

  /** The logarithm of the determinant of a triangle. */
  public static double logDiagonal(double[] triangle, int size) {
    double log = 0;
    for (int at = 0; at < triangle.length; at += size + 1) {
      log += Math.log(triangle[at]);
    }
    return log;
  }

  /**
   * Zeros, for one of very many short arrays that are all kept. A browser packs those more tightly.
   */
  public static double[] packed(int length) {
    return new double[length];
  }
}
