/** Put before a key of digits, which JavaScript would otherwise move to the front of its object, in rising order. */
const KEY_MARK = "\u2063";

const SPECIAL = /NaN|Infinity|"\d+"\s*:|(?<![\d.])\d{16}|,\s*[\]}]/;
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?|\b(?:NaN|Infinity)\b|-?\d[\d.eE+-]{15,}|,(?<![[{,]\s*,)(?=\s*[\]}])/g;
const REPLACEMENTS: Record<string, string> = { NaN: "null", Infinity: "1e999", ",": " " };

function mend(token: string, colon?: string): string {
  if (colon) return /^"\d+"/.test(token) ? `"${KEY_MARK}${token.slice(1)}` : token;
  return /^-?\d+$/.test(token) ? `"${token}"` : (REPLACEMENTS[token] ?? token);
}

/**
 * Parses JSON with its keys in the order written (see `keyName`), long whole numbers as their digits, the NaN and
 * Infinity that Python writes, and the comma that people leave after a last item.
 */
export function parseJson(text: string): unknown {
  if (!SPECIAL.test(text)) return JSON.parse(text);
  try {
    return JSON.parse(text.replace(TOKEN, mend));
  } catch (error) {
    // The fault's place in the text as it was written is the one to report.
    JSON.parse(text);
    throw error;
  }
}

/** A key as it was written. */
export const keyName = (key: string): string => (key.startsWith(KEY_MARK) ? key.slice(1) : key);
