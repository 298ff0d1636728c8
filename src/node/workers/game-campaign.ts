import { type Campaign, type CampaignOptions, playCampaign } from '../../game/bots/campaign.ts';
import type { Game } from '../../game/model.ts';
import { loadGameFolder } from '../game-folder.ts';

export interface CampaignTask extends CampaignOptions {
  dir: string | undefined;
}

// A pool serves one command, and so one game.
let game: Promise<Game> | undefined;

export default async function run(task: CampaignTask): Promise<Campaign> {
  game ??= loadGameFolder(task.dir);
  return playCampaign(await game, task);
}
