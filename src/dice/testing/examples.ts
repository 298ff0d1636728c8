import chances from '../../../examples/dice/chances.jsonl?raw';

export const [slugger, leadoff, sinker] = chances
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
