package factorscope.graph;

import factorscope.math.special.Special;
import factorscope.model.Potential;
import factorscope.model.PowerProduct;
import factorscope.model.Template;
import factorscope.term.Polynomial;
import java.util.ArrayList;
import java.util.List;

/**
 * A Poisson count or an unknown probability, as a function of its one variable x: exp(logScale) ·
 * x^exponent · exp(−decay·x).
 *
 * @param branch which one of a mixture this is, or -1
 * @param variable -1 for a constant
 * @param complement whether 1 − x stands in place of x
 */
public record Power(
    int factor,
    int branch,
    int variable,
    boolean complement,
    double exponent,
    double decay,
    double logScale) {
  /**
   * Of every such factor and branch, in order, but for those that follow an example. Counts of
   * several states have one for each.
   */
  public static List<Power> gather(FactorGraph graph, int[] examples) {
    List<Power> all = new ArrayList<>();
    for (int factor = 0; factor < examples.length; factor++) {
      // No power has numbers, and their rows need not be made.
      if (examples[factor] != factor
          || graph.factors.template(factor).numbers() > 0
          || graph.factors.shape(factor).form() == Potential.Form.NORMAL) {
        continue;
      }
      Potential potential = graph.factors.potential(factor);
      if (potential instanceof Potential.Mixture mixture) {
        for (int branch = 0; branch < mixture.branches().size(); branch++) {
          add(graph, factor, branch, mixture.branches().get(branch), all);
        }
      } else {
        add(graph, factor, -1, potential, all);
      }
    }
    return all;
  }

  /** By template, whether its rows are all mixtures of the very same powers. */
  public static boolean[] areShared(FactorGraph graph) {
    boolean[] isShared = new boolean[graph.factors.templates().size()];
    for (int number = 0; number < isShared.length; number++) {
      Template template = graph.factors.templates().get(number);
      if (!template.hasPlaceholders() && template.shape() instanceof Potential.Mixture mixture) {
        isShared[number] = true;
        for (Potential branch : mixture.branches()) {
          isShared[number] &=
              branch.form() == Potential.Form.CHANCE || branch.form() == Potential.Form.POISSON;
        }
      }
    }
    return isShared;
  }

  /**
   * For each factor, the first of those that share its powers, or else itself. There are none where
   * all are tables.
   */
  public static int[] examples(FactorGraph graph, boolean[] isShared) {
    int[] examples = new int[graph.hasOnlyTables ? 0 : graph.factors.count()];
    for (int factor = 0; factor < examples.length; factor++) {
      examples[factor] =
          isShared[graph.factors.templateOf(factor)] ? graph.factors.firstRow(factor) : factor;
    }
    return examples;
  }

  /**
   * A factor as powers of conjugate probabilities, if it is a general one that comes to that; else
   * null.
   */
  public static PowerProduct productOf(FactorGraph graph, Potential potential) {
    PowerProduct product =
        potential instanceof Potential.General general
            ? general.density().asProduct(general.arguments())
            : null;
    for (int k = 0; product != null && k < product.bases().size(); k++) {
      Polynomial p = product.bases().get(k);
      product = p.isConstant() || isEntry(graph, p) ? product : null;
    }
    return product;
  }

  /**
   * Whether it is a multiple of an entry of a Dirichlet vector, of a Beta variable or of 1 less
   * one.
   */
  private static boolean isEntry(FactorGraph graph, Polynomial p) {
    int prior = graph.model.definitions()[p.soleVariable()];
    return prior >= 0
        && graph.factors.potential(prior) instanceof Potential.Dirichlet dirichlet
        && (p.isScaledVariable()
            || (p.termCount() == 1
                && p.degree() == 1
                && p.constant() == -p.scale()
                && dirichlet.members().length <= 2));
  }

  private static Power of(int factor, int branch, Polynomial p, double exponent, double logScale) {
    return new Power(
        factor,
        branch,
        p.soleVariable(),
        p.scale() < 0,
        exponent,
        0,
        logScale + (exponent == 0 ? 0 : exponent * Math.log(Math.abs(p.scale()))));
  }

  private static void add(
      FactorGraph graph, int factor, int branch, Potential potential, List<Power> into) {
    PowerProduct product = productOf(graph, potential);
    for (int k = 0; product != null && k < product.bases().size(); k++) {
      into.add(
          of(
              factor,
              branch,
              product.bases().get(k),
              product.exponents()[k],
              k == 0 ? product.logScale() : 0));
    }
    Power power =
        switch (potential.form()) {
          case CHANCE -> of(factor, branch, ((Potential.Chance) potential).probability(), 1, 0);
          case POISSON -> {
            Potential.Poisson poisson = (Potential.Poisson) potential;
            double count = poisson.count().constant();
            double scale = poisson.rate().scale();
            yield new Power(
                factor,
                branch,
                poisson.rate().soleVariable(),
                false,
                count,
                scale,
                count * Math.log(scale) - Special.logGamma(count + 1));
          }
          case TABLE,
              NORMAL,
              JOINT_NORMAL,
              GAMMA,
              DIRICHLET,
              QUADRATIC,
              EQUATION,
              INTERVAL,
              MIXTURE,
              GENERAL ->
              null;
        };
    if (power != null) {
      into.add(power);
    }
  }
}
