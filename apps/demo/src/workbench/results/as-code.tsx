import type { Notice } from "@shrinkfit/core";
import type { Exported, ExportOptions } from "@shrinkfit/export";
import type { Model } from "@shrinkfit/predict";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Download, Downloads } from "../../ui/download.js";
import { Segments } from "../../ui/fields.js";
import { EXPORT_OPTIONS } from "../declarations.js";
import { Notices } from "../notices.js";
import { type Choices, given } from "../request.js";
import { OptionFields } from "../settings/option-field.js";
import { choiceLabel } from "../wording.js";
import { fitter } from "../work/client.js";

type Target = ExportOptions["to"];

interface Offer {
  /** The options that the page has controls for. */
  options: string[];
  files: { what: string; file: string; part: keyof Pick<Exported, "text" | "types"> }[];
}

const OFFERS: Record<Target, Offer> = {
  sql: { options: ["dialect", "table", "id"], files: [{ what: "query", file: "model.sql", part: "text" }] },
  js: {
    options: [],
    files: [
      { what: "module", file: "model.js", part: "text" },
      { what: "types", file: "model.d.ts", part: "types" },
    ],
  },
  excel: { options: ["columns"], files: [{ what: "formula", file: "formula.txt", part: "text" }] },
};

/** The model as code that predicts without Shrinkfit. */
export function AsCode({ model }: { model: Model }): VNode {
  const [to, setTo] = useState<Target>("sql");
  const [choices, setChoices] = useState<Choices>({});
  const [last, setLast] = useState<{ to: Target; model: Model; notices: Notice[] }>();
  const { options, files } = OFFERS[to];
  const notices = last?.to === to && last.model === model ? last.notices : [];

  const downloads = files.map(
    ({ what, file, part }): Download => ({
      what,
      file,
      label: file,
      async make() {
        const asked = Object.fromEntries(given(choices).filter(([option]) => options.includes(option)));
        const exported = await fitter.call((api) => api.exportModel(model, { ...asked, to }));
        setLast({ to, model, notices: exported.notices });
        return new Blob([exported[part] ?? ""], { type: "text/plain" });
      },
    }),
  );

  return (
    <>
      <div class="field-bar">
        <Segments<Target>
          label={EXPORT_OPTIONS.to.label}
          value={to}
          options={(Object.keys(OFFERS) as Target[]).map((target) => [target, choiceLabel("to", target)])}
          onChange={setTo}
        />
        <OptionFields
          options={options}
          choices={choices}
          onChange={(changes) => setChoices({ ...choices, ...changes })}
        />
        <Downloads key={to} downloads={downloads} />
      </div>
      <Notices notices={notices} level="warning" />
      <Notices notices={notices} level="note" />
    </>
  );
}
