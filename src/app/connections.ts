import type { SourceName } from '../core/task';
import { absolutePath, stateFolder, type Environment } from '../disk/state';
import { hasTasks, SOURCES } from '../sources';
import { joinAddresses } from '../sources/contract/addresses';
import { findAddressSetting, type Settings, type SourceRow } from '../sources/contract/row';

/** Connections say what to read and where to keep state. They are plain data, and belong to the machine. */
export interface Connections {
  /** These are the vaults' folders. The first gives the timekeeping, and takes what is added with no vault named. */
  vaults: string[];
  /** Nobody named or marked the vault: it is only the folder that a command ran in. */
  isVaultUnnamed?: boolean;
  /** Each other source that is on has its settings here, some of which are secrets. */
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
  /** These settings come from a set-up, a flag or secret storage, and never from a workspace. */
  trusted?: Connections['sources'];
  verify?: boolean;
  redisUrl?: string;
}

export interface ConnectedSource {
  row: SourceRow;
  settings: Settings;
}

const isYes = (value: string | undefined): boolean => /^(?:1|true|yes|on)$/i.test(value ?? '');

/** Names the environment variable that turns a source on. */
const nameSwitch = (row: SourceRow): string =>
  findAddressSetting(row)?.variable ?? `FRESHLIST_${row.name.toUpperCase()}`;

const hasSwitch = ({ row }: ConnectedSource): boolean => !findAddressSetting(row);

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
      settings.flatMap(({ key, variable, type, isSecret, isVariableOnly }) => {
        // A setting that the manifest does not declare could be given by a workspace.
        const declared = isSecret || isVariableOnly ? undefined : choices.setting?.(name, key);
        const chosen = choices.trusted?.[name]?.[key] || declared;
        const value =
          type === 'addresses' ? joinAddresses(chosen, env[variable]) : chosen || env[variable];
        return value ? [[key, type === 'path' ? absolutePath(value) : value]] : [];
      }),
    );
  const rows = SOURCES.filter((row) => {
    const addresses = findAddressSetting(row);
    if (addresses) return addresses.key in readSettings(row);
    return choices.isOn(row.name) || isYes(env[nameSwitch(row)]);
  });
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

/** Says whether there is a source of tasks. Events alone make no day. */
export const hasSource = (connections: Connections): boolean =>
  connections.vaults.length > 0 || connectedSources(connections).some(({ row }) => hasTasks(row));

export const canAdd = (connections: Connections | undefined): boolean =>
  Boolean(connections?.vaults.length) ||
  connectedSources(connections).some(({ row }) => row.takesNewTasks);

/** Gives a source's settings as they may be written to a private file. A URL may hold a user and a password, which may not. */
export const listStorableSettings = ({ row, settings }: ConnectedSource): Record<string, string> =>
  Object.fromEntries(
    row.settings.flatMap(({ key, type }) => {
      const value = type === 'url' ? settings[key]?.replace(/\/\/[^/]*@/, '//') : settings[key];
      return value ? [[key, value]] : [];
    }),
  );

/** Lists the variable and the value of each setting that is a secret, or of each that is not. */
export const listVariables = (
  connections: Connections | undefined,
  which: 'secret' | 'plain',
): [string, string][] =>
  connectedSources(connections).flatMap((source) => {
    const values = listStorableSettings(source);
    return source.row.settings
      .filter(({ isSecret }) => (isSecret ? 'secret' : 'plain') === which)
      .flatMap(({ key, variable }): [string, string][] =>
        values[key] ? [[variable, values[key]]] : [],
      );
  });

/** Returns what makes another process read the same sources, but for the secrets. So the result is safe in any file. */
export function launchFor(connections: Connections): {
  flags: string[];
  env: Record<string, string>;
} {
  const { vaults } = connections;
  const connected = connectedSources(connections).filter(hasSwitch);
  const isUsualState = connections.stateFolder === stateFolder({});
  return {
    flags: [
      ...(vaults.length > 0 ? vaults.flatMap((root) => ['--vault', root]) : ['--no-vault']),
      ...connected.map(({ row }) => `--${row.name}`),
    ],
    env: {
      ...Object.fromEntries(listVariables(connections, 'plain')),
      ...(!isUsualState && { FRESHLIST_STATE_DIR: connections.stateFolder }),
    },
  };
}

/** Gives the variables by which a child process, in any folder, reaches this vault and the same tasks and claims. Secret settings are unset. */
export const inheritConnections = (connections: Connections, vault?: string): Environment => ({
  ...Object.fromEntries(
    connectedSources(connections)
      .filter(hasSwitch)
      .flatMap(({ row, settings }): [string, string | undefined][] => [
        [nameSwitch(row), '1'],
        ...row.settings.map(({ key, variable }): [string, string | undefined] => [
          variable,
          settings[key],
        ]),
      ]),
  ),
  ...Object.fromEntries(
    SOURCES.flatMap(({ settings }) => settings)
      .filter(({ isSecret }) => isSecret)
      .map(({ variable }) => [variable, undefined]),
  ),
  ...(!connections.verify && { FRESHLIST_SKIP_VERIFY: '1' }),
  FRESHLIST_VAULT: vault,
  FRESHLIST_STATE_DIR: connections.stateFolder,
});

/** Overrides the variables that would connect another process to more than its flags name. */
export const unsetConnections = (): Record<string, string> =>
  Object.fromEntries([...SOURCES.map(nameSwitch), 'FRESHLIST_REDIS_URL'].map((name) => [name, '']));
