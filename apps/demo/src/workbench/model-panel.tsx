import type { FamilyName, PenaltyName } from "@shrinkfit/model";
import type { VNode } from "preact";
import { memo } from "preact/compat";
import { Checkbox, type Option, Select, Slider } from "../ui/fields.js";
import type { Choices } from "./request.js";
import type { TableView } from "./views.js";

const families: Record<FamilyName | "", string> = {
  "": "Automatic",
  gaussian: "Gaussian: a number",
  binomial: "Binomial: two classes",
  multinomial: "Multinomial: several classes",
  poisson: "Poisson: a count",
  gamma: "Gamma: a positive amount",
  huber: "Huber: a number with outliers",
};

const penalties: Record<PenaltyName, string> = {
  lasso: "Lasso",
  ridge: "Ridge",
  "elastic-net": "Elastic net",
  "group-lasso": "Group lasso, by column",
  "adaptive-lasso": "Adaptive lasso",
  "relaxed-lasso": "Relaxed lasso",
  mcp: "MCP",
  scad: "SCAD",
  l0: "L0",
  "best-subset": "Best subset",
  "first-differences": "First differences",
  "second-differences": "Second differences",
  "odd-powers": "Odd powers only",
};

const DEFAULT_L1_RATIO = 0.5;
const HIGHEST_DEGREE = 10;

function optionsOf<Value extends string>(labels: Record<Value, string>): Option<Value>[] {
  return Object.entries<string>(labels) as [Value, string][];
}

interface TargetProps {
  table?: TableView;
  target?: string;
  onChange(target: string): void;
}

/** It may list thousands of columns, so it is not drawn again for each report of progress. */
export const TargetSelect = memo(({ table, target = table?.target, onChange }: TargetProps): VNode => {
  const names = (table?.columns ?? []).map(({ name }): Option<string> => [name, name]);
  const prompt: Option<string>[] = names.some(([name]) => name === target) ? [] : [["", "Choose a column…"]];
  return (
    <Select
      label="Target"
      value={prompt.length ? "" : (target ?? "")}
      options={[...prompt, ...names]}
      onChange={onChange}
    />
  );
});

export function ModelPanel({ choices, onChange }: { choices: Choices; onChange(changes: Choices): void }): VNode {
  const { family, penalty = "lasso", l1Ratio = DEFAULT_L1_RATIO, degree = 1 } = choices;
  return (
    <>
      <Select
        label="Family"
        value={family ?? ""}
        options={optionsOf(families)}
        onChange={(value) => onChange({ family: value || undefined })}
      />
      <Select
        label="Penalty"
        value={penalty}
        options={optionsOf(penalties)}
        onChange={(value) => onChange({ penalty: value, l1Ratio: undefined })}
      />
      {penalty === "elastic-net" && (
        <Slider
          label="Share of L1"
          text={l1Ratio.toFixed(2)}
          position={l1Ratio}
          min={0.05}
          max={0.95}
          step={0.05}
          onInput={(value) => onChange({ l1Ratio: value })}
        />
      )}
      <Slider
        label="Degree"
        text={String(degree)}
        position={degree}
        min={1}
        max={HIGHEST_DEGREE}
        step={1}
        onInput={(value) => onChange({ degree: value > 1 ? value : undefined })}
      />
      <div class="checks">
        <Checkbox
          label="Products of columns"
          checked={choices.interactions}
          onChange={(on) => onChange({ interactions: on || undefined })}
        />
        <Checkbox
          label="Logarithm of the target"
          checked={choices.logTarget}
          onChange={(on) => onChange({ logTarget: on || undefined })}
        />
      </div>
    </>
  );
}
