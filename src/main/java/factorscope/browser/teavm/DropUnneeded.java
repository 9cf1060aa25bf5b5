package factorscope.browser.teavm;

import java.util.Set;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.MethodHolder;
import org.teavm.model.ValueType;
import org.teavm.model.emit.ProgramEmitter;

/** Empties methods that the engine has no use for, but which would bring in much code. */
final class DropUnneeded implements ClassHolderTransformer {
  private static final Set<String> EMPTIED =
      Set.of(
          // Regular expressions, to read its own version.
          "com.fasterxml.jackson.core.util.VersionUtil.<clinit>",
          // BigDecimal and BigInteger, for ranges of numbers, which Json reads as text.
          "com.fasterxml.jackson.core.base.ParserMinimalBase.<clinit>",
          // The name of every class, for messages that users never see.
          "java.lang.Class.getName",
          // Character sets, for a message that users never see.
          "com.fasterxml.jackson.core.JsonLocation.toString");

  @Override
  public void transformClass(ClassHolder owner, ClassHolderTransformerContext context) {
    for (MethodHolder method : owner.getMethods()) {
      // Nothing prints a record, but any call of toString keeps that of every one.
      boolean printsRecord =
          "java.lang.Record".equals(owner.getParent()) && method.getName().equals("toString");
      if (printsRecord || EMPTIED.contains(owner.getName() + "." + method.getName())) {
        ProgramEmitter body = ProgramEmitter.create(method, context.getHierarchy());
        if (method.getResultType().equals(ValueType.VOID)) {
          body.exit();
        } else {
          body.constant("").returnValue();
        }
      }
    }
  }
}
