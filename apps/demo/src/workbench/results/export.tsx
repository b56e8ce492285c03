import { Card } from "@shrinkfit/plots/panels";
import type { VNode } from "preact";
import { type Download, Downloads } from "../../ui/download.js";
import type { Request } from "../request.js";
import { fitter } from "../work/client.js";
import type { ModelView } from "../work/model-view.js";
import { AsCode } from "./as-code.js";
import { Recipe } from "./recipe.js";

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
  const { file, credit } = request.source;
  // The command below needs an example's file, which the user does not have.
  if (credit) files.push({ what: "example's data", label: "Data", file: file.name, make: () => file });
  return (
    <Card
      title="Take it with you"
      caption="Everything here is the model above, at its λ. The predictions name each row, and hold both its held-out prediction, which the charts show, and its training fit."
    >
      <Downloads downloads={files} primary />
      <AsCode model={model} />
      <Recipe
        request={{
          ...request,
          choices: { ...request.choices, pickLambda: look.lambda, cutoff: look.cutoff ?? request.choices.cutoff },
        }}
      />
    </Card>
  );
}
