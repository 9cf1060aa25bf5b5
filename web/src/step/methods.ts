/** What each method is called, and what one of its steps does. */
export const METHODS: Record<string, { name: string; short: string; logZ: string; start: string }> =
  {
    bp: {
      name: "Belief propagation",
      short: "BP",
      logZ: "Bethe log Z",
      start:
        "Every message starts flat. A step sends one message along one edge, made from the messages that came in on the others.",
    },
    maxproduct: {
      name: "Max-product",
      short: "Max-product",
      logZ: "",
      start:
        "Messages are sent as in belief propagation, with a maximum in place of each sum. A belief then says how good the best assignment through each state is.",
    },
    ep: {
      name: "Expectation propagation",
      short: "EP",
      logZ: "EP log Z",
      start:
        "Every message starts flat. A step sends one message. Where it would not be Gaussian, it is replaced by the one that gives the belief the right mean and variance.",
    },
    meanfield: {
      name: "Mean field",
      short: "Mean field",
      logZ: "ELBO",
      start:
        "The approximation q is a product of simple parts. A step replaces one part with the best that it can be while the others stay fixed, which raises the ELBO.",
    },
    exact: {
      name: "Exact inference",
      short: "Exact",
      logZ: "log Z",
      start:
        "The first steps eliminate the variables one by one. The rest go back through them and give each its true marginal.",
    },
    importance: {
      name: "Importance sampling",
      short: "Sampling",
      logZ: "sampled log Z",
      start:
        "A step draws samples from the prior, and weighs each by how well it explains the evidence. The first steps draw one each, and later ones more and more.",
    },
  };

export const SCHEDULES = ["sequential", "parallel", "residual"];

/** Whether a method sends messages or makes updates, which can be scheduled and practised. */
export const isIterative = (method: string) => !["exact", "importance"].includes(method);
