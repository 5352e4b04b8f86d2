import { isAbsolute } from 'node:path';
import type { Change } from '../../core/answers';
import { Refusal } from '../../core/refusal';
import { formatJson } from '../../disk/json';
import { rewrite, type Writer } from '../../disk/rewrite';
import { CONFIG_PATH, Config, parseConfig } from './config';
import { isWithin, pathWithin, tidyPath } from './paths';
import { openRoot, type Visit } from './visit';

/** Works even when the configuration is wrong, since opening it is how that is mended. */
export async function createConfiguration(root: string, writer: Writer): Promise<Change> {
  const file = openRoot(root).absolute(CONFIG_PATH);
  const changed = await rewrite(file, CONFIG_PATH, (text) => text ?? '{}\n', writer);
  return { changed, message: `${CONFIG_PATH} is ready`, path: CONFIG_PATH, notices: [] };
}

export async function excludeFolder(
  { files, layout }: Visit,
  given: string,
  writer: Writer,
): Promise<Change> {
  const tidy = tidyPath((isAbsolute(given) && pathWithin(files.root, given)) || given);
  if (!tidy || !files.has(tidy))
    throw new Refusal(`The vault has no folder "${given}" to exclude.`);
  const folder = files.spell(tidy);
  if (isWithin(layout.dailyFolder, folder)) {
    throw new Refusal(`${folder} holds the daily notes, so it was not excluded.`);
  }
  const changed = await rewrite(
    files.absolute(CONFIG_PATH),
    CONFIG_PATH,
    (text) => withExclusion(text, folder),
    writer,
  );
  return {
    changed,
    message: `Excluded ${folder}, in ${CONFIG_PATH}`,
    path: CONFIG_PATH,
    notices: [],
  };
}

function withExclusion(text: string | undefined, folder: string): string {
  const config = parseConfig(text) as object;
  const { exclude } = Config.parse(config);
  const glob = `${folder.replace(/[\\*?[\]{}()!+@|^$"]/g, '\\$&')}/**`;
  if (text !== undefined && exclude.includes(glob)) return text;
  return formatJson({ ...config, exclude: [...exclude, glob] }, text);
}
