/** For a worker: repeats nothing while it is asked for the same thing. */
export function rememberLast<Input, Output>(work: (input: Input) => Output): (input: Input) => Output {
  let last: { key: string; output: Output } | undefined;
  return (input) => {
    const key = JSON.stringify(input);
    if (last?.key !== key) last = { key, output: work(input) };
    return last.output;
  };
}
