import "katex/dist/katex.min.css";
import type { Figure } from "@shrinkfit/plots";
import katex from "katex";
import type { ComponentChildren, VNode } from "preact";
import { useCallback, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { readRoute, routeHash } from "../../shell/route.js";
import { Chart } from "../../ui/chart.js";
import { Problem } from "../../ui/problem.js";
import { type Latest, useLatest } from "../../ui/use-latest.js";
import { type Controls, fromQuery, toQuery, type Values } from "./controls.js";
import { Panel } from "./panel.js";

export interface LabState<Set extends Controls, Output> extends Latest<Output> {
  controls: Set;
  values: Values<Set>;
  change(changes: Partial<Values<Set>>): void;
}

// Browsers refuse a page that rewrites its address on every frame of a drag.
const ADDRESS_DELAY = 150;

/** Each lab's controls as they were left, for a visit whose address sets none. */
const lastQueries = new Map<string, URLSearchParams>();

/** The controls' values, kept in the URL, and what the worker made of them. */
export function useLab<Set extends Controls, Output>(
  controls: Set,
  compute: (values: Values<Set>) => Promise<Output>,
): LabState<Set, Output> {
  const [{ page, query }] = useState(readRoute);
  const [values, setValues] = useState(() =>
    fromQuery(controls, query.toString() ? query : (lastQueries.get(page) ?? query)),
  );
  const change = useCallback((changes: Partial<Values<Set>>) => setValues((old) => ({ ...old, ...changes })), []);

  useLayoutEffect(() => {
    const query = toQuery(controls, values);
    lastQueries.set(page, query);
    const timer = setTimeout(() => {
      if (readRoute().page === page) history.replaceState(null, "", routeHash({ page, query }));
    }, ADDRESS_DELAY);
    return () => clearTimeout(timer);
  }, [page, controls, values]);

  return { controls, values, change, ...useLatest(values, compute) };
}

function Formula({ lines }: { lines: readonly string[] }): VNode {
  const __html = useMemo(() => lines.map((line) => katex.renderToString(`\\displaystyle ${line}`)).join(""), [lines]);
  return <div class="formula" dangerouslySetInnerHTML={{ __html }} />;
}

export interface Lesson {
  title: string;
  paragraphs: readonly string[];
  /** In TeX, one per line. */
  formulas: readonly string[];
}

interface LabProps<Set extends Controls> {
  lesson: Lesson;
  state: LabState<Set, unknown>;
  children: ComponentChildren;
}

export function Lab<Set extends Controls>({ lesson, state, children }: LabProps<Set>): VNode {
  const { controls, values, change, error, stale, retry } = state;
  return (
    <article class="stack">
      <header class="lesson">
        <div>
          <h1>{lesson.title}</h1>
          {lesson.paragraphs.map((paragraph) => (
            <p key={paragraph}>{paragraph}</p>
          ))}
        </div>
        <Formula lines={lesson.formulas} />
      </header>
      <div class="desk">
        <Panel
          controls={controls}
          values={values}
          onChange={(changes) => change(changes as Values<Set>)}
          onReset={() => change(fromQuery(controls, new URLSearchParams()))}
        />
        <div class="stack results" aria-busy={stale}>
          {error && <Problem title="These settings have no fit" notice={error} onRetry={retry} />}
          {children}
        </div>
      </div>
    </article>
  );
}

/** One chart per figure of a result, drawn again only when the result changes. */
export function Charts<Result>({
  result,
  figures,
}: {
  result: Result;
  figures: readonly ((result: Result) => Figure)[];
}): VNode {
  const made = useMemo(() => figures.map((figure) => figure(result)), [result, figures]);
  return (
    <div class="pairs">
      {made.map((figure) => (
        <Chart key={figure.title} figure={figure} />
      ))}
    </div>
  );
}
