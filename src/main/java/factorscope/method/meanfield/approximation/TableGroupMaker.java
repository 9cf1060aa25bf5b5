package factorscope.method.meanfield.approximation;

import factorscope.graph.Derived;
import factorscope.graph.FactorGraph;
import factorscope.math.Hot;
import factorscope.math.collections.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Finds what the factors hold of a discrete group, and with that how it is to be solved. */
final class TableGroupMaker {
  /** By factor, the first link of its pool or -1. Null where no group is a forest. */
  int[] leaders;

  private final FactorGraph graph;
  private final Groups groups;
  private final boolean[] sharesPowers;
  private final int[] positionOf;

  TableGroupMaker(FactorGraph graph, Groups groups, boolean[] sharesPowers, int[] positionOf) {
    this.graph = graph;
    this.groups = groups;
    this.sharesPowers = sharesPowers;
    this.positionOf = positionOf;
  }

  TableGroup make(int group) {
    int[] members = groups.members.slice(group);
    List<int[]> watched = new ArrayList<>();
    for (Derived derived : graph.derived.values()) {
      if (derived instanceof Derived.Lookup lookup) {
        int[] part = groups.partIn(lookup.roots(), group);
        if (part.length > 0) {
          watched.add(part);
        }
      }
    }
    List<int[]> typed = groups.maximalScopes(group);
    ForestGroup.Links links =
        typed.size() > 1 || CliqueGroup.isShown(graph, members) ? null : linksOf(group);
    ForestGroup forest =
        links == null ? null : ForestGroup.of(graph, members, links, watched, positionOf);
    if (forest != null) {
      if (leaders == null) {
        leaders = new int[graph.factors.count()];
        Arrays.fill(leaders, -1);
      }
      forest.findLeaders(links, leaders);
      return forest;
    }
    List<int[]> held = new ArrayList<>();
    for (int member : members) {
      for (int i = 0; i < graph.degree(member); i++) {
        int edge = graph.edgesOf.get(member, i);
        if (groups.isFirstOfItsGroup(graph, edge)) {
          held.add(groups.partIn(graph.discreteScope(graph.edgeFactor[edge]), group));
        }
      }
    }
    return new CliqueGroup(graph, members, typed, held, watched, positionOf);
  }

  /** Null if a factor holds more than two of the members. */
  @Hot
  private ForestGroup.Links linksOf(int group) {
    ForestGroup.Links links = new ForestGroup.Links(new IntList(), new IntList(), new IntList());
    int[] edgeVariable = graph.edgeVariable;
    int[] start = graph.edgesOf.start();
    for (int i = 0; i < groups.members.size(group); i++) {
      int member = groups.members.get(group, i);
      for (int own = start[member]; own < start[member + 1]; own++) {
        int factor = graph.edgeFactor[graph.edgesOf.items()[own]];
        int first = graph.firstEdge[factor];
        int edge = first;
        int held = 0;
        int last = member;
        for (; edge < graph.firstEdge[factor + 1] && graph.states[edgeVariable[edge]] > 0; edge++) {
          if (groups.groupOf[edgeVariable[edge]] == group) {
            held++;
            last = Math.max(last, edgeVariable[edge]);
          }
        }
        if (held > 2) {
          return null;
        }
        if (last > member) {
          boolean pools =
              edge - first == 2
                  && (graph.tables[factor] != null
                      || sharesPowers[graph.factors.templateOf(factor)]);
          links.factors().add(factor);
          links.ends().add(member);
          links.ends().add(last);
          links
              .kinds()
              .add(
                  pools
                      ? 2 * graph.factors.templateOf(factor)
                          + (edgeVariable[first] == member ? 0 : 1)
                      : -1);
        }
      }
    }
    return links;
  }
}
