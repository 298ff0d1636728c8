import { saved } from '../common/saved.ts';

export const shelf = saved('store.shelf', { set: '', card: '' });
