import cars from "@observablehq/sample-datasets/cars.csv?url";
import diamonds from "@observablehq/sample-datasets/diamonds.csv?url";
import penguins from "@observablehq/sample-datasets/penguins.csv?url";
import type { Choices, Request } from "./request.js";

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
  const response = await fetch(url);
  if (!response.ok) throw new Error(`The server answered ${response.status} for ${name}.csv.`);
  return { source: { file: new File([await response.blob()], `${name}.csv`), reading: {}, credit }, choices };
}
