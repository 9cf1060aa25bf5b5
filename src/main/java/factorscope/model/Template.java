package factorscope.model;

import factorscope.term.Polynomial;
import factorscope.term.Term;
import java.util.ArrayList;
import java.util.List;

/**
 * What the factors of one statement have in common. Each factor is a row, which gives variables and
 * numbers for the placeholders in the shape. A statement outside any loop has one row and none.
 *
 * @param shape its polynomials may hold {@link #slot}s anywhere, and {@link #number}s in a mean. A
 *     vector's members say only how many there are.
 * @param numbers how many each row has
 * @param hasSlots false where all rows have the same continuous variables
 */
public record Template(Origin origin, Potential shape, int numbers, boolean hasSlots) {
  // Placeholders are numbered after all variables.
  private static final int SLOTS = 1 << 24;
  private static final int NUMBERS = 1 << 25;

  /** False where the shape is itself every row's potential. */
  public boolean hasPlaceholders() {
    return hasSlots || numbers > 0;
  }

  /** Whether it, or one of its branches, has no recognised form. */
  public boolean isGeneral() {
    boolean found = false;
    for (Potential branch : Potential.branchesOf(shape)) {
      found |= branch.form() == Potential.Form.GENERAL;
    }
    return found;
  }

  /** Stands for the variable at this place in a row's scope. */
  public static int slot(int slot) {
    return SLOTS + slot;
  }

  /** Stands for one of a row's numbers. */
  public static int number(int column) {
    return NUMBERS + column;
  }

  /** The slot that a variable of a shape stands for, or -1. */
  public static int slotOf(int variable) {
    return variable >= SLOTS && variable < NUMBERS ? variable - SLOTS : -1;
  }

  /** The column of numbers that it stands for, or -1. */
  public static int columnOf(int variable) {
    return variable >= NUMBERS ? variable - NUMBERS : -1;
  }

  /**
   * Whether a shape's numbers are all in the means of Normals, or in the location and value of a
   * density on the whole line. Nothing has to be checked of such a number, and the form cannot
   * depend on it.
   */
  public static boolean hasNumbersOnlyInMeans(Potential shape) {
    boolean[] found = {true};
    for (Potential branch : Potential.branchesOf(shape)) {
      found[0] &=
          !Potential.normalsOf(branch).isEmpty()
              || (branch instanceof Potential.General general && hasNumbersOnlyInLocation(general));
      for (Potential.Normal normal : Potential.normalsOf(branch)) {
        normal.precision().forEachVariable(variable -> found[0] &= columnOf(variable) < 0);
      }
    }
    return found[0];
  }

  private static boolean hasNumbersOnlyInLocation(Potential.General general) {
    Density density = general.density();
    List<Term> arguments = general.arguments();
    boolean[] found = {
      density.signature().support() == Support.REAL
          && !density.isLastArgument()
          && !Delta.isIn(general)
          && density.margins(arguments).isEmpty()
    };
    for (int i = 0; found[0] && i < arguments.size(); i++) {
      if (!(arguments.get(i) instanceof Polynomial
          && general.layout().get(i).support() == Support.REAL)) {
        arguments.get(i).forEachVariable(variable -> found[0] &= columnOf(variable) < 0);
      }
    }
    return found[0];
  }

  /** Whether it draws a Gaussian vector that can be a row, since nothing but Normals tell of it. */
  public static boolean isPlainVector(Potential potential) {
    boolean isPlain = true;
    for (Potential branch : Potential.branchesOf(potential)) {
      isPlain &= branch instanceof Potential.JointNormal joint && joint.singular() == null;
    }
    return isPlain;
  }

  /** A plain vector's potential, with other members and the same polynomials. */
  public static Potential withMembers(Potential vector, int[] members) {
    if (vector instanceof Potential.Mixture mixture) {
      List<Potential> branches = new ArrayList<>(mixture.branches());
      branches.replaceAll(branch -> withMembers(branch, members));
      return new Potential.Mixture(mixture.sizes(), branches);
    }
    return new Potential.JointNormal(members, Potential.normalsOf(vector));
  }
}
