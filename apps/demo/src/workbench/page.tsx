import type { VNode } from "preact";

export function Workbench(): VNode {
  return <h1>Workbench</h1>;
}
