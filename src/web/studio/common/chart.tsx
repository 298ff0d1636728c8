import type * as Plot from '@observablehq/plot';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { serverReachable } from '../../ui/lazy.tsx';

type Marks = typeof import('./plot-marks.ts').plotMarks;

interface Props {
  /** What the plot shows, for those who can't see it. */
  label: string;
  height: number;
  /** It is drawn again when one of these changes. */
  of: readonly unknown[];
  options(marks: Marks, width: number): Plot.PlotOptions;
}

let library: typeof import('./plot-marks.ts') | undefined;

async function loadPlot(onOutage: () => void) {
  if (!library) await serverReachable(onOutage);
  library ??= await import('./plot-marks.ts');
  return library;
}

/** A plot as wide as its place. The plotting library is fetched when the first is shown. */
export function Chart({ label, height, of, options }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setWidth(holder.current!.clientWidth));
    observer.observe(holder.current!);
    return () => observer.disconnect();
  }, []);
  useEffect(() => {
    let isWanted = width > 0;
    const show = (content: Node | string) => isWanted && holder.current!.replaceChildren(content);
    loadPlot(() => show('The server can’t be reached. The plot will appear as soon as it is back.')).then(
      ({ plot, plotMarks }) => {
        if (!isWanted) return;
        const drawn = plot({
          width,
          height,
          style: { font: '13px var(--text)' },
          ...options(plotMarks, width),
        });
        drawn.setAttribute('aria-hidden', 'true');
        show(drawn);
      },
      () => show('The plot could not be fetched. Reload the page to try again.'),
    );
    return () => {
      isWanted = false;
    };
  }, [width, height, ...of]);
  return <div ref={holder} class="chart" role="img" aria-label={label} style={{ height: `${height}px` }} />;
}

const MAX_POINTS = 1200;

/** Evenly spaced points, few enough to draw smoothly. */
export function downsample<Point>(points: readonly Point[]): Point[] {
  const step = Math.ceil(points.length / MAX_POINTS);
  return points.filter((_, at) => at % step === 0 || at === points.length - 1);
}
