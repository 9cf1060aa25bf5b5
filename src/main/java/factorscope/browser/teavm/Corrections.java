package factorscope.browser.teavm;

import factorscope.browser.regex.UseBrowserRegex;
import org.teavm.backend.javascript.TeaVMJavaScriptHost;
import org.teavm.classlib.impl.JCLPlugin;
import org.teavm.model.MethodReference;
import org.teavm.vm.spi.After;
import org.teavm.vm.spi.TeaVMHost;
import org.teavm.vm.spi.TeaVMPlugin;

/**
 * The compiler plugin that makes compiled code give the JVM's results, and run faster. It runs at
 * build time only.
 */
@After(JCLPlugin.class)
public final class Corrections implements TeaVMPlugin {
  @Override
  public void install(TeaVMHost host) {
    TeaVMJavaScriptHost javaScript = host.getExtension(TeaVMJavaScriptHost.class);
    host.add(javaScript == null ? RedirectCalls.FOR_WEBASSEMBLY : RedirectCalls.FOR_TEXT);
    host.add(RedirectCalls.FOR_ACCURACY);

    host.add(new DropLocks());
    if (javaScript == null) {
      return;
    }
    javaScript.add(new LazyIdentity());
    ShareBuffers buffers = new ShareBuffers();
    javaScript.add(buffers);
    javaScript.add(ShareBuffers.PACKED, buffers);
    host.add(RedirectCalls.FOR_MEMORY);
    javaScript.add(CopyByLoop.COPY, new CopyByLoop());
    host.add(new ShareRecordMethods());
    host.add(new UseBrowserRegex());
    host.add(new HoistArrays());
    KeepGrouping grouping = new KeepGrouping();
    host.add(grouping);
    javaScript.add(KeepGrouping.MARKER, grouping);

    host.add(JoinStrings.BOOTSTRAP, new JoinStrings());
    CheckReads reads = new CheckReads();
    host.add(reads);
    for (MethodReference marker : CheckReads.MARKERS.values()) {
      javaScript.add(marker, reads);
    }
  }
}
