/** Whether a name holds what was typed, in any case. */
export function matches(name: string, typed: string): boolean {
  return name.toLowerCase().includes(typed.trim().toLowerCase());
}
