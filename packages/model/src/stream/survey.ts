import type { Notice } from "@shrinkfit/core";
import { failure, text } from "@shrinkfit/core";
import { checkWidth, familyKind } from "@shrinkfit/solvers/internal";
import {
  type CellOptions,
  type Chunk,
  type Format,
  mergeProfiles,
  type Profile,
  type Reading,
  settleProfile,
  type Table,
} from "@shrinkfit/tables";
import { MAX_FOLDS } from "@shrinkfit/validation/stream";
import { assignRoles, type Roles, responseColumns } from "../data/roles.js";
import { completeRows, type UsableRows, usableRows } from "../data/rows.js";
import { labelsIn, type Sample, vectorIn, wholeTable } from "../data/sample.js";
import {
  type ColumnStatistics,
  describeRows,
  MAX_CLASSES,
  mergeStatistics,
  type TableStatistics,
} from "../data/statistics.js";
import type { ModelOptions } from "../types/options.js";
import { type Halvings, thin } from "./levels.js";
import { checkSameColumns, type Header, type Pass, padded, type Shard } from "./shard.js";

/** Which rows are fitted. */
export interface Selection {
  roles: Roles;
  readings: ReadonlyMap<string, Reading>;
  /** A row with a missing cell in one of these is left out. */
  complete: string[];
  /** Such a row is an error instead. */
  refuse?: boolean;
}

export interface SurveyRequest {
  options: ModelOptions;
  cells: CellOptions;
  /** Absent in the first pass, where each chunk is read in the light of the rows before it. */
  selection?: Selection;
}

/** The rows that a shard gives to the fit. */
export interface Census extends Shard {
  rows: number;
  /** Those of each value of the target, while it may be a class. */
  values: Map<string | number, number>;
}

export interface Findings {
  roles: Roles;
  statistics: TableStatistics;
  halvings: Halvings;
  foldLabels: Set<string>;
}

/** What the first pass learns. Only `shards` grows with the data, by an entry a shard. */
export interface Survey {
  header?: Header;
  format?: Format;
  profile?: Profile;
  /** By their JSON, so that each is there once. */
  notices: Map<string, Notice>;
  findings?: Findings;
  /** Each way that a column was read for the findings. They hold only if all agree with the whole profile. */
  ways: Map<string, [name: string, reading: Reading]>;
  /** Some rows are not in the findings. */
  partial: boolean;
  shards: Census[];
}

export function neededColumns(roles: Roles): string[] {
  return [...responseColumns(roles), roles.fold, ...roles.features].filter((name) => name !== undefined);
}

export function selectRows(chunk: Table, { roles, readings, complete, refuse = false }: Selection): UsableRows {
  const rows = usableRows(wholeTable(padded(chunk, readings)), roles);
  return complete.length > 0 ? completeRows(rows, complete, refuse) : rows;
}

function foldLabelsIn(sample: Sample, name: string | undefined): Set<string> {
  if (name === undefined) return new Set();
  const { levels, codes } = labelsIn(sample, name);
  return new Set(Array.from(new Set(codes), (code) => levels[code]));
}

function describe(rows: UsableRows, roles: Roles, halvings: Halvings): Findings {
  const { sample } = rows;
  const all = describeRows(rows, roles);
  const statistics = { ...all, features: all.features.map((column) => thin(column, halvings)) };
  return { roles, statistics, halvings, foldLabels: foldLabelsIn(sample, roles.fold) };
}

function mergeFindings(own: Findings | undefined, more: Findings, { foldColumn = "" }: ModelOptions): Findings {
  const foldLabels = new Set([...(own?.foldLabels ?? []), ...more.foldLabels]);
  if (foldLabels.size > MAX_FOLDS) {
    throw failure(
      "cannot-stream",
      text`column ${{ column: foldColumn }} names over ${MAX_FOLDS} folds, which is the most that can be streamed`,
      RangeError,
    );
  }
  if (!own) return more;
  const { halvings, roles } = own;
  for (const [name, times] of more.halvings) halvings.set(name, Math.max(times, halvings.get(name) ?? 0));
  const merged = mergeStatistics(own.statistics, more.statistics, roles);
  const statistics = {
    ...merged,
    target: thin(merged.target, halvings),
    features: merged.features.map((column) => thin(column, halvings)),
  };
  return { roles, statistics, halvings, foldLabels };
}

function countValues({ values }: Census, sample: Sample, target: ColumnStatistics, { family }: ModelOptions): void {
  const most = (family && familyKind(family).link === "softmax") || !target.numbers ? MAX_CLASSES : 2;
  const add = (value: string | number, rows: number): unknown => values.set(value, (values.get(value) ?? 0) + rows);
  if (values.size > most) return;
  if (!target.numbers) for (const [label, rows] of target.counts) add(label, rows);
  else {
    const numbers = vectorIn(sample, target.name).values;
    for (let row = 0; row < numbers.length && values.size <= most; row++) add(numbers[row], 1);
  }
}

/** Notes how a chunk's columns were read, and returns whether all that are needed could be. */
function noteWays({ ways }: Survey, { columns, profile }: Chunk, roles: Roles): boolean {
  const needed = new Set(neededColumns(roles));
  return columns.every((column, j) => {
    if (!needed.has(column.name)) return true;
    if (column.type === "unreadable") return false;
    const { numbers = 1, dates = 0, texts = 0, measures = 0 } = profile.columns[j] ?? {};
    const way: [string, Reading] = [column.name, column.reading];
    // A column that has had no value yet reads alike in every way.
    if (column.type === "text" || numbers + dates + texts + measures > 0) ways.set(JSON.stringify(way), way);
    return true;
  });
}

const namesOf = ({ columns }: Table): string[] => columns.map(({ name }) => name);

function empty(): Survey {
  return { notices: new Map(), ways: new Map(), partial: false, shards: [] };
}

function merge({ options }: SurveyRequest, own: Survey, more: Survey): Survey {
  if (!own.header || !own.profile) return more;
  if (!more.header || !more.profile) return own;
  const sparse = own.format === "libsvm" && more.format === "libsvm";
  if (!sparse) checkSameColumns(own.header, more.header);
  const [width, otherWidth] = [own, more].map(({ findings }) => findings?.statistics.features.length);
  const partial = own.partial || more.partial || width !== otherWidth;
  return {
    header: more.header.names.length > own.header.names.length ? more.header : own.header,
    format: own.format,
    profile: mergeProfiles(own.profile, more.profile),
    notices: new Map([...own.notices, ...more.notices]),
    findings: partial ? undefined : more.findings && mergeFindings(own.findings, more.findings, options),
    ways: new Map([...own.ways, ...more.ways]),
    partial,
    shards: own.shards.concat(more.shards),
  };
}

async function absorb(
  request: SurveyRequest,
  sums: Survey,
  shard: Shard,
  chunks: AsyncIterable<Chunk>,
): Promise<Survey> {
  const { options, selection, cells } = request;
  const survey = empty();
  const census: Census = { ...shard, rows: 0, values: new Map() };
  let roles = selection?.roles;
  let last: Chunk | undefined;
  for await (const chunk of chunks) {
    if (!roles) {
      if (sums.header && chunk.format !== "libsvm" && chunk.format !== "jsonl") {
        checkSameColumns(sums.header, { file: shard.name, names: namesOf(chunk) });
      }
      roles = assignRoles(chunk, options);
      checkWidth(roles.features.length, 1, 1);
    }
    if (!selection)
      survey.partial ||= !noteWays(survey, chunk, roles) || chunk.columns.length > (last ?? chunk).columns.length;
    last = chunk;
    if (survey.partial) continue;
    const rows = selectRows(chunk, selection ?? { roles, readings: new Map(), complete: [] });
    const found = describe(rows, roles, survey.findings?.halvings ?? new Map());
    survey.findings = mergeFindings(survey.findings, found, options);
    census.rows += rows.sample.rows;
    countValues(census, rows.sample, found.statistics.target, options);
  }
  if (!last) return sums;
  // How the columns are read is settled later, for all shards together.
  const provisional = new Set(settleProfile(last.profile, cells).notices.map(({ code }) => code));
  const settled = last.notices.filter(({ code }) => !provisional.has(code));
  return merge(request, sums, {
    ...survey,
    header: { file: shard.name, names: namesOf(last) },
    format: last.format,
    profile: last.profile,
    notices: new Map(settled.map((notice) => [JSON.stringify(notice), notice])),
    shards: [census],
  });
}

/** Learns the columns: how to read them, their levels and ranges, and how many rows each shard gives. */
export const surveying: Pass<SurveyRequest, Survey> = { empty, absorb, merge };
