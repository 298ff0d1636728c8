import { createRouter } from '../../client/router.tsx';

/** The game's addresses are `#/SCREEN/DETAIL`. */
export const { route, href, go } = createRouter('#/');
