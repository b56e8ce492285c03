import { type Message, text } from "@shrinkfit/core";

/** A row of a file, from 1. */
export interface Place {
  source?: string;
  row: number;
}

/** `sales.csv, row 12` */
export function at({ source, row }: Place): Message {
  return source ? text`${source}, ${{ row }}` : [{ row }];
}
