package factorscope.browser.teavm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.teavm.model.BasicBlock;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.Instruction;
import org.teavm.model.MethodHolder;
import org.teavm.model.Program;
import org.teavm.model.Variable;
import org.teavm.model.instructions.AssignInstruction;
import org.teavm.model.instructions.GetFieldInstruction;
import org.teavm.model.instructions.UnwrapArrayInstruction;

/**
 * A Java array is an object round a typed array, and TeaVM reaches through it at each use, in case
 * it is null. In a {@code @Hot} method this does so once, where the array is first had.
 */
final class HoistArrays implements ClassHolderTransformer {
  @Override
  public void transformClass(ClassHolder owner, ClassHolderTransformerContext context) {
    for (MethodHolder method : owner.getMethods()) {
      if (method.getAnnotations().get("factorscope.math.Hot") != null) {
        transform(method.getProgram(), method.parameterCount());
      }
    }
  }

  private static void transform(Program program, int parameters) {
    Map<Variable, Instruction> definitions = new HashMap<>();
    List<UnwrapArrayInstruction> uses = new ArrayList<>();
    for (BasicBlock block : program.getBasicBlocks()) {
      for (Instruction instruction : block) {
        if (instruction instanceof GetFieldInstruction field) {
          definitions.put(field.getReceiver(), field);
        } else if (instruction instanceof AssignInstruction assignment) {
          definitions.put(assignment.getReceiver(), assignment);
        } else if (instruction instanceof UnwrapArrayInstruction use) {
          uses.add(use);
        }
      }
    }
    Map<Variable, Variable> storage = new HashMap<>();
    for (UnwrapArrayInstruction use : uses) {
      Variable array = use.getArray();
      while (definitions.get(array) instanceof AssignInstruction assignment) {
        array = assignment.getAssignee();
      }
      Instruction definition = definitions.get(array);
      if (definition == null && array.getIndex() > parameters) {
        continue;
      }
      if (!storage.containsKey(array)) {
        UnwrapArrayInstruction early = new UnwrapArrayInstruction(use.getElementType());
        early.setArray(array);
        early.setReceiver(program.createVariable());
        storage.put(array, early.getReceiver());
        if (definition == null) {
          program.basicBlockAt(0).addFirst(early);
        } else {
          definition.insertNext(early);
        }
      }
      AssignInstruction found = new AssignInstruction();
      found.setAssignee(storage.get(array));
      found.setReceiver(use.getReceiver());
      use.replace(found);
    }
  }
}
