import { counted, failure, quote, text } from "@shrinkfit/core";
import { type CellOptions, type Column, settleProfile } from "@shrinkfit/tables";
import { labelKey, mergeSpellings, readsAlike, writeDate } from "@shrinkfit/tables/internal";
import { planDeal } from "@shrinkfit/validation/stream";
import { assignRoles } from "../data/roles.js";
import { MAX_CLASSES, requireRows } from "../data/statistics.js";
import { columnsWithGaps } from "../features/columns.js";
import { type Plan, planTable } from "../features/plan.js";
import { DEFAULT_SEED } from "../fitting/splits.js";
import { needsAssessment, splitOf } from "../options/conflicts.js";
import type { Source } from "../result/assemble.js";
import type { ModelOptions } from "../types/options.js";
import { withSampledLevels } from "./levels.js";
import type { Division } from "./rows.js";
import { compareShards, type Header } from "./shard.js";
import { type Findings, neededColumns, type Selection, type Survey } from "./survey.js";
import type { Passes } from "./tasks.js";

/** The features that words may fill a stream up to. Its time and memory grow with their square. */
const ROOM = 1000;

/** All that is decided before any sums are taken. */
export interface Surveyed {
  source: Source;
  selection: Selection;
  plan: Plan;
  division: Division;
  /** The name of the cross-validation. */
  description: string;
}

function settle(survey: Survey, options: ModelOptions, cells: CellOptions): Pick<Surveyed, "source" | "selection"> {
  const { header, profile, format } = survey;
  if (!header || !profile) throw failure("no-rows", "the input has no rows of data");
  const { readings, causes, notices } = settleProfile(profile, cells);
  const columns = header.names.map((name): Column => {
    if (format === "libsvm") readings.set(name, { type: "number" });
    return { type: "unreadable", name, problem: "" };
  });
  const roles = assignRoles({ columns, source: header.file }, options);
  const cause = neededColumns(roles)
    .map((name) => causes.get(name))
    .find(Boolean);
  if (cause) throw failure("unreadable-column", cause);
  const read = header.names.map((name) => ({
    name,
    type: readings.get(name)?.type ?? ("unreadable" as const),
    reading: readings.get(name),
  }));
  return {
    source: { columns: read, notices: [...survey.notices.values(), ...notices], na: cells.na },
    selection: { roles, readings, complete: [] },
  };
}

function divide(
  { shards }: Survey,
  { foldLabels, statistics }: Findings,
  plan: Plan,
  options: ModelOptions,
): Pick<Surveyed, "division" | "description"> {
  const { roles, target } = plan;
  const stratified =
    roles.fold === undefined && target.labels !== undefined && splitOf(options, target.family) === "stratified";
  const classOf = new Map(target.labels?.map((label, code) => [labelKey(label), target.swapped ? 1 - code : code]));
  const write = statistics.target.type === "date" ? writeDate : String;
  const sizes = stratified ? Array.from(classOf, () => 0) : [0];
  let rows = 0;
  const starts: Division["starts"] = new Map();
  for (const shard of shards.toSorted(compareShards)) {
    starts.set(String(shard.place), { position: rows, rows: shard.rows, ofClasses: [...sizes] });
    rows += shard.rows;
    if (!stratified) sizes[0] = rows;
    for (const [value, count] of stratified ? shard.values : []) {
      sizes[classOf.get(labelKey(typeof value === "number" ? write(value) : value)) as number] += count;
    }
  }
  const seed = options.seed ?? DEFAULT_SEED;
  const common = { starts, rows, seed };
  if (!needsAssessment(options)) return { division: { ...common, folds: 0 }, description: "" };
  if (roles.fold === undefined) {
    const deal = planDeal(sizes, options.folds, seed);
    const description = `${deal.folds}-fold ${stratified ? "stratified " : ""}cross-validation`;
    return { division: { ...common, folds: deal.folds, deal }, description };
  }
  const { levels } = mergeSpellings(Array.from(foldLabels, (label) => [label, 1] as const));
  if (levels.length < 2)
    throw failure(
      "too-few-folds",
      text`column ${{ column: roles.fold }} must name at least 2 folds, but it names 1`,
      RangeError,
    );
  const byLabel = new Map(levels.map((level, fold) => [labelKey(level), fold]));
  return {
    division: { ...common, folds: levels.length, byLabel },
    description: `${levels.length}-fold cross-validation by ${quote(roles.fold)}`,
  };
}

/**
 * What `studyTable` does, in one pass. It takes another if a later row changes how a column is read, and one more to
 * leave out the rows with missing cells.
 */
export async function surveyShards(passes: Passes, options: ModelOptions, cells: CellOptions): Promise<Surveyed> {
  const { signal: _, onProgress: __, ...plain } = options;
  const request = { options: plain, cells };
  let survey = await passes.run("survey", request);
  const { source, selection } = settle(survey, options, cells);
  const { roles, readings } = selection;
  passes.readWith(readings);
  const misread = [...survey.ways.values()].some(([name, reading]) => !readsAlike(reading, readings.get(name)));
  if (survey.partial || misread) survey = await passes.run("survey", { ...request, selection });

  const statisticsOf = ({ statistics, halvings }: Findings): Findings["statistics"] => {
    if (halvings.has(roles.target)) {
      throw failure(
        "too-many-classes",
        text`the target ${{ column: roles.target }} has over ${counted(MAX_CLASSES, "label")}, so they are not classes`,
      );
    }
    const byName = new Map(statistics.features.map((column) => [column.name, column]));
    const features = roles.features.flatMap((name) => byName.get(name) ?? []);
    return withSampledLevels({ ...statistics, features }, halvings, roles, options);
  };
  if ((options.missing ?? "mean") !== "mean") {
    selection.complete = columnsWithGaps(statisticsOf(survey.findings as Findings), roles, options);
    selection.refuse = options.missing === "error";
    if (selection.complete.length > 0) survey = await passes.run("survey", { ...request, selection });
  }
  const findings = survey.findings as Findings;
  requireRows(findings.statistics, survey.shards.length > 1 ? "the input" : (survey.header as Header).file);
  const plan = planTable(statisticsOf(findings), roles, options, ROOM);
  for (const decision of plan.leftOut) {
    decision.statistics =
      findings.statistics.features.find(({ name }) => name === decision.statistics.name) ?? decision.statistics;
  }
  return { source, selection, plan, ...divide(survey, findings, plan, options) };
}
