import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { connectedSources, hasSource, launchFor, type Connections } from '../../app/connections';
import { nameVaults } from '../../app/vaults';
import type { Change } from '../../core/answers';
import { refuseWrite } from '../../core/failures';
import { listInWords } from '../../core/words';
import { unusableState } from '../../disk/state';
import { checkVault } from '../../vault';
import { CLIENTS, type Client, type ClientName } from '../clients';
import { describeServer, isOwnServer, listHookGroups, SERVER_NAME } from './command';
import { resolveFolder } from './folders';
import { findRuntime, keepCopy } from './kept-copy';
import { conclude, describeScope } from './outcome';
import { isOnMachine, listPlaces, locateProjectHooks, type Place } from './places';
import { locateSetUp, storeSetUp } from './records';
import { addToPlaces, clearPlace, inspectPlace } from './settings-files';
import { listSetUps, type SetUp } from './store';

export interface InstallRequest {
  /** This is the command line's own file. */
  script: string;
  /** With null, the set-up applies everywhere. */
  folder: string | null;
  /** With none named, Claude Code is set up, and each other client that is on the machine. */
  clients?: ClientName[] | undefined;
  /** The hooks go in this file, and no server is registered. */
  settings?: string | undefined;
  /** Claude Code's settings are left alone, since its plugin holds the hooks and the server. */
  usesPlugin?: boolean | undefined;
}

const LEFT_TO_DO: Partial<Record<ClientName, string>> = {
  codex:
    'Codex skips a hook until you trust it: do that in /hooks. It also asks before some tools, which "codex exec" cannot do.',
  gemini: 'Gemini CLI starts the server only in a folder that you trust.',
};

/** Stores a folder's set-up, and puts the hooks and the server in each client's settings. */
export async function installAgents(
  connections: Connections,
  request: InstallRequest,
): Promise<Change> {
  const { stateFolder } = connections;
  if (!hasSource(connections))
    throw refuseWrite(
      'misconfigured',
      'Agents would have nothing to read. Choose a vault or turn on another source first.',
    );
  // Vaults that cannot be opened together would make the hook fail before every prompt.
  const roots = nameVaults(connections.vaults).map(({ root }) => root);
  for (const root of roots) checkVault(root);
  const chosen = chooseClients(request);
  const folder = request.folder && resolveFolder(request.folder);
  const earlier = listSetUps(stateFolder).find((setUp) => setUp.folder === folder);
  if (!earlier && existsSync(locateSetUp(stateFolder, folder)))
    throw refuseWrite(
      'malformed',
      `The set-up in ${locateSetUp(stateFolder, folder)} is damaged, or is a later Freshlist's. Update Freshlist, or delete that file.`,
    );
  const runtime = findRuntime();
  await keepCopy(request.script, stateFolder, runtime).catch((error: unknown) => {
    throw unusableState(stateFolder, error);
  });

  const secrets = connectedSources(connections).flatMap(
    ({ row, settings }) => row.token?.variablesFor(settings) ?? [],
  );
  const failures: unknown[] = [];
  const done: { client: Client; places: Place[]; changed: boolean }[] = [];
  for (const client of chosen) {
    const places = choosePlaces(client, request);
    const groups = listHookGroups(client, stateFolder, runtime.platform);
    const server = describeServer(client, stateFolder, runtime, secrets);
    await addToPlaces(stateFolder, places, { groups, server }).then(
      (changed) => done.push({ client, places, changed }),
      (error: unknown) => failures.push(error),
    );
  }
  if (done.length === 0) return conclude(undefined, failures);

  const clients = done.map(({ client }) => client);
  const names: string[] = clients.map(({ name }) => name);
  const places = done.flatMap((each) => each.places);
  const setUp: SetUp = {
    folder,
    home: resolveFolder(homedir()),
    vaults: connections.vaults,
    sources: listStorableSources(connections),
    files: [...new Set([...(earlier?.files ?? []), ...places.map(({ file }) => file)])],
    servers: [...new Set([...(earlier?.servers ?? []), ...(request.settings ? [] : names)])],
    without: (earlier?.without ?? []).filter((name) => !names.includes(name)),
  };
  storeSetUp(stateFolder, setUp);
  if (folder && names.includes('claude') && !request.settings)
    await clearProjectHooks(stateFolder, folder).catch((error: unknown) => failures.push(error));

  const changed = done.some((each) => each.changed) || !isDeepStrictEqual(setUp, earlier);
  const titles = clients.map(({ title }) => title);
  const message = `Freshlist is ${changed ? 'now' : 'already'} set up for ${listInWords(titles, 'and')} ${describeScope(setUp)}, with ${listInWords(roots, 'and') || 'no vault'}`;
  const notices = [
    ...describePlaces(places),
    ...listLeftToDo(connections, setUp, clients),
    ...(changed ? ['Start the agent again. No tool was approved for you, so it may ask.'] : []),
  ];
  return conclude({ changed, message, notices }, failures);
}

function chooseClients({ clients = [], settings, usesPlugin }: InstallRequest): Client[] {
  const chosen = CLIENTS.filter((client) =>
    clients.length > 0
      ? clients.includes(client.name)
      : client.name === 'claude' || (!settings && !usesPlugin && isOnMachine(client, process.env)),
  );
  if (settings && chosen.length > 1)
    throw refuseWrite('invalid', 'One file of settings belongs to one client.');
  return chosen;
}

function choosePlaces(client: Client, { settings, usesPlugin }: InstallRequest): Place[] {
  if (settings) return [{ client: client.name, file: settings, parts: ['hooks'] }];
  return usesPlugin && client.name === 'claude' ? [] : listPlaces(client, process.env);
}

/** Takes the settings by way of `launchFor`, which leaves out any password. */
function listStorableSources(connections: Connections): SetUp['sources'] {
  const { env } = launchFor(connections);
  return Object.fromEntries(
    connectedSources(connections).map(({ row }) => [
      row.name,
      Object.fromEntries(
        row.settings.flatMap(({ key, variable }) => (env[variable] ? [[key, env[variable]]] : [])),
      ),
    ]),
  );
}

async function clearProjectHooks(stateFolder: string, folder: string): Promise<void> {
  const place = locateProjectHooks(folder);
  if (!listSetUps(stateFolder).some(({ files }) => files.includes(place.file)))
    await clearPlace(stateFolder, place);
}

function describePlaces(places: Place[]): string[] {
  if (places.length === 0) return [];
  const users = places.filter(
    (place) => place.parts.includes('server') && !isOwnServer(inspectPlace(place).server),
  );
  const files = places.filter((place) => !users.includes(place) || place.parts.includes('hooks'));
  return [
    `It is in ${listInWords(
      files.map(({ file }) => file),
      'and',
    )}.`,
    ...users.map(
      ({ file }) =>
        `Your own server named "${SERVER_NAME}" in ${file} was left as it is. To have it follow the set-up, remove it and install again.`,
    ),
  ];
}

function listLeftToDo(connections: Connections, setUp: SetUp, clients: Client[]): string[] {
  const { folder, home } = setUp;
  const tokenNotices = connectedSources(connections).flatMap(
    ({ row }) => row.token?.hookNotice ?? [],
  );
  return [
    folder !== null &&
      (folder === home || folder === dirname(folder)) &&
      `${folder} covers only itself, and not the folders in it. Install in a project's folder, or with --everywhere.`,
    ...clients.map(({ name }) => LEFT_TO_DO[name]),
    ...tokenNotices,
    tokenNotices.length > 0 &&
      clients.some(({ name }) => name === 'copilot') &&
      'Copilot CLI passes no token on from its environment.',
    connections.redisUrl &&
      'Agents find Redis in FRESHLIST_REDIS_URL: the address is not written to a file.',
  ].filter((notice) => typeof notice === 'string' && notice !== '') as string[];
}
