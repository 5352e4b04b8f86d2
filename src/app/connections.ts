import type { SourceName } from '../core/task';
import { absolutePath, stateFolder, type Environment } from '../disk/state';
import { SOURCES } from '../sources';
import type { Settings, SourceRow } from '../sources/contract/row';

/** Connections say what to read and where to keep state. They are plain data, and belong to the machine. */
export interface Connections {
  /** These are the vaults' folders. The first gives the timekeeping, and takes what is added with no vault named. */
  vaults: string[];
  /** Nobody named or marked the vault: it is only the folder that a command ran in. */
  isVaultUnnamed?: boolean;
  /** Each other source that is on has its settings here. */
  sources: Partial<Record<SourceName, Settings>>;
  /** With `verify` off, the fresh checks before a suggestion are skipped, and a remembered list is accepted. */
  verify: boolean;
  /** The address is a secret, since it may hold a password. */
  redisUrl?: string;
  /** The address is `none`, by which the user chooses local claims. */
  declinesRedis?: boolean;
  stateFolder: string;
}

/** Choices are what a front end's flags or settings say. The environment can turn a source on too. */
export interface Choices {
  vaults: string[];
  isOn(source: SourceName): boolean;
  setting?(source: SourceName, key: string): string;
  verify?: boolean;
  redisUrl?: string;
}

export interface ConnectedSource {
  row: SourceRow;
  settings: Settings;
}

const isYes = (value: string | undefined): boolean => /^(?:1|true|yes|on)$/i.test(value ?? '');

/** Names the environment variable that turns a source on. */
const nameSwitch = ({ name }: SourceRow): string => `FRESHLIST_${name.toUpperCase()}`;

export const vaultIn = (env: Environment): string | undefined =>
  env.FRESHLIST_VAULT || env.OBSIDIAN_VAULT_PATH || undefined;

export async function findToken(
  { row, settings }: ConnectedSource,
  env: Environment,
  signIn?: () => Promise<string | undefined>,
): Promise<string | undefined> {
  const variables = row.token?.variablesFor(settings) ?? [];
  return variables.map((name) => env[name]).find(Boolean) ?? signIn?.();
}

export function connect(choices: Choices, env: Environment): Connections {
  const readSettings = ({ name, settings }: SourceRow): Settings =>
    Object.fromEntries(
      settings.flatMap(({ key, variable, type, isVariableOnly }) => {
        // A setting that the manifest does not declare could be given by a workspace.
        const value = (!isVariableOnly && choices.setting?.(name, key)) || env[variable];
        return value ? [[key, type === 'path' ? absolutePath(value) : value]] : [];
      }),
    );
  const rows = SOURCES.filter((row) => choices.isOn(row.name) || isYes(env[nameSwitch(row)]));
  const skipsChecks = choices.verify === false || isYes(env.FRESHLIST_SKIP_VERIFY);
  const address = choices.redisUrl || env.FRESHLIST_REDIS_URL || undefined;
  const declinesRedis = address?.trim().toLowerCase() === 'none';
  return {
    vaults: choices.vaults.map((vault) => absolutePath(vault)),
    sources: Object.fromEntries(rows.map((row) => [row.name, readSettings(row)])),
    verify: !(skipsChecks && rows.some(({ verifies }) => verifies)),
    ...(declinesRedis ? { declinesRedis } : { redisUrl: address }),
    stateFolder: stateFolder(env),
  };
}

/** Lists the sources beside the vaults that are on, in the table's order. */
export const connectedSources = (connections: Connections | undefined): ConnectedSource[] =>
  SOURCES.flatMap((row) => {
    const settings = connections?.sources[row.name];
    return settings ? { row, settings } : [];
  });

export const hasSource = (connections: Connections): boolean =>
  connections.vaults.length > 0 || connectedSources(connections).length > 0;

export const canAdd = (connections: Connections | undefined): boolean =>
  Boolean(connections?.vaults.length) ||
  connectedSources(connections).some(({ row }) => row.takesNewTasks);

/** Returns what makes another process read the same sources. The result has no secret, so it is safe in a file. */
export function launchFor(connections: Connections): {
  flags: string[];
  env: Record<string, string>;
} {
  const { vaults } = connections;
  const connected = connectedSources(connections);
  const variables = connected.flatMap(({ row, settings }) =>
    row.settings.flatMap(({ key, variable, type }): [string, string][] => {
      // An address may hold a user and a password, which must not be written to a file.
      const value = type === 'url' ? settings[key]?.replace(/\/\/[^/]*@/, '//') : settings[key];
      return value ? [[variable, value]] : [];
    }),
  );
  const isUsualState = connections.stateFolder === stateFolder({});
  return {
    flags: [
      ...(vaults.length > 0 ? vaults.flatMap((root) => ['--vault', root]) : ['--no-vault']),
      ...connected.map(({ row }) => `--${row.name}`),
    ],
    env: {
      ...Object.fromEntries(variables),
      ...(!isUsualState && { FRESHLIST_STATE_DIR: connections.stateFolder }),
    },
  };
}

/** Gives the variables by which a child process, in any folder, reaches this vault and the same sources and claims. */
export const inheritConnections = (connections: Connections, vault?: string): Environment => ({
  ...Object.fromEntries(
    connectedSources(connections).flatMap(({ row, settings }): [string, string | undefined][] => [
      [nameSwitch(row), '1'],
      ...row.settings.map(({ key, variable }): [string, string | undefined] => [
        variable,
        settings[key],
      ]),
    ]),
  ),
  ...(!connections.verify && { FRESHLIST_SKIP_VERIFY: '1' }),
  FRESHLIST_VAULT: vault,
  FRESHLIST_STATE_DIR: connections.stateFolder,
});

/** Overrides the variables that would connect another process to more than its flags name. */
export const unsetConnections = (): Record<string, string> =>
  Object.fromEntries([...SOURCES.map(nameSwitch), 'FRESHLIST_REDIS_URL'].map((name) => [name, '']));
