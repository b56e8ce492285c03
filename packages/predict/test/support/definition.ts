// η as docs/model-file.md defines it, term by term, with none of the predictor's code.

const LEGENDRE = { 1: (t) => t, 2: (t) => (3 * t * t - 1) / 2, 5: (t) => (63 * t ** 5 - 70 * t ** 3 + 15 * t) / 8 };
const within = ([low, high], x) => x !== null && x >= low && x <= high;

function partOf(part, days) {
  if (part === "weekday") return (new Date(days * 86_400_000).getUTCDay() + 6) % 7;
  const period = part === "hour" ? 1 : 365.2425;
  return (((days % period) + period) % period) * (part === "hour" ? 24 : 1);
}

function ofNumber(factor, column, cell, held) {
  const given = cell instanceof Date ? cell.getTime() / 86_400_000 : cell;
  if (factor.kind === "missing") return [+(given === null)];
  if (factor.kind === "wild") return [+within(factor.range, given)];
  const setAside = given === null || column.wild?.some((range) => within(range, given));
  const filled = setAside ? column.fill : given;
  const x = setAside && factor.fill !== undefined ? factor.fill : factor.part ? partOf(factor.part, filled) : filled;
  if (factor.kind === "value") return [x];
  if (factor.kind === "curve") {
    const ramp = (k) =>
      k < 1 ? 1 : k in factor.knots ? (x - factor.knots[k - 1]) / (factor.knots[k] - factor.knots[k - 1]) : 0;
    const level = (k) => Math.min(Math.max(ramp(k), 0), 1);
    return factor.knots.map((_, k) => level(k) - level(k + 1));
  }
  const {
    basis,
    range: [low, high],
  } = column.axis;
  const z = held ? Math.min(Math.max(x, low), high) : x;
  const legendre = LEGENDRE[factor.degree]((2 * z - low - high) / (high - low));
  return [{ monomial: z ** factor.degree, legendre, orthonormal: Math.sqrt(2 * factor.degree + 1) * legendre }[basis]];
}

function ofCategory(factor, { levels, indicator, pools }, cell) {
  if (cell === null || cell === "NA") return indicator ? +(factor.kind === "missing") : factor.share;
  const label = String(cell).trim();
  const level = levels.find((own) => own === label || (own.length > 2 && own.toUpperCase() === label));
  if (level === undefined) return pools ? +(factor.kind === "other") : factor.share;
  return +(factor.labels?.includes(level) ?? false);
}

function ofText(factor, { words, idf }, cell) {
  if (factor.kind === "missing") return +(cell === null);
  const counts = words.map((word) => (cell ?? "").toLowerCase().split(word === "now" ? /\bnow/ : word).length - 1);
  const weights = counts.map((count, k) => (count > 0 ? (1 + Math.log(count)) * idf[k] : 0));
  return weights[words.indexOf(factor.word)] / (Math.hypot(...weights) || 1);
}

export function linksByDefinition({ columns, terms, intercepts, extrapolate, offset, exposure }, row) {
  const links = intercepts.map(
    (intercept) => intercept + (offset ? row[offset] : 0) + (exposure ? Math.log(row[exposure]) : 0),
  );
  for (const { factors, coefficients } of terms) {
    const held = !extrapolate && (factors.length > 1 || factors[0].degree > 1);
    let products = [1];
    for (const factor of factors) {
      const column = columns.find(({ name }) => name === factor.column);
      const read = { category: ofCategory, text: ofText }[column.type] ?? ofNumber;
      const values = [read(factor, column, row[column.name], held)].flat();
      products = products.flatMap((product) => values.map((value) => product * value));
    }
    for (const [at, coefficient] of coefficients.entries()) {
      links[at % links.length] += coefficient * products[Math.floor(at / links.length)];
    }
  }
  return links;
}
