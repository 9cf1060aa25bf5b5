// Rewrites of the minified core, for parts of TeaVM's output that no plugin can reach.

const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const CONSTRUCTOR = /function ([\w$]+)\(\)\{(?:let a=this;)?([\w$]+)\.call\((?:a|this)\);/g;

const mightBeBuiltIn = (name) => /^[a-z]+$|^\$/.test(name) || name in Math;

/** The fields of each class that has a constructor, or is a parent. An instance shows them. */
async function layoutsOf(core) {
  const classes = new Set([...core.matchAll(CONSTRUCTOR)].flatMap((match) => match.slice(1)));
  const probe = `${core}\nexport default {${[...classes]}};`;
  const { default: types } = await import(`data:text/javascript,${encodeURIComponent(probe)}`);
  return new Map(Object.entries(types).map(([name, type]) => [name, Object.keys(new type())]));
}

/** TeaVM names every field differently. Naming each by its place in its object compresses 7% better. */
function fieldsByPlace(layouts) {
  const mangleCache = {};
  for (const fields of layouts.values()) {
    fields.forEach((field, place) => {
      if (!mightBeBuiltIn(field)) mangleCache[field] = `_${LETTERS[place] ?? place}`;
    });
  }
  const names = Object.keys(mangleCache).join("|").replaceAll("$", "\\$");
  return { mangleCache, mangleProps: new RegExp(`^(${names})$`) };
}

/** The core's text, and the esbuild options that rename its fields. */
export async function leanCore(compiled) {
  // An object gets an identity when it is first asked for one, so most need no room for it.
  const core = compiled.replace("{this.$id$=0;}", "{}");
  const layouts = await layoutsOf(core);
  const code = core.replace(CONSTRUCTOR, (opening, _, parent) =>
    layouts.get(parent).length ? opening : opening.slice(0, opening.lastIndexOf(`${parent}.call`)),
  );
  return { code, renaming: fieldsByPlace(layouts) };
}
