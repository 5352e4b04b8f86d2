import { readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** Where the prompt hook finds the command line when its own folder will not last. */
export const keptCopyOf = (stateFolder: string): string =>
  join(stateFolder, 'bin', 'freshlist.cjs');

/** After an update, brings the copy up to date, if the hook has ever been installed. */
export async function updateKeptCopy(script: string, stateFolder: string): Promise<void> {
  const file = keptCopyOf(stateFolder);
  const kept = await readFile(file).catch(() => undefined);
  const current = kept && (await readFile(script));
  if (!current || kept.equals(current)) return;
  const draft = `${file}.${process.pid}.tmp`;
  await writeFile(draft, current);
  await rename(draft, file);
}
