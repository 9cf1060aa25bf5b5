package factorscope.browser;

import factorscope.api.Requests;
import org.teavm.jso.JSExport;
import org.teavm.jso.core.JSObjects;
import org.teavm.jso.typedarrays.Float64Array;

/** All that the compiled core offers to JavaScript. */
public final class Exports {
  private static final Requests REQUESTS = new Requests();

  private Exports() {}

  @JSExport
  public static String answer(String request, Float64Array numbers) {
    return REQUESTS.answer(
        request, JSObjects.isUndefined(numbers) ? null : numbers.copyToJavaArray());
  }
}
