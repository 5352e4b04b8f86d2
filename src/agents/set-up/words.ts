// This file words the parts of a set-up, for messages and for `doctor`.
import { listInWords } from '../../core/words';
import { SOURCES } from '../../sources';
import { CLIENTS } from '../clients';

export const describeFolders = (folders: (string | null)[]): string =>
  `in ${listInWords(
    folders.map((folder) => folder ?? 'every folder'),
    'and',
  )}`;

export const describeClients = (names: string[]): string =>
  listInWords(
    CLIENTS.filter(({ name }) => names.includes(name)).map(({ title }) => title),
    'and',
  );

export function describeSources(vaults: string[], sources: string[]): string {
  const titles = SOURCES.filter(({ name }) => sources.includes(name)).map(({ title }) => title);
  return listInWords([...vaults, ...titles], 'and');
}
