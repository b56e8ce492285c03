import fc from "fast-check";

// Names and labels that would break a query, a script or a formula if they were not kept as text.
const NAMES = ["size", 'a "b" c', "it's; --", "*/ x /*", "Größe", "back\\slash", "__proto__", "=1+1", "</script>"];
const LABELS = [
  "red",
  "O'Neil",
  'say "hi"',
  "Aa",
  "aa",
  "x'); --",
  "École",
  "a*",
  "a\\",
  "7",
  "*/",
  "東京",
  "two\nlines",
];
const WORDS = ["free", "call", "call now", "now", "东京"];
const DAY = 86_400_000;

/** A model with nothing in it, to be spread into a test's own. */
export const BLANK = {
  format: "shrinkfit-model",
  version: 2,
  target: "y",
  family: "gaussian",
  link: "identity",
  penalty: "lasso",
  lambda: 0,
  missing: "mean",
  extrapolate: false,
  columns: [],
  intercepts: [0],
  terms: [],
  readings: [],
  choices: [],
  notes: [],
};

const OUTCOMES = [
  {},
  { link: "log" },
  { link: "log", smearing: 1.07 },
  { link: "log", exposure: "years", offset: "shift" },
  { link: "logit" },
  { link: "logit", labels: ["n'o", 'y"es'] },
  { link: "logit", labels: ["0", "1"], labelType: "number", cutoff: 0.3 },
  { link: "softmax", labels: ["a", "--b", "__proto__"] },
  { targets: ["y", "z'"] },
  { missing: "error" },
];

/** A model of every primitive, and rows with gaps, codes, other spellings, unseen levels and values beyond the range. */
export function randomCase(seed, { terms = 12, text = false } = {}) {
  const draws = fc.sample(fc.noBias(fc.nat(1e9)), { seed, numRuns: 4000 });
  let drawn = 0;
  const uniform = (low = 0, high = 1) => low + ((high - low) * draws[drawn++ % draws.length]) / (1e9 + 1);
  const pick = (items) => items[Math.floor(uniform(0, items.length))];
  const some = (items, count) =>
    items
      .map((item) => [uniform(), item])
      .sort()
      .slice(0, count)
      .map(([, item]) => item);
  const coin = () => uniform() < 0.5;
  const knots = (low, high) => [...new Set([low, high, uniform(low, high), uniform(low, high)])].sort((a, b) => a - b);

  const [a, b, day, colour, code, note] = some(NAMES, 6);
  const axis = { basis: pick(["monomial", "legendre", "orthonormal"]), range: [-1, 1.5] };
  const levels = some(LABELS, 5);
  const columns = [
    { name: a, type: "number", indicator: coin(), fill: 0.4, range: [-1, 1.5], axis },
    {
      name: b,
      type: "number",
      indicator: coin(),
      fill: 1.25,
      range: [0, 3],
      wild: [
        [-999, -999],
        [500, Number.MAX_VALUE],
      ],
    },
    { name: day, type: "date", indicator: coin(), fill: 100.3, range: [-400, 20_000] },
    { name: colour, type: "category", indicator: coin(), levels, pools: coin() },
    { name: code, type: "category", indicator: coin(), levels: ["1", "2.5", "30"], pools: coin() },
    ...(text ? [{ name: note, type: "text", indicator: true, words: WORDS, idf: WORDS.map(() => uniform(1, 3)) }] : []),
  ];
  const ofCategory = ({ name: column, levels, pools, indicator }) =>
    [
      ...levels.slice(1).map((level) => ({ kind: "level", labels: [level] })),
      { kind: "level", labels: levels.slice(0, 2) },
      ...(pools ? [{ kind: "other" }] : []),
      ...(indicator ? [{ kind: "missing" }] : []),
    ].map((factor) => ({ ...factor, column, share: uniform(0, 0.3) }));
  const families = [
    [{ kind: "missing", column: a }, ...[1, 2, 5].map((degree) => ({ kind: "polynomial", column: a, degree }))],
    [
      { kind: "value", column: b },
      { kind: "curve", column: b, knots: knots(0, 3), fill: coin() ? 2 : undefined },
      ...columns[1].wild.map((range) => ({ kind: "wild", column: b, range })),
    ],
    [
      { kind: "curve", column: day, knots: knots(-400, 20_000) },
      { kind: "curve", column: day, part: "dayOfYear", knots: knots(0, 365) },
      { kind: "value", column: day, part: "weekday", fill: 3 },
    ],
    [{ kind: "curve", column: day, part: "hour", knots: [0, 7, 17.5, 24] }],
    ...columns.slice(3, 5).map(ofCategory),
    ...(text
      ? [[{ kind: "missing", column: note }, ...WORDS.map((word) => ({ kind: "word", column: note, word }))]]
      : []),
  ];
  const outcome = OUTCOMES[seed % OUTCOMES.length];
  const outputs = (outcome.link === "softmax" ? outcome.labels : outcome.targets)?.length ?? 1;
  const numbers = (length) => Array.from({ length }, () => uniform(-0.3, 0.3));
  const model = {
    ...BLANK,
    ...outcome,
    extrapolate: coin(),
    columns,
    intercepts: numbers(outputs),
    terms: Array.from({ length: terms }, (_, k) => {
      const factors = some(families, pick([1, 1, 2])).map(pick);
      const size = factors.reduce((product, factor) => product * (factor.knots?.length ?? 1), outputs);
      return { name: `term ${k}`, factors, coefficients: numbers(size) };
    }),
    readings: [[day, { type: "date" }], [colour, { type: "text" }], ...(text ? [[note, { type: "text" }]] : [])],
  };

  const orGap = (cell) => (uniform() < 0.1 ? null : cell);
  const rows = Array.from({ length: 25 }, () =>
    Object.fromEntries([
      [a, orGap(uniform(-1.1, 1.6))],
      [b, orGap(pick([-999, 1e6, 7, 0, uniform(-1, 4), uniform(0, 3)]))],
      [
        day,
        orGap(new Date(Math.floor(uniform(-500, 21_000)) * DAY + pick([0, 1000 * Math.floor(uniform(0, 86_400))]))),
      ],
      [colour, orGap(pick([...levels, ...levels, ` ${levels[1].toUpperCase()} `, "mauve", "ab", "NA"]))],
      [code, orGap(pick([1, 2.5, 30, 4]))],
      ...(text ? [[note, orGap(pick(["Call NOW, free free!", "在东京 call", "nothing known"]))]] : []),
      ...(outcome.exposure
        ? [
            ["years", orGap(pick([0, 0.5, 2, 3]))],
            ["shift", uniform(-1, 1)],
          ]
        : []),
    ]),
  );
  return { model, rows };
}
