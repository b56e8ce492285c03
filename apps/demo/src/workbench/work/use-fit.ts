import { type Notice, noticeOf } from "@shrinkfit/core";
import type { Progress } from "@shrinkfit/model";
import { proxy } from "comlink";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Choices, keyOf, type Request } from "../request.js";
import { keepColumns } from "../settings/roles.js";
import { fitter } from "./client.js";
import type { FitView } from "./fit-view.js";
import type { TableView } from "./table-view.js";

const MOST_FITS = 8;

/** A finished fit, with what was asked for. */
export interface Fitted {
  /** Counts from 1. */
  number: number;
  request: Request;
  table: TableView;
  view: FitView;
}

export interface Work {
  table?: TableView;
  /** The last fit of this file. It stays in sight while the next is made. */
  fitted?: Fitted;
  /** The latest fits, of any file, the oldest first. */
  history: Fitted[];
  progress?: Progress;
  problem?: { title: string; notice: Notice };
}

/** The choices that hold for this table: those about a column that it lacks have lapsed. */
export function choicesFor(table: TableView, choices: Choices): Choices {
  const names = new Set(table.columns.map(({ name }) => name));
  return { target: table.target, ...keepColumns(choices, (column) => names.has(column)) };
}

/** Reads and fits whenever the request changes, unless an earlier fit answers it. */
export function useFit(request: Request | undefined): Work & { stop(): void } {
  const [work, setWork] = useState<Work>({ history: [] });
  const lastRead = useRef<{ key: string; id: number; table?: TableView } | undefined>(undefined);
  const stop = useRef(() => {});

  useLayoutEffect(() => {
    if (!request) return;
    const { source } = request;
    const { history } = work;
    let running = true;
    const update = (changes: Partial<Work>): void => {
      if (running) setWork((old) => ({ ...old, ...changes }));
    };
    const onProgress = proxy((progress: Progress) => update({ progress }));
    const sameFile = lastRead.current?.id === source.id;
    const key = keyOf(source);
    const known = history.find((fit) => keyOf(fit.request.source) === key)?.table;
    const read = lastRead.current?.key === key ? lastRead.current : { key, id: source.id, table: known };
    lastRead.current = read;

    async function run(asked: Choices): Promise<Partial<Work>> {
      read.table ??= await fitter.call((api) => api.read(source, onProgress));
      const { table } = read;
      const choices = choicesFor(table, asked);
      if (choices.target === undefined) return { table, fitted: undefined };
      const wanted = keyOf(source, choices);
      const earlier = history.find((fit) => keyOf(fit.request.source, fit.request.choices) === wanted);
      if (earlier) return { table, fitted: earlier };
      update({ table, progress: { stage: "fitting", done: 0, total: 1 } });
      const view = await fitter.call((api) => api.fit({ source, choices }, onProgress));
      const fitted = { number: (history.at(-1)?.number ?? 0) + 1, request: { source, choices }, table, view };
      return { fitted, history: [...history, fitted].slice(-MOST_FITS) };
    }

    function failure(error: unknown): Partial<Work> {
      const title = read.table ? "This model could not be fitted" : `${source.file.name} could not be read`;
      return { table: read.table, fitted: undefined, problem: { title, notice: noticeOf(error) } };
    }

    const progress = { stage: "reading", done: 0, total: 1 };
    setWork((old) => (sameFile ? { ...old, problem: undefined, progress } : { history, progress }));
    void run(request.choices)
      .catch(failure)
      .then((outcome) => {
        update({ ...outcome, progress: undefined });
        running = false;
      });

    stop.current = () => {
      if (!running) return;
      update({ progress: undefined });
      running = false;
      fitter.end();
    };
    return stop.current;
  }, [request]);

  return { ...work, stop: () => stop.current() };
}
