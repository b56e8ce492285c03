import { writeCsv } from "@shrinkfit/tables/write";
import { seededRandom } from "@shrinkfit/validation";

export function houses(names = ["area", "age", "noise", "district", "price"]) {
  const { normal } = seededRandom(3);
  const rows = Array.from({ length: 150 }, (_, i) => {
    const [area, age, noise] = [100 + 20 * normal(), 30 + 8 * normal(), normal()];
    return [
      area,
      i === 5 ? "" : age,
      noise,
      ["north", "south", "west"][i % 3],
      3 * area - age + 25 * (i % 3) + 10 * normal(),
    ];
  });
  return writeCsv([names, ...rows], { escapeFormulas: false });
}

/** Two classes, and enough work for the folds to be spread over threads. */
export function signals(rows, columns) {
  const { normal } = seededRandom(4);
  const names = [...Array.from({ length: columns }, (_, j) => `x${j}`), "y"];
  const lines = Array.from({ length: rows }, () => {
    const x = Array.from({ length: columns }, () => Math.round(100 * normal()));
    return [...x, x[0] - x[1] + 100 * normal() > 0 ? "yes" : "no"].join();
  });
  return [names.join(), ...lines].join("\n");
}

/** A CSV file of `count` rows, each the object that `draw(random, index)` gives. */
export function made(count, draw) {
  const random = seededRandom(7);
  const rows = Array.from({ length: count }, (_, i) => draw(random, i));
  return writeCsv([Object.keys(rows[0]), ...rows.map(Object.values)]);
}

/** Correlated columns, on which a concave penalty has several minima. */
export function tangled() {
  return made(90, ({ normal }) => {
    const shared = normal();
    const x = Array.from({ length: 8 }, () => shared + 0.35 * normal());
    const y = 50 + 3 * x[0] - 2 * x[1] + 1.5 * x[2] + x[3] + normal();
    return { ...Object.fromEntries(x.map((value, j) => [`x${j}`, value])), y };
  });
}

/** One loan in five is bad. */
export function loans() {
  return made(400, ({ normal }, i) => {
    const [debt, income] = [normal(), normal()];
    const kind = ["car", "home", "card"][i % 3];
    return { debt, income, kind, outcome: 1.2 * debt - 0.8 * income + normal() > 1.5 ? "bad" : "good" };
  });
}
