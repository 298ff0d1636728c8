/** The marks that the studio draws with. Naming them keeps the rest of the library out of the bundle. */
import { areaY, barX, dot, line, pointer, pointerX, ruleX, ruleY, text, tip } from '@observablehq/plot';

export { plot } from '@observablehq/plot';

export const plotMarks = { areaY, barX, dot, line, pointer, pointerX, ruleX, ruleY, text, tip };
