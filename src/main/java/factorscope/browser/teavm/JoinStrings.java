package factorscope.browser.teavm;

import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.StringConcatFactory;
import java.util.ArrayList;
import java.util.List;
import org.teavm.dependency.BootstrapMethodSubstitutor;
import org.teavm.dependency.DynamicCallSite;
import org.teavm.model.MethodReference;
import org.teavm.model.ValueType;
import org.teavm.model.emit.ProgramEmitter;
import org.teavm.model.emit.ValueEmitter;

/**
 * Compiles {@code +} on strings to {@link NativeText#join}, which is shorter and quicker than a
 * builder.
 */
final class JoinStrings implements BootstrapMethodSubstitutor {
  static final MethodReference BOOTSTRAP =
      new MethodReference(
          StringConcatFactory.class,
          "makeConcatWithConstants",
          MethodHandles.Lookup.class,
          String.class,
          MethodType.class,
          String.class,
          Object[].class,
          CallSite.class);

  private static final char ARGUMENT = '\1';
  private static final char CONSTANT = '\2';
  private static final int MOST_PARTS = 5;

  @Override
  public ValueEmitter substitute(DynamicCallSite site, ProgramEmitter code) {
    List<ValueEmitter> parts = parts(site, code);
    while (parts.size() < 2) {
      parts.add(code.constant(""));
    }
    while (parts.size() > 1) {
      List<ValueEmitter> first = parts.subList(0, Math.min(MOST_PARTS, parts.size()));
      ValueEmitter joined =
          code.invoke(NativeText.class, "join", String.class, first.toArray(new ValueEmitter[0]));
      first.clear();
      parts.add(0, joined);
    }
    return parts.get(0);
  }

  private static List<ValueEmitter> parts(DynamicCallSite site, ProgramEmitter code) {
    List<ValueEmitter> parts = new ArrayList<>();
    StringBuilder literal = new StringBuilder();
    String recipe = site.getBootstrapArguments().get(0).getString();
    int arguments = 0;
    int constants = 1;
    for (int i = 0; i <= recipe.length(); i++) {
      if (i == recipe.length() || recipe.charAt(i) == ARGUMENT) {
        if (!literal.isEmpty()) {
          parts.add(code.constant(literal.toString()));
          literal.setLength(0);
        }
        if (i < recipe.length()) {
          parts.add(text(site.getArguments().get(arguments++), code));
        }
      } else if (recipe.charAt(i) == CONSTANT) {
        literal.append(site.getBootstrapArguments().get(constants++).getString());
      } else {
        literal.append(recipe.charAt(i));
      }
    }
    return parts;
  }

  private static ValueEmitter text(ValueEmitter value, ProgramEmitter code) {
    ValueType type = value.getType();
    if (type.isObject(String.class)) {
      return value;
    }
    ValueType taken = type instanceof ValueType.Primitive ? type : ValueType.parse(Object.class);
    return code.invoke(
        new MethodReference(
            String.class.getName(), "valueOf", taken, ValueType.parse(String.class)),
        code.var(value.getVariable(), taken));
  }
}
