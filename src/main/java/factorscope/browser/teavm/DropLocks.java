package factorscope.browser.teavm;

import org.teavm.model.BasicBlock;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.ElementModifier;
import org.teavm.model.Instruction;
import org.teavm.model.MethodHolder;
import org.teavm.model.instructions.EmptyInstruction;
import org.teavm.model.instructions.MonitorEnterInstruction;
import org.teavm.model.instructions.MonitorExitInstruction;

/**
 * There is one thread, and a single {@code synchronized} in a library would add a field to every
 * object.
 */
final class DropLocks implements ClassHolderTransformer {
  @Override
  public void transformClass(ClassHolder owner, ClassHolderTransformerContext context) {
    for (MethodHolder method : owner.getMethods()) {
      method.getModifiers().remove(ElementModifier.SYNCHRONIZED);
      if (method.getProgram() == null) {
        continue;
      }
      for (BasicBlock block : method.getProgram().getBasicBlocks()) {
        for (Instruction instruction : block) {
          if (instruction instanceof MonitorEnterInstruction
              || instruction instanceof MonitorExitInstruction) {
            instruction.replace(new EmptyInstruction());
          }
        }
      }
    }
  }
}
