import cars from "@observablehq/sample-datasets/cars.csv?url";
import diamonds from "@observablehq/sample-datasets/diamonds.csv?url";
import penguins from "@observablehq/sample-datasets/penguins.csv?url";
import { unreachable } from "../ui/problem.js";
import { type Choices, openSource, type Request } from "./request.js";

export interface Example {
  name: string;
  url: string;
  credit: string;
  choices: Choices;
}

export const examples: Example[] = [
  { name: "cars", url: cars, credit: "1983 ASA Data Exposition", choices: { target: "economy (mpg)" } },
  { name: "penguins", url: penguins, credit: "Kristen Gorman, Palmer Station", choices: { target: "species" } },
  { name: "diamonds", url: diamonds, credit: "ggplot2", choices: { target: "price", degree: 2, logTarget: true } },
];

export async function loadExample({ name, url, credit, choices }: Example): Promise<Request> {
  const response = await fetch(url).catch(() => undefined);
  const bytes = response?.ok ? await response.blob().catch(() => undefined) : undefined;
  if (!bytes) throw unreachable(`The example “${name}”`);
  return { source: await openSource(new File([bytes], `${name}.csv`), credit), choices };
}
