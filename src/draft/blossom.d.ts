declare module 'edmonds-blossom-fixed' {
  /** The matching of greatest weight: for each vertex its partner, or -1. */
  export default function blossom(edges: [number, number, number][], maxCardinality?: boolean): number[];
}
