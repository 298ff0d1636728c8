import { persistedRecord } from '../../client/storage.ts';

export const selection = persistedRecord('studio.store.shelf', { set: '', card: '' });
