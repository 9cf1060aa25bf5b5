// How index.html holds the core: as text, so that only the worker spends time compiling it.

export const coreText = () => document.getElementById("core")?.textContent ?? "";

export function startCore(): (request: string, numbers?: Float64Array) => string {
  const script = document.createElement("script");
  script.text = `document.currentScript.answer = (${coreText()})()`;
  document.head.append(script);
  script.remove();
  return (script as HTMLScriptElement & { answer(): string }).answer;
}
