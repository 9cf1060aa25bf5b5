/** A seeded generator of numbers in (-1, 1), so that every run times the same input. */
export function generator(seed = 7) {
  let state = seed;
  const draw = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2 ** 30 - 1;
  };
  const noise = (length, ...rest) =>
    Array.from({ length }, () => (rest.length ? noise(...rest) : draw()));
  const below = (count) => Math.floor(((draw() + 1) / 2) * count);
  return { draw, noise, below };
}
