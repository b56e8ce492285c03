import { renameOptions } from "@shrinkfit/tables";

/** The label of the control that sets each option. */
const CONTROLS = new Map(
  Object.entries({
    categorical: "Use as a category",
    drop: "Leave out",
    keep: "Always use",
    target: "Target",
    family: "Family",
    penalty: "Penalty",
    degree: "Degree",
    l1Ratio: "Share of L1",
    interactions: "Products of columns",
    logTarget: "Logarithm of the target",
    separator: "Separator",
    header: "Header row",
    decimal: "Decimal mark",
    dateOrder: "Date order",
    skip: "Lines to skip",
    sheet: "Sheet",
  }),
);
const CHOICES = new Map(Object.entries({ ".": "Point", ",": "Comma", dmy: "Day first", mdy: "Month first" }));

/** A message of the libraries, with the page's controls in place of their options. */
export function withControls(message: string): string {
  return renameOptions(message, (name, value) => {
    const control = CONTROLS.get(name);
    if (!control) return `the library's \`${value ? `${name}: ${value}` : name}\``;
    if (!value) return `“${control}”`;
    return `“${control}: ${CHOICES.get(value) ?? value[0].toUpperCase() + value.slice(1).replaceAll("-", " ")}”`;
  });
}
