import { Notes } from "@shrinkfit/plots/panels";
import type { VNode } from "preact";
import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { messageOf, Problem } from "../ui/problem.js";
import { Columns } from "./columns.js";
import { DataPanel, ReadingOptions } from "./data-panel.js";
import { type Example, examples, loadExample } from "./examples.js";
import { ModelPanel, TargetSelect } from "./model-panel.js";
import { type Choices, type Reading, type Request, retarget } from "./request.js";
import { Results } from "./results.js";
import { Status } from "./status.js";
import { useFit } from "./use-fit.js";
import { withControls } from "./wording.js";

function Prompt({ title, children }: { title: string; children: string }): VNode {
  return (
    <div class="card empty">
      <h2>{title}</h2>
      <p class="hint">{children}</p>
    </div>
  );
}

export function Workbench(): VNode {
  const [request, setRequest] = useState<Request>();
  const [exampleFailure, setExampleFailure] = useState<string>();
  const work = useFit(request);
  const { table, fitted, problem, progress, cancelled } = work;
  // An example that is slow to arrive must not replace a file that was opened meanwhile.
  const wanted = useRef<Example | File | undefined>(undefined);

  const openFile = useCallback((file: File) => {
    wanted.current = file;
    setExampleFailure(undefined);
    setRequest({ source: { file, reading: {} }, choices: {} });
  }, []);
  const openExample = useCallback((example: Example) => {
    wanted.current = example;
    setExampleFailure(undefined);
    loadExample(example).then(
      (loaded) => wanted.current === example && setRequest(loaded),
      (error) => setExampleFailure(messageOf(error)),
    );
  }, []);
  useEffect(() => openExample(examples[0]), [openExample]);

  const setTarget = useCallback((target: string) => setRequest((old) => old && retarget(old, target)), []);
  const choose = (changes: Choices): void =>
    setRequest((old) => old && { ...old, choices: { ...old.choices, ...changes } });
  const reread = (changes: Reading): void =>
    setRequest((old) => old && { ...old, source: { ...old.source, reading: { ...old.source.reading, ...changes } } });
  const outdated = fitted !== undefined && fitted.request !== request;

  return (
    <article class="stack">
      <header class="lesson">
        <div>
          <h1>Fit a model to your own data</h1>
          <p>Drop in a table and pick a column to predict. The model is tuned by cross-validation, on your device.</p>
        </div>
      </header>
      <div class="desk">
        <section class="card panel settings" aria-label="Data and model">
          <DataPanel source={request?.source} table={table} onFile={openFile} onExample={openExample} />
          {request && (
            <>
              <ReadingOptions reading={request.source.reading} onChange={reread} />
              <hr />
              <TargetSelect table={table} target={request.choices.target} onChange={setTarget} />
              <ModelPanel choices={request.choices} onChange={choose} />
              <Status work={work} onCancel={work.cancel} onRetry={() => choose({})} />
            </>
          )}
        </section>
        <div class="stack results" aria-busy={!request || progress !== undefined}>
          {exampleFailure && <Problem title="The example could not be loaded" message={exampleFailure} />}
          {problem && <Problem title={problem.title} message={withControls(problem.message)} />}
          {fitted && (
            <div class={outdated ? "outdated" : undefined} inert={outdated}>
              <Results key={fitted.serial} fitted={fitted} />
            </div>
          )}
          {!fitted && progress && (
            <Prompt title="Working on it">The paths and the cross-validation curve will appear here.</Prompt>
          )}
          {!fitted && cancelled && <Prompt title="Cancelled">Change a setting, or start again.</Prompt>}
          {!fitted && table && !progress && !problem && !cancelled && (
            <Prompt title="Which column should be predicted?">
              Choose it under Target. The others become its features.
            </Prompt>
          )}
          {table && request && (
            <Columns table={table} uses={fitted?.view.columns} request={request} onChange={setRequest} />
          )}
          <Notes title="Notes" notes={(fitted?.view.notes ?? table?.notes ?? []).map(withControls)} />
        </div>
      </div>
    </article>
  );
}
