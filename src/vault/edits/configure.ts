import { isAbsolute } from 'node:path';
import { Refusal } from '../../core/refusal';
import { setInJson } from '../../disk/json';
import type { ReadText } from '../../disk/writer';
import { createPlan, rewriteFile, type Plan } from '../../sources/contract/plan';
import { CONFIG_PATH, Config, parseConfig } from '../settings/config/config';
import { isWithin, pathWithin, tidyPath } from '../../disk/paths';
import type { VaultScan } from '../notes/scan';

export async function planExclusion(
  { files, layout }: VaultScan,
  given: string,
  read: ReadText,
): Promise<Plan> {
  const tidy = tidyPath((isAbsolute(given) && pathWithin(files.root, given)) || given);
  if (!tidy || !files.has(tidy))
    throw new Refusal('not-found', `The vault has no folder "${given}" to exclude.`);
  const folder = files.spell(tidy);
  if (isWithin(layout.dailyFolder, folder)) {
    throw new Refusal('unsupported', `${folder} holds the daily notes, so it was not excluded.`);
  }
  const text = await read(CONFIG_PATH);
  return createPlan({
    message: `Excluded ${folder}, in ${CONFIG_PATH}`,
    path: CONFIG_PATH,
    files: [rewriteFile(CONFIG_PATH, text, withExclusion(text, folder))],
  });
}

function withExclusion(text: string | undefined, folder: string): string {
  const { exclude } = Config.strip().parse(parseConfig(text));
  const glob = `${folder.replace(/[\\*?[\]{}()!+@|^$"]/g, '\\$&')}/**`;
  if (text !== undefined && exclude.includes(glob)) return text;
  return setInJson(text, ['exclude', exclude.length], glob);
}
