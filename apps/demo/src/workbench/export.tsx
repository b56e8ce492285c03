import { Card } from "@shrinkfit/plots/panels";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Segments } from "../ui/fields.js";
import { messageOf, Problem } from "../ui/problem.js";
import { command, typescript } from "./recipes.js";
import type { Fitted } from "./use-fit.js";

const downloads = [
  { kind: "model", label: "Model", file: "model.json" },
  { kind: "predictions", label: "Predictions", file: "predictions.csv" },
  { kind: "report", label: "Report", file: "report.html" },
] as const;

const recipes = { command, typescript };
type Language = keyof typeof recipes;

// The browser reads the file after the click has returned.
const REVOKE_MILLISECONDS = 60_000;

function save(blob: Blob, name: string): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), REVOKE_MILLISECONDS);
}

export function Export({ fitted: { worker, request, view }, lambda }: { fitted: Fitted; lambda?: number }): VNode {
  const [language, setLanguage] = useState<Language>("command");
  const [copied, setCopied] = useState<string>();
  const [failure, setFailure] = useState<string>();
  const { source, choices } = request;
  const options = { ...choices, target: view.target, lambda };
  const text = recipes[language]({ path: source.file.name, reading: source.reading, options });

  function attempt(action: () => Promise<void>): void {
    setFailure(undefined);
    action().catch((error) => setFailure(messageOf(error)));
  }

  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(text);
    setCopied(text);
  }

  return (
    <Card
      title="Take it with you"
      caption="Everything here is at the λ above. The command line predicts with the model file."
    >
      <div class="buttons">
        {downloads.map(({ kind, label, file }) => (
          <button
            key={kind}
            type="button"
            class={kind === "model" ? "button primary download" : "button download"}
            aria-label={`Download the ${kind}`}
            onClick={() => attempt(async () => save(await worker.call((api) => api[kind](lambda)), file))}
          >
            {label}
          </button>
        ))}
      </div>
      {failure && <Problem title="That did not work" message={failure} />}
      <div class="recipe-bar">
        <Segments<Language>
          label="Repeat this fit"
          value={language}
          options={[
            ["command", "Shell"],
            ["typescript", "TypeScript"],
          ]}
          onChange={setLanguage}
        />
        <button type="button" class="button" aria-live="polite" onClick={() => attempt(copy)}>
          {copied === text ? "Copied" : "Copy"}
        </button>
      </div>
      <pre class="recipe">{text}</pre>
    </Card>
  );
}
