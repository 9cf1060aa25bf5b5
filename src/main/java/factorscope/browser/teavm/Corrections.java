package factorscope.browser.teavm;

import org.teavm.backend.javascript.TeaVMJavaScriptHost;
import org.teavm.model.MethodReference;
import org.teavm.vm.spi.TeaVMHost;
import org.teavm.vm.spi.TeaVMPlugin;

/**
 * The compiler plugin that makes compiled code give the JVM's results. It runs at build time only.
 */
public final class Corrections implements TeaVMPlugin {
  @Override
  public void install(TeaVMHost host) {
    host.add(new RedirectCalls());
    host.add(new DropUnneeded());
    TeaVMJavaScriptHost javaScript = host.getExtension(TeaVMJavaScriptHost.class);
    if (javaScript == null) {
      return;
    }
    host.add(new HoistArrays());
    host.add(new KeepGrouping());
    CheckReads reads = new CheckReads();
    host.add(reads);
    for (MethodReference marker : CheckReads.MARKERS.values()) {
      javaScript.add(marker, reads);
    }
  }
}
