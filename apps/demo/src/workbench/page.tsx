import type { VNode } from "preact";
import { useCallback, useMemo, useState } from "preact/hooks";
import { PageWording, Problem } from "../ui/problem.js";
import { Dock } from "./dock.js";
import { Notices } from "./notices.js";
import { Predict } from "./predict/panel.js";
import type { Choices, Request } from "./request.js";
import { Comparison } from "./results/comparison.js";
import { Export } from "./results/export.js";
import { Results } from "./results/results.js";
import { Summary } from "./results/summary.js";
import { Columns } from "./settings/columns.js";
import { Settings } from "./settings/settings.js";
import { useRequest } from "./use-request.js";
import { CONTROLS } from "./wording.js";
import { choicesFor, useFit } from "./work/use-fit.js";
import { useLook } from "./work/use-look.js";

function Prompt({ title, children }: { title: string; children: string }): VNode {
  return (
    <div class="card empty">
      <h2>{title}</h2>
      <p class="hint">{children}</p>
    </div>
  );
}

export function Workbench(): VNode {
  const { request: asked, opening, problem: unopened, open, setRequest } = useRequest();
  const work = useFit(asked);
  const { table, fitted, history, problem, progress } = work;
  const looking = useLook(fitted);
  const { model } = looking;
  // What was being fitted when Cancel was pressed, and the request that the page then fell back on.
  const [cancel, setCancel] = useState<{ stopped: Request; kept: Request }>();
  const cancelled = cancel !== undefined && cancel.kept === asked;

  const request = useMemo(
    () => (asked && table ? { ...asked, choices: choicesFor(table, asked.choices) } : asked),
    [asked, table],
  );
  const setChoices = useCallback(
    (choices: Choices) => request && setRequest({ ...request, choices }),
    [request, setRequest],
  );

  function stop(): void {
    if (!asked) return;
    work.stop();
    const kept = fitted?.request ?? asked;
    setCancel({ stopped: asked, kept });
    setRequest(kept);
  }

  const busy = opening || progress !== undefined;
  // While the next fit is made, the last one stays in sight, out of reach.
  const ofThisFit = { class: busy ? "stack outdated" : "stack", inert: busy };
  const notices = model?.notices ?? table?.notices ?? [];
  const places = ["settings", table && "columns", fitted && "model", "predict", fitted && "export"];

  return (
    <PageWording.Provider value={CONTROLS}>
      <article class="stack workbench">
        <header class="lesson">
          <div>
            <h1>Fit a model to your own data</h1>
            <p>Drop in a table and pick a column to predict. The model is tuned by cross-validation, on your device.</p>
          </div>
        </header>
        <div class="desk">
          <Settings request={request} table={table} labels={fitted?.view.labels} onOpen={open} onChange={setRequest} />
          <div class="stack results" aria-busy={busy || looking.stale}>
            {model && (
              <div {...ofThisFit} id="summary">
                <Summary model={model} />
                <Notices notices={notices} level="warning" />
              </div>
            )}
            {!fitted && busy && <Prompt title="Working on it">The model will appear here.</Prompt>}
            {table && request?.choices.target === undefined && !busy && (
              <Prompt title="Which column should be predicted?">
                Choose it under Target. The others become its features.
              </Prompt>
            )}
            {table && request && (
              <Columns table={table} uses={fitted?.view.columns} choices={request.choices} onChange={setChoices} />
            )}
            {fitted && model && (
              <div {...ofThisFit} id="model">
                <Results view={fitted.view} model={model} look={looking.look} onLook={looking.change} />
              </div>
            )}
            {history.some((fit) => fit !== fitted) && (
              <Comparison history={history} shown={fitted} modelOf={looking.modelOf} onReturn={setRequest} />
            )}
            <Notices notices={notices} level="note" />
            <Predict history={history} shown={fitted} modelOf={looking.modelOf} />
            {fitted && model && (
              <div {...ofThisFit} id="export">
                <Export request={fitted.request} model={model} />
              </div>
            )}
          </div>
        </div>
        <Dock
          work={work}
          cancelled={cancelled}
          places={places.filter((place) => place !== undefined)}
          onCancel={stop}
          onRestart={() => cancel && setRequest({ ...cancel.stopped })}
        >
          {unopened && <Problem {...unopened} onRetry={unopened.retry} />}
          {problem && <Problem {...problem} onRetry={() => asked && setRequest({ ...asked })} />}
          {looking.error && (
            <Problem title="There is no fit at this λ" notice={looking.error} onRetry={looking.retry} />
          )}
        </Dock>
      </article>
    </PageWording.Provider>
  );
}
