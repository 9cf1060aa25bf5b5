// TeaVM names every field differently. Naming each by its place in its object compresses 7% better.

const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const CONSTRUCTOR = /function ([\w$]+)\(\)\{(?:let a=this;)?[\w$]+\.call\((?:a|this)\);/g;

const mightBeBuiltIn = (name) => /^[a-z]+$|^\$/.test(name) || name in Math;

/** The esbuild options that rename the fields of a minified core. An instance of each class shows them. */
export async function fieldsByPlace(core) {
  const classes = [...core.matchAll(CONSTRUCTOR)].map(([, name]) => name);
  const probe = `${core}\nexport default [${classes}].map((type) => Object.keys(new type()));`;
  const { default: layouts } = await import(`data:text/javascript,${encodeURIComponent(probe)}`);
  const mangleCache = {};
  for (const fields of layouts) {
    fields.forEach((field, place) => {
      if (!mightBeBuiltIn(field)) mangleCache[field] = `_${LETTERS[place] ?? place}`;
    });
  }
  const names = Object.keys(mangleCache).join("|").replaceAll("$", "\\$");
  return { mangleCache, mangleProps: new RegExp(`^(${names})$`) };
}
