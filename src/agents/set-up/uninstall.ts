// This file removes set-ups, and takes Freshlist out of each client's file that no other set-up needs.
import { isDeepStrictEqual } from 'node:util';
import { CLIENTS, type ClientName } from '../clients';
import { chooseSetUp } from './choose';
import { removeKeptCopy } from './kept-copy';
import { conclude, type SetUpChange } from './outcome';
import {
  interpretSettingsFile,
  listClientFiles,
  locateProjectHooks,
  type ClientFile,
} from './client-files';
import { listEdited, locateSetUp, removeRecord, storeSetUp } from './records';
import { clearUnneeded } from './settings-files';
import { listSetUps, readSetUps, type SetUp } from './store';
import { describeClients, describeFolders } from './words';

export interface UninstallRequest {
  /** The set-up that covers each folder goes. Null stands for the one that applies everywhere. */
  folders: (string | null)[];
  /** Every set-up goes, even one whose folder no longer exists. */
  isAll?: boolean | undefined;
  /** Only these clients are taken out of the set-up. */
  clients?: ClientName[] | undefined;
  /** Only this file is taken out of the set-up. */
  settings?: string | undefined;
}

export async function uninstallAgents(
  stateFolder: string,
  request: UninstallRequest,
): Promise<SetUpChange> {
  const { folders, isAll, clients = [], settings } = request;
  const before = listSetUps(stateFolder);
  const chosen = isAll ? before : folders.flatMap((folder) => chooseToRemove(before, folder));
  const shrunk = [...new Set(chosen)].filter((setUp) => shrinkSetUp(stateFolder, setUp, request));
  const damaged = readSetUps(stateFolder).filter(({ setUp }) => !setUp);
  const isEverything = isAll && !settings && clients.length === 0;
  if (isEverything) for (const { file } of damaged) removeRecord(stateFolder, file);

  const failures: unknown[] = [];
  const files = await clearUnneeded(stateFolder, listChosenFiles(stateFolder, request), failures);
  const changed = shrunk.length + files.length > 0;
  if (changed && failures.length === 0 && readSetUps(stateFolder).length === 0)
    await removeKeptCopy(stateFolder);

  const left = listSetUps(stateFolder).map(({ folder }) => folder);
  const notices = [
    left.length > 0 && `Agents are still set up ${describeFolders(left)}.`,
    damaged.length > 0 &&
      !isEverything &&
      `The clients' settings were left, since the set-up in ${damaged[0]?.file} cannot be read.`,
    changed && 'An agent that is running keeps its server until it is restarted.',
  ].filter((notice) => typeof notice === 'string');
  const message = describeRemoval(shrunk, changed, request);
  const change = { changed, message, notices, files };
  return conclude(changed || failures.length === 0 ? change : undefined, failures);
}

/** The set-up for every folder must be asked for by name while there are others, since it covers any folder. */
function chooseToRemove(setUps: SetUp[], folder: string | null): SetUp[] {
  if (folder === null) return setUps.filter((setUp) => setUp.folder === null);
  const found = chooseSetUp(setUps, folder);
  return found && (found.folder !== null || setUps.length === 1) ? [found] : [];
}

/** Returns whether the set-up had anything that was named. One that is left with no client goes altogether. */
function shrinkSetUp(
  stateFolder: string,
  setUp: SetUp,
  { clients: named = [], settings }: UninstallRequest,
): boolean {
  const kept = Object.entries(setUp.clients).flatMap(([name, use]) => {
    if (settings) {
      const files = use.files.filter((file) => file !== settings);
      // A client that gets its hooks from the plugin never had a file, and so stays.
      return files.length === 0 && use.files.length > 0 ? [] : { name, use: { ...use, files } };
    }
    const isNamed = named.length === 0 || named.includes(name as ClientName);
    return isNamed ? [] : { name, use };
  });
  const clients = Object.fromEntries(kept.map(({ name, use }) => [name, use]));
  if (kept.length === 0) removeRecord(stateFolder, locateSetUp(stateFolder, setUp.folder));
  else if (isDeepStrictEqual(clients, setUp.clients)) return false;
  else storeSetUp(stateFolder, { ...setUp, clients });
  return true;
}

/** Each client's usual files are included, since the record of what was edited is lost if the state folder is deleted. */
function listChosenFiles(
  stateFolder: string,
  { folders, clients = [], settings }: UninstallRequest,
): ClientFile[] {
  if (settings) {
    const client = clients[0] ?? interpretSettingsFile(settings).client ?? 'claude';
    const edited = listEdited(stateFolder).find(({ file }) => file === settings);
    return [edited ?? { client, file: settings, parts: ['hooks'] }];
  }
  const all: ClientFile[] = [
    ...folders.flatMap((folder) => (folder ? locateProjectHooks(folder) : [])),
    ...CLIENTS.flatMap(({ name }) => listClientFiles(name, process.env)),
    ...listEdited(stateFolder),
  ];
  return [...new Map(all.map((clientFile) => [clientFile.file, clientFile])).values()].filter(
    ({ client }) => clients.length === 0 || clients.includes(client),
  );
}

function describeRemoval(
  shrunk: SetUp[],
  changed: boolean,
  { folders, isAll, clients = [], settings }: UninstallRequest,
): string {
  const whom = settings ?? describeClients(clients);
  const where = changed ? shrunk.map(({ folder }) => folder) : isAll ? [] : folders;
  return [
    changed ? 'Freshlist is no longer set up' : 'There is no set-up to remove',
    whom && `for ${whom}`,
    where.length > 0 && describeFolders(where),
  ]
    .filter(Boolean)
    .join(' ');
}
