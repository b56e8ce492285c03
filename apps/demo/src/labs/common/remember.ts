/** Keeps the last answer, so that moving λ does not repeat work that does not depend on it. */
export function rememberLast<Input, Output>(compute: (input: Input) => Output): (input: Input) => Output {
  let last: { key: string; output: Output } | undefined;
  return (input) => {
    const key = JSON.stringify(input);
    if (last?.key !== key) last = { key, output: compute(input) };
    return last.output;
  };
}
