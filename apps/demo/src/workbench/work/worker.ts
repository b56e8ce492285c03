import "../../ui/thrown.js";
import { exportModel } from "@shrinkfit/export";
import {
  type FitResult,
  type Model,
  type Progress,
  serializeModel,
  type Tuning,
  tuneModel,
  withCutoff,
} from "@shrinkfit/model";
import { renderReport } from "@shrinkfit/plots/report";
import { readTable, type Table } from "@shrinkfit/tables";
import { expose } from "comlink";
import { keyOf, libraryOptions, type Request, type Source } from "../request.js";
import { CONTROLS } from "../wording.js";
import { type FitView, viewFit } from "./fit-view.js";
import { type Look, type ModelView, viewModel, viewScores } from "./model-view.js";
import { predictFile } from "./new-rows.js";
import { type TableView, viewTable } from "./table-view.js";
import { trainingRows } from "./training-rows.js";

export type OnProgress = (progress: Progress) => void;

const PROGRESS_MILLISECONDS = 60;

function throttled(report?: OnProgress): OnProgress {
  let due = 0;
  return (progress) => {
    if (performance.now() < due) return;
    due = performance.now() + PROGRESS_MILLISECONDS;
    report?.(progress);
  };
}

/** Keeps the last answer, unless it was an error. */
function lastOnly<Value>(): (key: string, make: () => Promise<Value>) => Promise<Value> {
  let last: { key: string; value: Promise<Value> } | undefined;
  return (key, make) => {
    if (last?.key === key) return last.value;
    const mine = { key, value: make() };
    last = mine;
    mine.value.catch(() => {
      if (last === mine) last = undefined;
    });
    return mine.value;
  };
}

const [lastTable, lastTuning, lastResult] = [lastOnly<Table>(), lastOnly<Tuning>(), lastOnly<FitResult>()];

function tableOf(request: Request, onProgress?: OnProgress): Promise<Table> {
  const { source } = request;
  const { reading } = libraryOptions(request);
  const report = throttled(onProgress);
  return lastTable(keyOf({ ...source, reading: { ...reading } }), () =>
    readTable(source.file, {
      ...reading,
      onProgress: ({ done }) => report({ stage: "reading", done, total: source.file.size }),
    }),
  );
}

function tuningOf(request: Request, onProgress?: OnProgress): Promise<Tuning> {
  return lastTuning(keyOf(request.source, request.choices), async () =>
    tuneModel(await tableOf(request, onProgress), {
      ...libraryOptions(request).options,
      details: true,
      onProgress: throttled(onProgress),
    }),
  );
}

async function resultOf(request: Request, { lambda, cutoff }: Look): Promise<FitResult> {
  const result = await lastResult(keyOf(request.source, { ...request.choices, pickLambda: lambda }), async () => {
    const tuning = await tuningOf(request);
    return lambda === undefined ? tuning.result : tuning.at(lambda);
  });
  return cutoff === undefined ? result : withCutoff(result, cutoff);
}

// Each call says which fit it is about. One that this worker does not hold, as after Cancel, is made again.
const api = {
  async read(source: Source, onProgress: OnProgress): Promise<TableView> {
    return viewTable(await tableOf({ source, choices: {} }, onProgress));
  },

  async fit(request: Request, onProgress: OnProgress): Promise<FitView> {
    const start = performance.now();
    const { result } = await tuningOf(request, onProgress);
    return viewFit(result, performance.now() - start);
  },

  async view(request: Request, look: Look): Promise<ModelView> {
    return viewModel(await resultOf(request, look), look);
  },

  async scores(request: Request, look: Look): Promise<ReturnType<typeof viewScores>> {
    return viewScores(await resultOf(request, look));
  },

  async trainingRows(request: Request, look: Look): Promise<Blob> {
    const result = await resultOf(request, look);
    return trainingRows(result, await tableOf(request));
  },

  modelFile(model: Model): Blob {
    return new Blob([serializeModel(model)], { type: "application/json" });
  },

  exportModel,

  predictFile,

  async report(request: Request, look: Look): Promise<Blob> {
    const result = await resultOf(request, look);
    const { source, rowNumbers } = await tableOf(request);
    return new Blob([renderReport(result, { title: source, rowNumbers, wording: CONTROLS })], { type: "text/html" });
  },
};

export type WorkbenchApi = typeof api;

expose(api);
