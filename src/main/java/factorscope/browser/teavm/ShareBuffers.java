package factorscope.browser.teavm;

import java.util.Locale;
import org.teavm.backend.javascript.codegen.SourceWriter;
import org.teavm.backend.javascript.rendering.RenderingManager;
import org.teavm.vm.BuildTarget;
import org.teavm.vm.spi.RendererListener;

/**
 * A browser keeps a typed array of up to 64 bytes on its heap, and gives any longer one a buffer of
 * its own, which is slow to make and to free. So short arrays are cut from a common buffer.
 */
final class ShareBuffers implements RendererListener {
  private static final int BUFFER_BYTES = 8192;
  private SourceWriter writer;

  @Override
  public void begin(RenderingManager manager, BuildTarget target) {
    writer = manager.getWriter();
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
        }, data_ = n_ => n_ * %2$d > 64 && 8 * n_ <= %3$d ? cut_(n_) : new %1$s(n_);
        """
            .formatted(typed, bytes, BUFFER_BYTES / bytes);
    writer.append("{" + body.replace('\n', ' '));
    writer.appendFunction("$rt_create" + kind + "Array").append("=n_=>new ");
    writer.appendFunction("$rt_" + kind.toLowerCase(Locale.ROOT) + "ArrayCls");
    writer.append("(data_(n_));}").newLine();
  }
}
