const MOST_POINTS = 1200;

/** Evenly spaced points, few enough to draw smoothly. */
export function thin<Point>(points: readonly Point[]): Point[] {
  const step = Math.ceil(points.length / MOST_POINTS);
  return points.filter((_, at) => at % step === 0 || at === points.length - 1);
}
