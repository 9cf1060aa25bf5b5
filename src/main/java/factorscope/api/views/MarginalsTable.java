package factorscope.api.views;

import factorscope.api.Session;
import factorscope.api.drawing.BeliefCards;
import factorscope.api.drawing.Drawings;
import factorscope.api.drawing.Figures;
import factorscope.api.protocol.FrameRequest;
import factorscope.api.protocol.Name;
import factorscope.api.protocol.View;
import factorscope.explain.Sentences;
import factorscope.graph.FactorGraph;
import factorscope.model.Domain;
import factorscope.run.Assignment;
import factorscope.run.Sampling;
import factorscope.truth.Truth;
import java.util.ArrayList;
import java.util.List;

/** A page of every variable's belief, beside the truth. */
final class MarginalsTable implements Viewer {
  private static final int ROWS = 25;

  private final Session session;
  private final RowOrder order;

  MarginalsTable(Session session) {
    this.session = session;
    order = new RowOrder(session);
  }

  @Override
  public View describe(FrameRequest wishes) {
    int[] listed = order.listed(wishes.option(), wishes.filter());
    int first = wishes.firstRow() < listed.length ? wishes.firstRow() : 0;
    List<View.MarginalRow> rows = new ArrayList<>();
    Assignment best = session.assignment();
    for (int row = first; row < Math.min(listed.length, first + ROWS); row++) {
      int variable = listed[row];
      Domain domain = session.model.variables().domain(variable);
      boolean hasBest = best != null && domain.isDiscrete();
      rows.add(
          row(
              session,
              variable,
              hasBest ? Sentences.label(domain, best.states()[variable]) : null));
    }
    return new View.Marginals(first, ROWS, listed.length, rows);
  }

  /** The best state is null but under a method that maximises. */
  static View.MarginalRow row(Session session, int variable, String best) {
    FactorGraph graph = session.run.graph;
    Name name = Name.of(graph.variables, variable);
    return graph.isKnown(variable)
        ? new View.MarginalRow(variable, name, BeliefCards.known(graph, variable), null, best)
        : new View.MarginalRow(variable, name, null, estimate(session, variable), best);
  }

  private static View.Estimate estimate(Session session, int variable) {
    FactorGraph graph = session.run.graph;
    Truth truth = Drawings.truthOf(session, variable) == null ? null : session.truth();
    Sampling sampling = session.run.engine.sampling();
    boolean hasErrors =
        sampling != null
            && graph.isFree(variable)
            && graph.states[variable] <= Figures.LISTED_STATES;
    return new View.Estimate(
        Figures.beside(session, session, variable),
        truth == null
            ? Double.NaN
            : Figures.error(truth, Figures.variation(session, truth, variable)),
        truth != null && truth.source() == Truth.Source.SAMPLING,
        hasErrors ? sampling.standardErrors(variable) : null);
  }
}
