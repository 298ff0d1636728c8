import { z } from 'zod';
import { builtInContract, contractNames } from '../../dice/baseball/contracts.ts';
import { contractSchema } from '../../dice/contract-file.ts';
import * as api from '../../protocol/dice-store.ts';
import { isRecord } from '../../tables/json.ts';
import { check, refusal } from '../refusal.ts';
import { readJson } from './card-text.ts';
import { asContract, deleteContract, findContract, saveContract, savedContracts } from './contracts.ts';
import { type Operation, PARAMETERS } from './operation.ts';
import { applyRebuild, planRebuild } from './rebuild.ts';
import * as sets from './sets.ts';

const choiceIn = (body: string) => check(PARAMETERS.name, check(api.contractChoice, readJson(body)).contract);

export const setOperations: Operation[] = [
  {
    id: 'listSets',
    method: 'GET',
    path: '/cardsets',
    summary: 'List the card sets',
    access: 'open',
    answers: { schema: api.cardSetList },
    run: ({ store }) => sets.listSets(store.db),
  },
  {
    id: 'getSet',
    method: 'GET',
    path: '/cardsets/:set',
    summary: "A set's default contract, and its players' overrides",
    access: 'open',
    answers: { schema: api.cardSet },
    run: ({ store, set }) => store.snapshot((tx) => sets.describeSet(tx, set)),
  },
  {
    id: 'putSet',
    method: 'PUT',
    path: '/cardsets/:set',
    summary: 'Make a set, or change its default contract; no card changes',
    access: 'operator',
    takes: { schema: api.contractChoice },
    answers: { schema: api.cardSet },
    run: ({ store, set, body }) => store.write((tx) => sets.chooseDefault(tx, set, choiceIn(body))),
  },
  {
    id: 'deleteSet',
    method: 'DELETE',
    path: '/cardsets/:set',
    summary: 'Delete a set with its cards and overrides',
    access: 'operator',
    run: ({ store, set }) => store.write((tx) => sets.deleteSet(tx, set)),
  },
  {
    id: 'putOverride',
    method: 'PUT',
    path: '/cardsets/:set/overrides/:player',
    summary: 'Give a player a contract of their own; no card changes',
    access: 'operator',
    takes: { schema: api.contractChoice },
    answers: { schema: api.cardSet },
    run: ({ store, set, player, body }) =>
      store.write((tx) => sets.override(tx, set, player, choiceIn(body))),
  },
  {
    id: 'deleteOverride',
    method: 'DELETE',
    path: '/cardsets/:set/overrides/:player',
    summary: "Return a player to the set's default contract",
    access: 'operator',
    answers: { schema: api.cardSet },
    run: ({ store, set, player }) => store.write((tx) => sets.override(tx, set, player)),
  },
  {
    id: 'previewRebuild',
    method: 'GET',
    path: '/cardsets/:set/rebuild',
    summary: 'What fitting every card again from its raw chances would change; nothing is stored',
    access: 'operator',
    answers: { schema: api.rebuild },
    run: async ({ store, fitter, set }) => (await planRebuild(store, fitter, set)).report,
  },
  {
    id: 'rebuild',
    method: 'POST',
    path: '/cardsets/:set/rebuild',
    summary: 'Make exactly the changes that were previewed',
    access: 'operator',
    takes: { schema: api.rebuildRequest },
    answers: { schema: api.rebuild },
    conflict: 'The changes would no longer be those of the preview.',
    run: ({ store, fitter, set, body }) =>
      applyRebuild(store, fitter, set, check(api.rebuildRequest, readJson(body)).plan),
  },
];

export const contractOperations: Operation[] = [
  {
    id: 'listContracts',
    method: 'GET',
    path: '/contracts',
    summary: 'List the built-in and the saved contracts',
    access: 'open',
    answers: {
      schema: z.object({
        contracts: z.array(z.object({ name: z.string(), builtIn: z.boolean(), contract: contractSchema })),
      }),
    },
    async run({ store }) {
      const all = [...contractNames.map(builtInContract), ...(await savedContracts(store.db))];
      return {
        contracts: all.map((contract, at) => ({
          name: contract.name,
          builtIn: at < contractNames.length,
          contract,
        })),
      };
    },
  },
  {
    id: 'getContract',
    method: 'GET',
    path: '/contracts/:name',
    summary: 'A contract, as `--contract` takes it from a file',
    access: 'open',
    answers: { schema: contractSchema },
    run: ({ store, name }) => findContract(store.db, name),
  },
  {
    id: 'putContract',
    method: 'PUT',
    path: '/contracts/:name',
    summary: 'Save a custom contract; no card changes',
    access: 'operator',
    takes: { schema: contractSchema },
    answers: { schema: contractSchema },
    conflict: 'The name is that of a built-in contract.',
    async run({ store, name, body }) {
      const value = readJson(body);
      const contract = asContract(isRecord(value) ? { name, ...value } : value);
      if (contract.name !== name)
        throw refusal('bad-request', "The contract's name must be the one in the address.");
      await store.write((tx) => saveContract(tx, contract));
      return contract;
    },
  },
  {
    id: 'deleteContract',
    method: 'DELETE',
    path: '/contracts/:name',
    summary: 'Delete a saved contract',
    access: 'operator',
    conflict: 'It is built in, or a set or a player uses it.',
    run: ({ store, name }) => store.write((tx) => deleteContract(tx, name)),
  },
];
