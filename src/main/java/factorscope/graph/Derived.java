package factorscope.graph;

import factorscope.term.Polynomial;
import java.util.Map;

/** A deterministic variable as a function of free ones. */
public sealed interface Derived {
  /** A continuous one. */
  record Expression(Polynomial polynomial) implements Derived {}

  /**
   * A step of a long running sum, scale · earlier + rest, which would take quadratic room if each
   * were written out. It is linear, in real variables that have no bounds.
   *
   * @param earlier another step, or an expression
   * @param carried for each term of the rest, the coefficient that its variable has in scale ·
   *     earlier
   */
  record Increment(int earlier, double scale, Polynomial rest, double[] carried)
      implements Derived {
    /** In terms of the free variables. */
    public Polynomial writeOut(Map<Integer, Derived> all) {
      Polynomial.Builder sum = new Polynomial.Builder();
      double weight = 1;
      Derived at = this;
      while (at instanceof Increment step) {
        sum.add(weight, step.rest);
        weight *= step.scale;
        at = all.get(step.earlier);
      }
      return sum.build().plus(weight, ((Expression) at).polynomial());
    }
  }

  /** A discrete one: its state for each joint state of the roots, the last root fastest. */
  record Lookup(int[] roots, int[] sizes, int[] outcomes) implements Derived {
    /** Reads the roots' states from a point. */
    public int stateGiven(double[] point) {
      int index = 0;
      for (int slot = 0; slot < roots.length; slot++) {
        index = index * sizes[slot] + (int) point[roots[slot]];
      }
      return outcomes[index];
    }

    /** Reads the roots' states from an array over all variables. */
    public int stateGiven(int[] stateOf) {
      int index = 0;
      for (int slot = 0; slot < roots.length; slot++) {
        index = index * sizes[slot] + stateOf[roots[slot]];
      }
      return outcomes[index];
    }
  }
}
