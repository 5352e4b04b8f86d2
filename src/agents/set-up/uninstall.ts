import type { Change } from '../../core/answers';
import { listInWords } from '../../core/words';
import { CLIENTS, findClient, type ClientName } from '../clients';
import { removeKeptCopy } from './kept-copy';
import { conclude, describeScope } from './outcome';
import { listPlaces, locateProjectHooks, type Place } from './places';
import { listEdited, locateSetUp, removeRecord, storeSetUp } from './records';
import { clearPlace } from './settings-files';
import { chooseSetUp, listSetUps, readSetUps, type SetUp } from './store';

export interface UninstallRequest {
  /** The set-up that covers this folder goes. With null, it is the one that applies everywhere. */
  folder: string | null;
  /** Every set-up goes, even one whose folder no longer exists. */
  isAll?: boolean | undefined;
  /** Only these clients are taken out of the set-up. */
  clients?: ClientName[] | undefined;
  /** Only this file is taken out of the set-up. */
  settings?: string | undefined;
}

/** Removes a set-up, and takes Freshlist out of each client's file that no other set-up needs. */
export async function uninstallAgents(
  stateFolder: string,
  request: UninstallRequest,
): Promise<Change> {
  const before = listSetUps(stateFolder);
  const chosen = request.isAll ? before : chooseToRemove(before, request.folder);
  const places = listChosenPlaces(stateFolder, request);
  for (const setUp of chosen) shrinkSetUp(stateFolder, setUp, places, request);
  if (request.isAll && !request.settings && !request.clients?.length)
    for (const { file } of readSetUps(stateFolder)) removeRecord(stateFolder, file);

  const left = listSetUps(stateFolder);
  // A set-up that cannot be read may need any of the files.
  const areAllKnown = readSetUps(stateFolder).length === left.length;
  const needed = new Set(left.flatMap(({ files }) => files));
  const failures: unknown[] = [];
  const cleared: string[] = [];
  for (const place of places.filter(({ file }) => areAllKnown && !needed.has(file)))
    await clearPlace(stateFolder, place).then(
      (changed) => changed && cleared.push(place.file),
      (error: unknown) => failures.push(error),
    );
  const changed = chosen.length > 0 || cleared.length > 0;
  if (changed && areAllKnown && left.length === 0 && failures.length === 0)
    await removeKeptCopy(stateFolder);

  const notices = [
    cleared.length > 0 && `Freshlist was taken out of ${listInWords(cleared, 'and')}.`,
    left.length > 0 &&
      `Agents are still set up ${listInWords(left.map(describeScope), 'and')}. "hook uninstall --all" removes every set-up.`,
    !areAllKnown &&
      `A set-up cannot be read, so the clients' settings were left. "freshlist doctor" names it.`,
    changed && 'An agent that is running keeps its server until it is started again.',
  ].filter((notice) => typeof notice === 'string');
  return conclude(
    { changed, message: describeRemoval(chosen, changed, request), notices },
    failures,
  );
}

/** The set-up for every folder must be asked for by name while there are others, since it covers any folder. */
function chooseToRemove(setUps: SetUp[], folder: string | null): SetUp[] {
  if (folder === null) return setUps.filter((setUp) => setUp.folder === null);
  const found = chooseSetUp(setUps, folder);
  return found && (found.folder !== null || setUps.length === 1) ? [found] : [];
}

/** The usual places count too, since the record of them is lost with the state folder. */
function listChosenPlaces(
  stateFolder: string,
  { folder, clients = [], settings }: UninstallRequest,
): Place[] {
  const named: Place[] = settings
    ? [{ client: clients[0] ?? 'claude', file: settings, parts: ['hooks'] }]
    : [];
  const all: Place[] = [
    ...named,
    ...(folder ? [locateProjectHooks(folder)] : []),
    ...CLIENTS.flatMap((client) => listPlaces(client, process.env)),
    ...listEdited(stateFolder),
  ];
  return [...new Map(all.map((place) => [place.file, place])).values()].filter(
    ({ client, file }) =>
      settings ? file === settings : clients.length === 0 || clients.includes(client),
  );
}

/** A set-up that is left with no client goes altogether. */
function shrinkSetUp(
  stateFolder: string,
  setUp: SetUp,
  places: Place[],
  { clients = [], settings }: UninstallRequest,
): void {
  const gone: string[] = settings ? [] : clients;
  const files = setUp.files.filter((file) => !places.some((place) => place.file === file));
  const servers = (setUp.servers ?? []).filter((name) => !gone.includes(name));
  const isPartial = Boolean(settings) || clients.length > 0;
  if (isPartial && files.length + servers.length > 0) {
    const without = [...new Set([...setUp.without, ...gone])];
    storeSetUp(stateFolder, { ...setUp, files, servers, without });
  } else removeRecord(stateFolder, locateSetUp(stateFolder, setUp.folder));
}

function describeRemoval(
  chosen: SetUp[],
  changed: boolean,
  { folder, isAll, clients = [], settings }: UninstallRequest,
): string {
  const titles = clients.flatMap((name) => findClient(name)?.title ?? []);
  const whom = settings ?? (listInWords(titles, 'and') || 'agents');
  if (!changed)
    return `There is no set-up to remove${isAll ? '' : ` ${describeScope({ folder })}`}`;
  return `Freshlist is no longer set up for ${whom} ${listInWords(chosen.map(describeScope), 'and')}`.trim();
}
