package factorscope.api.views;

import factorscope.language.ModelReader;
import factorscope.math.collections.IntList;
import factorscope.model.Factors;
import factorscope.model.Model;
import factorscope.model.Potential;
import factorscope.model.Variables;
import java.util.Map;

/** The places at which a Gaussian process is drawn. */
record ProcessInputs(String name, double[] values) {
  private static final int FEWEST = 6;

  /** The entries of a Gaussian vector that other factors take one at a time; or an empty list. */
  static IntList process(Model model) {
    Factors factors = model.factors();
    Variables variables = model.variables();
    IntList members = new IntList();
    int prior = 0;
    for (;
        prior < factors.count() && members.isEmpty() && factors.has(Potential.Form.JOINT_NORMAL);
        prior++) {
      if (factors.shape(prior) instanceof Potential.JointNormal joint
          && joint.members().length >= FEWEST) {
        for (int member : factors.members(prior)) {
          members.add(member);
        }
      }
    }
    if (members.isEmpty()
        || variables.rank(members.get(0)) != 1
        || variables.isDatum(members.get(0))) {
      return new IntList();
    }
    String array = variables.base(members.get(0));
    int uses = 0;
    for (int factor = prior; factor < factors.count(); factor++) {
      int held = 0;
      for (int slot = 0; slot < factors.arity(factor); slot++) {
        held += variables.base(factors.variable(factor, slot)).equals(array) ? 1 : 0;
      }
      if (held > 1) {
        return new IntList();
      }
      uses += held;
    }
    return uses > 0 ? members : new IntList();
  }

  /** The one list of numbers of that length that holds no variable, or null. */
  static ProcessInputs of(Model model, int length) {
    Map<String, double[]> lists = ModelReader.listsIn(model.source());
    for (int variable = 0; variable < model.variables().count(); variable++) {
      lists.remove(model.variables().base(variable));
    }
    ProcessInputs found = null;
    for (Map.Entry<String, double[]> list : lists.entrySet()) {
      double[] values = list.getValue();
      if (values.length == length && values[0] != values[length - 1]) {
        if (found != null) {
          return null;
        }
        found = new ProcessInputs(list.getKey(), values);
      }
    }
    return found;
  }
}
