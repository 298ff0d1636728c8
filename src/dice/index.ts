export { CardmillError, type Problem } from '../core/errors.ts';
