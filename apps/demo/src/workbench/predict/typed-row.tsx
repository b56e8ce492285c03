import { type Notice, noticeOf } from "@shrinkfit/core";
import { type Prediction, predictor } from "@shrinkfit/predict";
import type { VNode } from "preact";
import { useId, useMemo, useState } from "preact/hooks";
import { Search } from "../../ui/fields.js";
import { Problem } from "../../ui/problem.js";
import { matches } from "../search.js";
import type { TableView } from "../work/table-view.js";
import { Answer } from "./answer.js";
import type { PredictProps } from "./from-file.js";
import { type RowInput, rowInputs } from "./inputs.js";

const MOST_FIELDS = 24;
const MOST_SUGGESTIONS = 200;

function CellField({ input, value, onInput }: { input: RowInput; value: string; onInput(text: string): void }): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{input.name}</label>
      <input
        id={id}
        type="text"
        autocomplete="off"
        placeholder="missing"
        list={input.levels && `${id}-levels`}
        value={value}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
      {input.levels && (
        <datalist id={`${id}-levels`}>
          {input.levels.slice(0, MOST_SUGGESTIONS).map((level) => (
            <option key={level} value={level} />
          ))}
        </datalist>
      )}
    </div>
  );
}

/** One row in a form, predicted at each key. */
export function TypedRow({ model, options, table }: PredictProps & { table?: TableView }): VNode {
  const [typed, setTyped] = useState<ReadonlyMap<string, string>>(new Map());
  const [search, setSearch] = useState("");
  const inputs = useMemo(() => rowInputs(model, options, table), [model, options, table]);
  const cellOf = ({ name, usual }: RowInput): string => typed.get(name) ?? usual;

  const outcome = useMemo((): { prediction: Prediction<unknown> } | { problem: Notice } => {
    try {
      const row = Object.fromEntries(inputs.map((input) => [input.name, cellOf(input)]));
      return { prediction: predictor(model, options)(row) };
    } catch (error) {
      return { problem: noticeOf(error) };
    }
  }, [model, options, inputs, typed]);

  const many = inputs.length > MOST_FIELDS;
  const shown = inputs.filter(({ name }) => !many || matches(name, search)).slice(0, MOST_FIELDS);
  return (
    <div class="typed-row">
      <fieldset class="stack" aria-label="The row">
        {many && <Search label={`Find one of ${inputs.length} fields`} value={search} onChange={setSearch} />}
        <div class="cells">
          {shown.map((input) => (
            <CellField
              key={input.name}
              input={input}
              value={cellOf(input)}
              onInput={(text) => setTyped(new Map(typed).set(input.name, text))}
            />
          ))}
        </div>
        <p class="hint">
          {table ? "It starts as the first row of the file." : "Numbers start at their training average."} An empty
          field is a missing cell.
        </p>
      </fieldset>
      {"problem" in outcome ? (
        <Problem title="This row cannot be predicted" notice={outcome.problem} />
      ) : (
        <Answer model={model} options={options} prediction={outcome.prediction} />
      )}
    </div>
  );
}
