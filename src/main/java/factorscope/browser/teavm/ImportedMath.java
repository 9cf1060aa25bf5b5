package factorscope.browser.teavm;

import org.teavm.interop.Import;

/** The functions of {@link Replacements} as WebAssembly imports, which it calls with no wrapper. */
public final class ImportedMath {
  private ImportedMath() {}

  @Import(module = "teavmMath", name = "tanh")
  public static native double tanh(double x);

  @Import(module = "teavmMath", name = "log1p")
  public static native double log1p(double x);

  @Import(module = "teavmMath", name = "expm1")
  public static native double expm1(double x);
}
