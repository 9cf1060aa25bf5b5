package factorscope.browser.teavm;

import factorscope.math.optimise.Dense;
import java.util.Map;
import java.util.Set;
import org.teavm.model.BasicBlock;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.Instruction;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReference;
import org.teavm.model.emit.ProgramEmitter;
import org.teavm.model.instructions.InvokeInstruction;

/** Sends calls of class-library methods that are inaccurate or slow to a class of ours. */
final class RedirectCalls implements ClassHolderTransformer {
  private static final Set<String> MATH =
      Set.of("tanh(D)D", "log1p(D)D", "expm1(D)D", "hypot(DD)D", "log10(D)D", "rint(D)D");
  static final RedirectCalls FOR_ACCURACY =
      new RedirectCalls(
          Replacements.class,
          Map.of(
              "java.lang.Math",
              MATH,
              "java.lang.StrictMath",
              MATH,
              "java.lang.Double",
              Set.of("parseDouble(Ljava/lang/String;)D", "toString(D)Ljava/lang/String;"),
              "java.lang.String",
              Set.of("format(Ljava/lang/String;[Ljava/lang/Object;)Ljava/lang/String;")));

  static final RedirectCalls FOR_WEBASSEMBLY =
      new RedirectCalls(
          ImportedMath.class,
          Map.of("java.lang.Math", Set.of("tanh(D)D", "log1p(D)D", "expm1(D)D")));

  static final RedirectCalls FOR_TEXT =
      new RedirectCalls(
          NativeText.class,
          Map.of(
              "java.lang.String",
                  Set.of(
                      "join(Ljava/lang/CharSequence;[Ljava/lang/CharSequence;)Ljava/lang/String;",
                      "valueOf(I)Ljava/lang/String;",
                      "valueOf(C)Ljava/lang/String;",
                      "valueOf(D)Ljava/lang/String;"),
              "java.lang.Integer", Set.of("toString(I)Ljava/lang/String;"),
              "java.lang.Character",
                  Set.of(
                      "toLowerCase(I)I",
                      "isLetter(I)Z",
                      "isDigit(I)Z",
                      "isLetterOrDigit(I)Z",
                      "getType(I)I")));

  static final RedirectCalls FOR_MEMORY =
      new RedirectCalls(
          ShareBuffers.Calls.class, Map.of(Dense.class.getName(), Set.of("packed(I)[D")));

  private static final MethodReference APPEND_DOUBLE =
      new MethodReference(StringBuilder.class, "append", double.class, StringBuilder.class);

  private final Class<?> target;

  /** Descriptors of methods, by the name of their class. */
  private final Map<String, Set<String>> replaced;

  private RedirectCalls(Class<?> target, Map<String, Set<String>> replaced) {
    this.target = target;
    this.replaced = replaced;
  }

  @Override
  public void transformClass(ClassHolder owner, ClassHolderTransformerContext context) {
    for (MethodHolder method : owner.getMethods()) {
      if (method.getProgram() == null) {
        continue;
      }
      if (method.getReference().equals(APPEND_DOUBLE)) {
        ProgramEmitter body = ProgramEmitter.create(method, context.getHierarchy());
        body.var(0, StringBuilder.class)
            .invokeVirtual(
                "append",
                StringBuilder.class,
                body.invoke(
                    Replacements.class, "toString", String.class, body.var(1, double.class)))
            .returnValue();
      }
      for (BasicBlock block : method.getProgram().getBasicBlocks()) {
        for (Instruction instruction : block) {
          if (instruction instanceof InvokeInstruction call) {
            redirect(call);
          }
        }
      }
    }
  }

  private void redirect(InvokeInstruction call) {
    MethodReference method = call.getMethod();
    if (replaced
        .getOrDefault(method.getClassName(), Set.of())
        .contains(method.getDescriptor().toString())) {
      call.setMethod(new MethodReference(target.getName(), method.getDescriptor()));
    }
  }
}
