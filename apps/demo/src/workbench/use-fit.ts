import type { Progress } from "@shrinkfit/model";
import { proxy } from "comlink";
import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../ui/problem.js";
import { type Connection, connect } from "../ui/remote.js";
import type { Request, Source } from "./request.js";
import type { FitView, TableView } from "./views.js";
import type { WorkbenchApi } from "./worker.js";

/** A finished fit, with what was asked for and the worker that holds it. */
export interface Fitted {
  view: FitView;
  request: Request;
  worker: Connection<WorkbenchApi>;
  serial: number;
}

export interface Work {
  table?: TableView;
  /** The last fit of this file. It stays in sight while the next is made. */
  fitted?: Fitted;
  progress?: Progress;
  problem?: { title: string; message: string };
  cancelled?: boolean;
}

interface Desk {
  worker: Connection<WorkbenchApi>;
  /** The file that the worker holds. */
  opened?: { source: Source; table: TableView };
}

function newDesk(): Desk {
  return { worker: connect(new Worker(new URL("./worker.ts", import.meta.url), { type: "module" })) };
}

let fits = 0;

/** Reads and fits whenever the request changes. Unfinished work is stopped by ending its worker. */
export function useFit(request: Request | undefined): Work & { cancel(): void } {
  const [work, setWork] = useState<Work>({});
  const desk = useRef<Desk | undefined>(undefined);
  const stop = useRef(() => {});
  const lastFile = useRef<File | undefined>(undefined);

  useEffect(() => {
    desk.current ??= newDesk();
    if (!request) return;
    const { source, choices } = request;
    const mine = desk.current;
    const { worker } = mine;
    let running = true;
    const update = (changes: Work): void => {
      if (running) setWork((old) => ({ ...old, ...changes }));
    };
    const onProgress = proxy((progress: Progress) => update({ progress }));

    async function run(request: Request): Promise<Work> {
      if (mine.opened?.source !== source) {
        mine.opened = undefined;
        mine.opened = { source, table: await worker.call((api) => api.read(source, onProgress)) };
      }
      const { table } = mine.opened;
      const target = choices.target ?? table.target;
      if (target === undefined) return { table };
      update({ table, progress: { stage: "fitting", done: 0, total: 1 } });
      const view = await worker.call((api) => api.fit({ ...choices, target }, onProgress));
      return { fitted: { view, request, worker, serial: fits++ } };
    }

    function failure(error: unknown): Work {
      const message = messageOf(error);
      if (mine.opened) return { fitted: undefined, problem: { title: "This model could not be fitted", message } };
      return {
        table: undefined,
        fitted: undefined,
        problem: { title: `${source.file.name} could not be read`, message },
      };
    }

    const sameFile = lastFile.current === source.file;
    lastFile.current = source.file;
    const progress = { stage: "reading", done: 0, total: 1 };
    setWork(({ table, fitted }) => (sameFile ? { table, fitted, progress } : { progress }));
    void run(request)
      .catch(failure)
      .then((outcome) => {
        update({ ...outcome, progress: undefined });
        running = false;
      });

    stop.current = () => {
      if (!running) return;
      running = false;
      worker.end();
      desk.current = undefined;
    };
    return stop.current;
  }, [request]);

  function cancel(): void {
    stop.current();
    setWork(({ table }) => ({ table, cancelled: true }));
  }

  return { ...work, cancel };
}
