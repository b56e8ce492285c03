/** A seeded problem for every family, with weights, an offset and fold numbers. */
export function makeProblem({ rows = 600, columns = 6, seed = 1, strength = 0.5 } = {}) {
  let state = seed;
  const uniform = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state + 0.5) / 2 ** 32;
  };
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const count = (mean) => {
    let found = 0;
    for (let product = uniform(); product > Math.exp(-mean); product *= uniform()) found++;
    return found;
  };
  const plain = Array.from({ length: rows }, () => {
    const common = normal();
    return Array.from({ length: columns }, () => 0.5 * common + normal());
  });
  const signal = plain.map((row) => strength * (row[0] - 0.7 * row[1] + 0.4 * row[2]));
  const offset = plain.map(() => 0.3 * normal());
  const link = signal.map((value, i) => value + offset[i]);
  return {
    x: plain.map((row) => row.map((value, j) => (j % 3 === 2 ? Math.max(0, value) : value * (1 + j) + 3 * j))),
    offset,
    weights: plain.map((_, i) => (i % 50 === 7 ? 0 : 0.5 + uniform())),
    folds: plain.map(() => 10 + 2 * Math.floor(4 * uniform())),
    targets: {
      gaussian: link.map((eta) => 5 + eta + normal()),
      binomial: link.map((eta) => (uniform() < 1 / (1 + Math.exp(-eta)) ? "yes" : "no")),
      multinomial: link.map((eta) => ["a", "b", "c"][Math.max(0, Math.min(2, Math.round(1 + eta + normal())))]),
      poisson: link.map((eta) => count(Math.exp(eta))),
      gamma: link.map((eta) => -Math.exp(eta) * Math.log(uniform())),
      huber: link.map((eta) => 5 + eta + normal() / uniform() ** 0.5),
    },
  };
}

/** Cuts arrays with an entry per row into chunks. */
export function chunksOf(columns, size = 137) {
  return Array.from({ length: Math.ceil(columns.y.length / size) }, (_, at) =>
    Object.fromEntries(
      Object.entries(columns).map(([name, values]) => [name, values?.slice(at * size, (at + 1) * size)]),
    ),
  );
}

/** A source that counts how often it is read. */
export function countingSource(chunks) {
  const source = async function* () {
    source.passes++;
    yield* chunks;
  };
  source.passes = 0;
  return source;
}
