package factorscope.browser.teavm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.teavm.backend.javascript.rendering.Precedence;
import org.teavm.backend.javascript.spi.Injector;
import org.teavm.backend.javascript.spi.InjectorContext;
import org.teavm.interop.NoSideEffects;
import org.teavm.model.BasicBlock;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.Instruction;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReference;
import org.teavm.model.Program;
import org.teavm.model.Variable;
import org.teavm.model.instructions.AssignInstruction;
import org.teavm.model.instructions.BinaryInstruction;
import org.teavm.model.instructions.BinaryOperation;
import org.teavm.model.instructions.DoubleConstantInstruction;
import org.teavm.model.instructions.GetElementInstruction;
import org.teavm.model.instructions.InvocationType;
import org.teavm.model.instructions.InvokeInstruction;
import org.teavm.model.instructions.NumericOperandType;

/**
 * TeaVM prints {@code a + (b + c)} and {@code a * (b / c)} without their parentheses, which changes
 * the rounding. This puts them back.
 */
final class KeepGrouping implements ClassHolderTransformer, Injector {
  static final MethodReference MARKER =
      new MethodReference(Bracketed.class, "value", double.class, double.class);

  /** Calls of this mark the operands, and are written out by {@link #generate}. */
  static final class Bracketed {
    private Bracketed() {}

    @NoSideEffects
    static native double value(double operand);
  }

  @Override
  public void transformClass(ClassHolder owner, ClassHolderTransformerContext context) {
    for (MethodHolder method : owner.getMethods()) {
      if (method.getProgram() != null) {
        transform(method.getProgram());
      }
    }
  }

  private static void transform(Program program) {
    Map<Variable, Instruction> definitions = new HashMap<>();
    List<BinaryInstruction> exposed = new ArrayList<>();
    for (BasicBlock block : program.getBasicBlocks()) {
      for (Instruction instruction : block) {
        if (instruction instanceof BinaryInstruction binary) {
          definitions.put(binary.getReceiver(), binary);
          boolean regroups =
              binary.getOperation() == BinaryOperation.ADD
                  || binary.getOperation() == BinaryOperation.MULTIPLY;
          if (regroups && binary.getOperandType() == NumericOperandType.DOUBLE) {
            exposed.add(binary);
          }
        } else if (instruction instanceof AssignInstruction assignment) {
          definitions.put(assignment.getReceiver(), definitions.get(assignment.getAssignee()));
        } else if (instruction instanceof DoubleConstantInstruction constant) {
          definitions.put(constant.getReceiver(), constant);
        } else if (instruction instanceof GetElementInstruction element) {
          definitions.put(element.getReceiver(), element);
        }
      }
    }
    for (BinaryInstruction binary : exposed) {
      if (mayRegroup(binary, definitions.get(binary.getSecondOperand()))) {
        binary.setSecondOperand(bracket(program, binary, binary.getSecondOperand()));
      }
    }
  }

  /**
   * An operand of unknown origin, such as an argument, may become a sum once methods are inlined.
   */
  private static boolean mayRegroup(BinaryInstruction outer, Instruction operand) {
    return operand == null
        || (operand instanceof BinaryInstruction inner && isSum(inner) == isSum(outer));
  }

  private static boolean isSum(BinaryInstruction binary) {
    return binary.getOperation() == BinaryOperation.ADD
        || binary.getOperation() == BinaryOperation.SUBTRACT;
  }

  private static Variable bracket(Program program, Instruction before, Variable operand) {
    InvokeInstruction mark = new InvokeInstruction();
    mark.setType(InvocationType.SPECIAL);
    mark.setMethod(MARKER);
    mark.setArguments(operand);
    mark.setReceiver(program.createVariable());
    mark.setLocation(before.getLocation());
    before.insertPrevious(mark);
    return mark.getReceiver();
  }

  @Override
  public void generate(InjectorContext context, MethodReference marker) {
    context.getWriter().append('(');
    context.writeExpr(context.getArgument(0), Precedence.min());
    context.getWriter().append(')');
  }
}
