// The service worker. It asks the network first, so a new release shows on the next visit.
const CACHE = `factorscope ${registration.scope}`;
const beside = (name) => new URL(name, location).href;
const PAGE = beside("index.html");
const FILES = [PAGE, beside("manifest.webmanifest"), beside("icon.svg")];
/** The build lists the WebAssembly core here. Its files are named by their content, so they never change. */
const CORE_NAMES = [];
const CORE = CORE_NAMES.map(beside);
const PATIENCE_MS = 3000;

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES);
  // The page works without it.
  await cache.addAll(CORE).catch(() => {});
  await skipWaiting();
}

async function dropEarlierCores() {
  const cache = await caches.open(CACHE);
  for (const { url } of await cache.keys()) {
    if (!FILES.includes(url) && !CORE.includes(url)) await cache.delete(url);
  }
}

addEventListener("install", (event) => event.waitUntil(install()));

addEventListener("activate", (event) =>
  event.waitUntil(Promise.all([clients.claim(), dropEarlierCores()])),
);

async function refreshed(file) {
  const response = await fetch(file, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${file}: ${response.status}`);
  // Some hosts redirect index.html to its folder, and a page may not be answered with a redirected response.
  const plain = new Response(await response.blob(), response);
  await (await caches.open(CACHE)).put(file, plain.clone());
  return plain;
}

async function answer(file, fresh) {
  const kept = await (await caches.open(CACHE)).match(file);
  if (!kept) return fresh;
  const spare = new Response(kept.body, kept);
  return Promise.race([
    fresh.catch(() => spare),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, spare)),
  ]);
}

// The folder may hold a course's other pages, which are left alone.
addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  const file = address === registration.scope ? PAGE : address;
  if (CORE.includes(file))
    event.respondWith(caches.match(file).then((kept) => kept ?? fetch(file)));
  if (event.request.method !== "GET" || !FILES.includes(file)) return;
  const fresh = refreshed(file);
  event.respondWith(answer(file, fresh));
  event.waitUntil(fresh.catch(() => {}));
});
