import { quote } from "@shrinkfit/core";
import type { CategoryColumn, ModelColumn, NumberColumn } from "./columns.js";
import type { LinkName, Model } from "./model.js";
import type { Factor, ModelTerm } from "./terms.js";

interface Category extends CategoryColumn {
  pooled: string[];
  baseline: string[];
  shares: number[];
}

/** In version 1 each column gives features in turn, and a factor is a feature's position and a degree. */
export interface Version1 extends Omit<Model, "version" | "link" | "columns" | "terms"> {
  version: 1;
  columns: (NumberColumn | Category)[];
  terms: (Omit<ModelTerm, "factors"> & { factors: [feature: number, degree: number][] })[];
}

/** Each family's link, and the power of the mean that its residuals were measured in. */
const FAMILIES: Record<string, [link: LinkName, power?: number]> = {
  gaussian: ["identity"],
  huber: ["identity"],
  binomial: ["logit"],
  multinomial: ["softmax"],
  poisson: ["log", 0.5],
  gamma: ["log", 1],
};

function featuresOf(old: NumberColumn | Category, refuse: (problem: string) => never): Factor[] {
  const column = old.name;
  const missing: Factor[] = old.indicator ? [{ kind: "missing", column }] : [];
  if (old.type !== "category") {
    return [old.axis ? { kind: "polynomial", column, degree: 1 } : { kind: "value", column }, ...missing];
  }
  const groups = [...old.levels.map((level) => [level]), old.pooled].filter((labels) => labels.length > 0);
  const features = [...groups.map((labels): Factor => ({ kind: "level", column, labels })), ...missing];
  if (features.length !== old.shares.length) refuse(`the shares of ${quote(column)} do not match`);
  return features.map((feature, slot) => ({ ...feature, share: old.shares[slot] }));
}

function columnOf(old: NumberColumn | Category): ModelColumn {
  if (old.type !== "category") return old;
  const { name, type, indicator, levels, pooled, baseline } = old;
  return { name, type, indicator, levels: [...baseline, ...levels, ...pooled] };
}

/** The same model in version 2. Its pooled labels stay, since it predicts otherwise for them than for unseen ones. */
export function migrate(old: Version1, refuse: (problem: string) => never): Model {
  const { family, labels, residuals, smearing } = old;
  const [link, power] = FAMILIES[family] ?? refuse("its family is unknown");
  if (link === "logit" && !labels) refuse(`its labels do not suit the ${link} link`);
  const features = old.columns.flatMap((column) => featuresOf(column, refuse));
  const terms = old.terms.map((term) => ({
    ...term,
    factors: term.factors.map(([j, degree]): Factor => {
      const feature = features[j];
      if (feature?.kind === "polynomial") return { ...feature, degree };
      return feature && degree === 1 ? feature : refuse(`the term ${quote(term.name)} does not match the columns`);
    }),
  }));
  return {
    ...old,
    version: 2,
    link: smearing === undefined ? link : "log",
    columns: old.columns.map(columnOf),
    terms,
    ...(residuals && power && { residuals: { ...residuals, power, bounds: [0, Number.MAX_VALUE] } }),
  };
}
