// This file stores a folder's set-up, and puts the hooks and the server in each client's settings.
import { homedir } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import {
  connectedSources,
  hasSource,
  listStorableSettings,
  type Connections,
} from '../../app/connections';
import { nameVaults } from '../../app/vaults';
import { ignoreFailure, refuseWrite } from '../../core/failures';
import { unusableState } from '../../disk/state';
import { checkVault } from '../../vault';
import { CLIENTS, type Client, type ClientName } from '../clients';
import { describeServer, listHookGroups } from './command';
import { resolveFolder } from '../../disk/real-path';
import { findRuntime, keepCopy, type Runtime } from './kept-copy';
import { conclude, describeInstall, nameFailure, type SetUpChange } from './outcome';
import {
  interpretSettingsFile,
  isOnMachine,
  listClientFiles,
  locateProjectHooks,
  type ClientFile,
} from './client-files';
import { readReplacedSetUp, storeSetUp } from './records';
import { addToClientFiles, clearUnneeded, inspectClientFile } from './settings-files';
import type { SetUp } from './store';

export interface InstallRequest {
  /** This is the command line's own file. */
  script: string;
  /** Each folder gets a set-up. Null stands for every folder that has none of its own. */
  folders: (string | null)[];
  /** With none named, Claude Code is set up, and each other client that is on the machine. */
  clients?: ClientName[] | undefined;
  /** The hooks go in this file, and no server is registered. */
  settings?: string | undefined;
  /** Claude Code gets the hooks and the server from the plugin, and not from its settings. */
  usesPlugin?: boolean | undefined;
}

const NARROWED = 'This replaces the earlier hook, which briefed Claude Code in every folder.';

export async function installAgents(
  connections: Connections,
  request: InstallRequest,
): Promise<SetUpChange> {
  const { stateFolder } = connections;
  if (!hasSource(connections))
    throw refuseWrite(
      'misconfigured',
      'Agents would have nothing to read. Choose a vault or turn on another source first.',
    );
  // Vaults that cannot be opened together would make the hook fail before every prompt.
  for (const { root } of nameVaults(connections.vaults)) checkVault(root);
  const clients = chooseClients(request);
  const folders = request.folders.map((folder) => folder && resolveFolder(folder));
  const earlier = folders.map((folder) => readReplacedSetUp(stateFolder, folder));
  const wasEverywhere = hasHookForEveryFolder();
  const runtime = findRuntime();
  await keepCopy(request.script, stateFolder, runtime).catch((error: unknown) => {
    throw unusableState(stateFolder, error);
  });

  const { installed, files, failures } = await installClients(
    clients,
    connections,
    request,
    runtime,
  );
  if (installed.size === 0) return conclude(undefined, failures);

  const setUps = folders.map((folder, index) => ({
    folder,
    home: resolveFolder(homedir()),
    vaults: connections.vaults,
    sources: listStorableSources(connections),
    clients: mergeClients(earlier[index]?.clients, installed, request),
  }));
  for (const setUp of setUps) storeSetUp(stateFolder, setUp);
  if (installed.has('claude') && !request.settings) {
    // Hooks in these files would give Claude Code a second briefing.
    const doubles = [
      ...listClientFiles('claude', process.env),
      ...folders.flatMap((folder) => (folder ? locateProjectHooks(folder) : [])),
    ];
    files.push(...(await clearUnneeded(stateFolder, doubles, failures)));
  }
  const changed = files.length > 0 || !isDeepStrictEqual(setUps, earlier);
  const { message, notices } = describeInstall(connections, setUps, installed, changed);
  if (wasEverywhere && !hasHookForEveryFolder() && !folders.includes(null))
    notices.unshift(NARROWED);
  return conclude({ changed, message, notices, files }, failures);
}

interface Installation {
  /** This maps each client that was set up to the files that it needs. */
  installed: Map<ClientName, ClientFile[]>;
  /** These files were changed. */
  files: string[];
  failures: unknown[];
}

/** Edits each client's settings. A client that fails does not stop the others. */
async function installClients(
  clients: Client[],
  connections: Connections,
  request: InstallRequest,
  runtime: Runtime,
): Promise<Installation> {
  const { stateFolder } = connections;
  const secrets = connectedSources(connections).flatMap(
    ({ row, settings }) => row.token?.variablesFor(settings) ?? [],
  );
  const installed = new Map<ClientName, ClientFile[]>();
  const files: string[] = [];
  const failures: unknown[] = [];
  for (const client of clients) {
    const clientFiles = chooseClientFiles(client, request);
    const groups = listHookGroups(client, stateFolder, runtime.platform);
    const server = describeServer(client, stateFolder, runtime, secrets);
    try {
      files.push(...(await addToClientFiles(stateFolder, clientFiles, { groups, server })));
      installed.set(client.name, clientFiles);
    } catch (error) {
      failures.push(nameFailure(client, error));
    }
  }
  return { installed, files, failures };
}

/** A hook that names no client follows no set-up, so in the user's own settings it briefs wherever it runs. */
const hasHookForEveryFolder = (): boolean =>
  listClientFiles('claude', process.env)
    .filter(({ parts }) => parts.includes('hooks'))
    .flatMap((clientFile) => ignoreFailure(() => inspectClientFile(clientFile).hooks) ?? [])
    .some(({ command }) => !String(command).includes('--client'));

function chooseClients({ clients = [], settings, usesPlugin }: InstallRequest): Client[] {
  if (settings && new Set(clients).size > 1)
    throw refuseWrite('invalid', 'One file of settings belongs to one client.');
  const usual = (settings && interpretSettingsFile(settings).client) || 'claude';
  return CLIENTS.filter(({ name }) =>
    clients.length > 0
      ? clients.includes(name) || (usesPlugin && name === 'claude')
      : name === usual || (!settings && !usesPlugin && isOnMachine(name, process.env)),
  );
}

function chooseClientFiles(
  { name }: Client,
  { settings, usesPlugin }: InstallRequest,
): ClientFile[] {
  if (settings) return [{ client: name, file: settings, parts: ['hooks'] }];
  return usesPlugin && name === 'claude' ? [] : listClientFiles(name, process.env);
}

/** A client keeps the files of earlier installs, unless the plugin has taken their place. */
function mergeClients(
  earlier: SetUp['clients'] = {},
  installed: Map<ClientName, ClientFile[]>,
  { settings }: InstallRequest,
): SetUp['clients'] {
  const clients = { ...earlier };
  for (const [name, clientFiles] of installed) {
    const kept = clientFiles.length > 0 ? (earlier[name]?.files ?? []) : [];
    clients[name] = {
      files: [...new Set([...kept, ...clientFiles.map(({ file }) => file)])],
      hasServer: !settings || (earlier[name]?.hasServer ?? false),
    };
  }
  return clients;
}

const listStorableSources = (connections: Connections): SetUp['sources'] =>
  Object.fromEntries(
    connectedSources(connections).map((source) => [source.row.name, listStorableSettings(source)]),
  );
