// This file chooses the vault of a note that an agent names.
import { isAbsolute } from 'node:path';
import { isDay } from '../core/day';
import { parseNoteName, refuseAmbiguous, type Vault } from '../vault';
import { chooseVaultForNote, type DayContext } from './context';

/** A path or a day means the first vault's note. A name, a link or a project is looked for in every vault. */
export async function findNoteVault(
  context: DayContext,
  given: string,
  vaultName: string | undefined,
): Promise<Vault> {
  const usual = chooseVaultForNote(context, given, vaultName);
  const { kind, target } = parseNoteName(given);
  const isName = kind === 'name' && !isDay(target) && !isAbsolute(target);
  if (vaultName !== undefined || context.vaults.length < 2 || !isName) return usual;
  // Another vault that cannot be read must not hide the notes of the rest.
  const listPaths = (vault: Vault): Promise<string[]> =>
    vault === usual ? vault.listFits(given) : vault.listFits(given).catch(() => []);
  const found = await Promise.all(
    context.vaults.map(async (vault) => (await listPaths(vault)).map((path) => ({ vault, path }))),
  );
  const holders = found.flatMap(([first]) => first?.vault ?? []);
  if (holders.length < 2) return holders[0] ?? usual;
  const places = found
    .flat()
    .map(({ vault, path }) => `${JSON.stringify(path)} in the vault "${vault.label ?? ''}"`);
  throw refuseAmbiguous(given, places);
}
