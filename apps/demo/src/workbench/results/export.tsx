import { Card } from "@shrinkfit/plots/panels";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Download, Downloads } from "../../ui/download.js";
import { Segments } from "../../ui/fields.js";
import { command, typescript } from "../recipes.js";
import type { Request } from "../request.js";
import { fitter } from "../work/client.js";
import type { ModelView } from "../work/model-view.js";

const recipes = { command, typescript };
type Language = keyof typeof recipes;

function Recipe({ request }: { request: Request }): VNode {
  const [language, setLanguage] = useState<Language>("command");
  const [copy, setCopy] = useState<{ text: string; outcome: string }>();
  const text = recipes[language](request);

  async function copyText(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopy({ text, outcome: "Copied" });
    } catch {
      setCopy({ text, outcome: "Not allowed: select it below" });
    }
  }

  return (
    <>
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
        <button type="button" class="button" aria-live="polite" onClick={copyText}>
          {copy?.text === text ? copy.outcome : "Copy"}
        </button>
      </div>
      <pre class="recipe">{text}</pre>
    </>
  );
}

/** Everything here follows from the one model that the page shows. */
export function Export({ request, model: { model, look } }: { request: Request; model: ModelView }): VNode {
  const files: Download[] = [
    { what: "model", label: "Model", file: "model.json", make: () => fitter.call((api) => api.modelFile(model)) },
    {
      what: "report",
      label: "Report",
      file: "report.html",
      make: () => fitter.call((api) => api.report(request, look)),
    },
    {
      what: "predictions",
      label: "Predictions for the training rows",
      file: "training-predictions.csv",
      make: () => fitter.call((api) => api.trainingRows(request, look)),
    },
  ];
  return (
    <Card
      title="Take it with you"
      caption="Everything here is the model above, at its λ. The predictions name each row, and hold both its held-out prediction, which the charts show, and its training fit."
    >
      <Downloads downloads={files} primary />
      <Recipe
        request={{
          ...request,
          choices: { ...request.choices, pickLambda: look.lambda, cutoff: look.cutoff ?? request.choices.cutoff },
        }}
      />
    </Card>
  );
}
