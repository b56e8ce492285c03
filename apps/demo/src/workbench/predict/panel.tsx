import { type Notice, noticeOf } from "@shrinkfit/core";
import type { Model, PredictOptions } from "@shrinkfit/predict";
import { parseModel } from "@shrinkfit/predict/internal";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { FilePicker, Segments } from "../../ui/fields.js";
import { Problem } from "../../ui/problem.js";
import { type Choices, given } from "../request.js";
import type { HistoryProps } from "../results/comparison.js";
import { OptionFields } from "../settings/option-field.js";
import type { TableView } from "../work/table-view.js";
import type { Fitted } from "../work/use-fit.js";
import { FromFile } from "./from-file.js";
import { TypedRow } from "./typed-row.js";

/** A model that was opened from its file. It is used until the next fit. */
interface Saved {
  name: string;
  model: Model;
  after?: Fitted;
}

/** The options of prediction that suit a model, with the values that the page starts them at. */
function suitedOptions({ residuals, baseline }: Model): Choices {
  return { ...(residuals && { interval: 0.9 }), reasons: 3, ...(baseline && { at: undefined }) };
}

function Predicting({ model, table }: { model: Model; table?: TableView }): VNode {
  const [from, setFrom] = useState<"row" | "file">("row");
  const [changed, setChanged] = useState<Choices>({});
  const choices = useMemo(
    () =>
      Object.fromEntries(
        Object.entries(suitedOptions(model)).map(([name, start]) => [name, name in changed ? changed[name] : start]),
      ),
    [model, changed],
  );
  const options = useMemo(() => Object.fromEntries(given(choices)) as PredictOptions, [choices]);
  return (
    <>
      <div class="field-bar">
        <Segments<typeof from>
          label="New rows"
          value={from}
          options={[
            ["row", "Type one"],
            ["file", "From a file"],
          ]}
          onChange={setFrom}
        />
        <OptionFields
          options={Object.keys(choices)}
          choices={choices}
          onChange={(changes) => setChanged({ ...changed, ...changes })}
        />
      </div>
      <div hidden={from !== "row"}>
        <TypedRow key={model.target} table={table} model={model} options={options} />
      </div>
      <div hidden={from !== "file"}>
        <FromFile model={model} options={options} active={from === "file"} />
      </div>
    </>
  );
}

/** Predicts with the model that is shown, else with the last one fitted, or with a saved one. */
export function Predict({ history, shown, modelOf }: HistoryProps): VNode {
  const fit = shown ?? history.at(-1);
  const [opened, setOpened] = useState<Saved>();
  const [problem, setProblem] = useState<{ title: string; notice: Notice }>();
  const saved = opened?.after === fit ? opened : undefined;
  const model = saved?.model ?? (fit && modelOf(fit).model);
  const origin = saved?.name ?? (fit && `fit ${fit.number}, of ${fit.request.source.file.name}`);

  async function open(file: File): Promise<void> {
    try {
      setOpened({ name: file.name, model: parseModel(await file.text(), file.name), after: fit });
      setProblem(undefined);
    } catch (error) {
      setProblem({ title: `${file.name} could not be opened`, notice: noticeOf(error) });
    }
  }

  return (
    <section id="predict" class="card stack" aria-label="Predict">
      <div class="card-head">
        <div>
          <h2>Predict{model && ` ${(model.targets ?? [model.target]).join(", ")}`}</h2>
          <p class="hint">{origin ? `With the model from ${origin}.` : "Fit a model, or open a saved one."}</p>
        </div>
        <div class="buttons">
          {saved && fit && (
            <button type="button" class="button" onClick={() => setOpened(undefined)}>
              Use fit {fit.number}
            </button>
          )}
          <FilePicker onFile={open}>Open a saved model</FilePicker>
        </div>
      </div>
      {problem && <Problem {...problem} />}
      {model && <Predicting model={model} table={saved ? undefined : fit?.table} />}
    </section>
  );
}
