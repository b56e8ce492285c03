import type { Validation } from "@shrinkfit/model";
import { formatNumber } from "@shrinkfit/plots";
import type { VNode } from "preact";
import { Slider } from "../../ui/fields.js";

interface TunerProps {
  validation: Validation;
  /** A position in the grid of λ. */
  index: number;
  onChange(index: number): void;
}

export function Tuner({ validation: { parameter, grid, indexMin, index1se }, index, onChange }: TunerProps): VNode {
  const shortcuts = [
    ["Lowest error", indexMin],
    ["Simplest within 1 SE", index1se],
  ] as const;
  return (
    <div class="card tuner">
      <Slider
        label={parameter === "size" ? "Subset size" : "λ, from strong to weak"}
        text={formatNumber(grid[index])}
        position={index}
        min={0}
        max={grid.length - 1}
        step={1}
        onInput={onChange}
      />
      <div class="buttons">
        {shortcuts.map(([label, position]) => (
          <button
            key={label}
            type="button"
            class="button"
            aria-pressed={index === position}
            onClick={() => onChange(position)}
          >
            {label}
          </button>
        ))}
      </div>
    </div>
  );
}
