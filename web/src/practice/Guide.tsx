const EXAMPLES: [string, string][] = [
  ["0.471", "three correct digits count"],
  ["sqrt(2)/3", "or an expression"],
  ["exp ln tanh sigmoid", "functions, with brackets"],
  ["phi(z) Phi(z)", "the normal density and its integral"],
  ["digamma(a)", "for E[ln x]"],
];

/** Stands in for a lesson's text, which gives its answers away. */
export function Guide({ title }: { title?: string }) {
  return (
    <section class="lesson">
      <h1>{title ?? "Your model"}</h1>
      <p>
        Work out each step before you see it. The graph marks what the step reads and what it
        writes. If your answer is what a common mistake gives, you are told which.
      </p>
      <dl class="crib">
        {EXAMPLES.map(([typed, meaning]) => (
          <div key={typed}>
            <dt>
              <code>{typed}</code>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
