package factorscope.math.linear;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.qr.QRDecompositionHouseholderColumn_DDRM;

/**
 * Replaces a tall matrix A by a square one R with the same |Ax|² for every x. It keeps its room for
 * the next.
 */
public final class RowCompression {
  private final QRDecompositionHouseholderColumn_DDRM qr =
      new QRDecompositionHouseholderColumn_DDRM();

  /** Rows lie end to end. QR keeps the digits that forming AᵀA would lose. */
  public double[] compress(double[] rows, int width) {
    int height = rows.length / width;
    if (height <= width) {
      return rows;
    }
    // A column of zeros is reported as a failure, though R is right.
    qr.decompose(DMatrixRMaj.wrap(height, width, rows));
    return qr.getR(null, true).data;
  }
}
