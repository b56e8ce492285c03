import { failure, type Message, text } from "@shrinkfit/core";
import type { Model, PredictOptions } from "@shrinkfit/predict";
import { type Feeder, type LabelInput, type NumberInput, type Outcome, scorer } from "@shrinkfit/predict/internal";
import { denseValues, type Vector } from "@shrinkfit/transforms/internal";
import { columnNamed, labelsIn, positionOf, type Sample, vectorIn } from "../data/sample.js";
import type { Surprises } from "./surprises.js";

/** Gives some inputs their cells of a row. */
type Feed = (row: number) => void;

function numbersFor({ name, type }: NumberInput, sample: Sample): Vector {
  const vector = vectorIn(sample, name);
  const isDate = columnNamed(sample.table, name).type === "date";
  if (isDate !== (type === "date") && !vector.values.every(Number.isNaN)) {
    const message = text`column ${{ column: name }} held ${type}s when the model was fitted, but does not here`;
    throw failure("unreadable-cell", message);
  }
  return vector;
}

function labelFeed(input: LabelInput, sample: Sample): Feed {
  const { levels, codes } = labelsIn(sample, input.name);
  const prepared = new Array<(() => void) | undefined>(levels.length + 1).fill(undefined);
  return (row) => {
    const code = codes[row];
    prepared[code + 1] ??= input.prepare(code < 0 ? "" : levels[code]);
    prepared[code + 1]?.();
  };
}

function denseFeed(columns: [NumberInput, Vector][], rows: number): Feed {
  const inputs = columns.map(([input]) => input);
  const values = columns.map(([, vector]) => denseValues(vector, rows));
  return (row) => {
    for (let j = 0; j < inputs.length; j++) inputs[j].put(values[j][row]);
  };
}

/** Sorts the entries of sparse columns by row, so that a row costs only as much as it holds. */
function sparseFeed(columns: [NumberInput, Vector][], rows: number): Feed {
  const starts = new Int32Array(rows + 1);
  for (const [, vector] of columns) for (const row of vector.rows ?? []) starts[row + 1]++;
  for (let row = 0; row < rows; row++) starts[row + 1] += starts[row];
  const next = starts.slice();
  const [owners, values] = [new Int32Array(starts[rows]), new Float64Array(starts[rows])];
  columns.forEach(([, vector], j) => {
    vector.rows?.forEach((row, k) => {
      owners[next[row]] = j;
      values[next[row]++] = vector.values[k];
    });
  });
  return (row) => {
    for (let k = starts[row]; k < starts[row + 1]; k++) columns[owners[k]][0].put(values[k]);
  };
}

/** Runs the predictor over the rows of a sample, for one target. */
export function tableScorer(
  model: Model,
  options: PredictOptions = {},
  surprises?: Surprises,
): (sample: Sample, take: (outcome: Outcome, row: number) => void) => void {
  let present: Sample;
  let row = 0;
  const rowNumber = (): number => present.table.rowNumbers?.[positionOf(present, row)] ?? positionOf(present, row) + 1;
  const feeder: Feeder = {
    locate: (): Message => text`${present.table.source ? `${present.table.source}, ` : ""}${{ row: rowNumber() }}, `,
    notice: (surprise, column, label) => surprises?.add(surprise, column, rowNumber(), label),
  };
  const { inputs, begin, end } = scorer(model, options, feeder);
  return (sample, take) => {
    const [dense, sparse]: [NumberInput, Vector][][] = [[], []];
    const labelFeeds: Feed[] = [];
    for (const input of inputs) {
      if (input.type === "label") labelFeeds.push(labelFeed(input, sample));
      else {
        const vector = numbersFor(input, sample);
        (vector.rows && input.skipsZero ? sparse : dense).push([input, vector]);
      }
    }
    const feeds = [denseFeed(dense, sample.rows), sparseFeed(sparse, sample.rows), ...labelFeeds];
    present = sample;
    for (row = 0; row < sample.rows; row++) {
      begin();
      for (let k = 0; k < feeds.length; k++) feeds[k](row);
      take(end(), row);
    }
  };
}
