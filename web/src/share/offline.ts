import wasmWorker from "generated:wasm-worker";
import { preferWasm } from "../engine/connection";
import { savedLink } from "./saved-page";

/** Makes a hosted site work with no network, and installable. A file on disk or a saved page needs neither. */
export function keepForOffline(): void {
  if (!location.protocol.startsWith("http") || savedLink || parent !== window || origin === "null")
    return;
  navigator.serviceWorker?.register("offline.js").then(
    () => {
      // Only now is it known that the rest of the site is there.
      if (wasmWorker) navigator.serviceWorker.ready.then(() => preferWasm(wasmWorker));
      document.head.append(
        Object.assign(document.createElement("link"), {
          rel: "manifest",
          href: "manifest.webmanifest",
        }),
      );
    },
    // A host that has only index.html still works, while it is online.
    () => {},
  );
}
