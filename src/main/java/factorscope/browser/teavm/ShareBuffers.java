package factorscope.browser.teavm;

import java.util.Locale;
import org.teavm.backend.javascript.codegen.SourceWriter;
import org.teavm.backend.javascript.rendering.RenderingManager;
import org.teavm.backend.javascript.spi.Generator;
import org.teavm.backend.javascript.spi.GeneratorContext;
import org.teavm.model.MethodReference;
import org.teavm.vm.BuildTarget;
import org.teavm.vm.spi.RendererListener;

/**
 * A browser keeps a typed array of up to 64 bytes on its heap, and gives any longer one a buffer of
 * its own, which is slow to make and to free. So short arrays are cut from a common buffer. The
 * very shortest are quicker on the heap, though larger, and are cut only where that is asked for.
 */
final class ShareBuffers implements RendererListener, Generator {
  static final MethodReference PACKED =
      new MethodReference(Calls.class, "packed", int.class, double[].class);

  /** Written out by {@link #generate}. */
  static final class Calls {
    private Calls() {}

    static native double[] packed(int length);
  }

  private static final int BUFFER_BYTES = 8192;
  private SourceWriter writer;

  @Override
  public void begin(RenderingManager manager, BuildTarget target) {
    writer = manager.getWriter();
  }

  @Override
  public void generate(GeneratorContext context, SourceWriter into, MethodReference method) {
    into.append("return ")
        .appendFunction("$rt_createDoubleArray")
        .append("(" + context.getParameterName(1) + ",1);");
  }

  @Override
  public void complete() {
    share("Double", "Float64Array", Double.BYTES);
    share("Int", "Int32Array", Integer.BYTES);
  }

  private void share(String kind, String typed, int bytes) {
    String body =
        """
        let buffer_, used_ = %3$d;
        const cut_ = n_ => {
          if ((used_ += n_) > %3$d) { buffer_ = new ArrayBuffer(%3$d * %2$d); used_ = n_; }
          return new %1$s(buffer_, (used_ - n_) * %2$d, n_);
        }, data_ = (n_, packed_) => (packed_ || n_ * %2$d > 64) && 8 * n_ <= %3$d ? cut_(n_) : new %1$s(n_);
        """
            .formatted(typed, bytes, BUFFER_BYTES / bytes);
    writer.append("{" + body.replace('\n', ' '));
    writer.appendFunction("$rt_create" + kind + "Array").append("=(n_,packed_)=>new ");
    writer.appendFunction("$rt_" + kind.toLowerCase(Locale.ROOT) + "ArrayCls");
    writer.append("(data_(n_,packed_));}").newLine();
  }
}
