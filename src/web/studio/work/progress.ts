export interface Progress {
  done: number;
  total: number;
  /** What is being counted, such as `cards built`. */
  unit: string;
}

export type Report = (progress: Progress) => void;
