import { absolutePath, stateFolder, type Environment } from '../disk/state';

/** What to read, and where to keep state. It is plain data, and it belongs to the machine. */
export interface Connections {
  vault?: string;
  things?: { database?: string };
  github?: { apiUrl?: string; verify: boolean };
  /** A secret, since it may hold a password. */
  redisUrl?: string;
  stateFolder: string;
}

/** What a front end's own flags or settings say. A source is on if they or the environment say so. */
export interface Choices {
  vault?: string;
  things?: boolean;
  thingsDatabase?: string;
  github?: boolean;
  githubApiUrl?: string;
  verify?: boolean;
  redisUrl?: string;
}

const isOn = (value: string | undefined): boolean => /^(?:1|true|yes|on)$/i.test(value ?? '');

export const vaultIn = (env: Environment): string | undefined =>
  env.FRESHLIST_VAULT || env.OBSIDIAN_VAULT_PATH || undefined;

export const tokenIn = (env: Environment): string | undefined =>
  env.GH_TOKEN || env.GITHUB_TOKEN || undefined;

export function connect(choices: Choices, env: Environment): Connections {
  const database = choices.thingsDatabase || env.THINGSDB;
  const apiUrl = choices.githubApiUrl || env.GITHUB_API_URL || undefined;
  const verify = choices.verify !== false && !isOn(env.FRESHLIST_SKIP_VERIFY);
  return {
    vault: choices.vault && absolutePath(choices.vault),
    things:
      choices.things || isOn(env.FRESHLIST_THINGS)
        ? { database: database && absolutePath(database) }
        : undefined,
    github: choices.github || isOn(env.FRESHLIST_GITHUB) ? { apiUrl, verify } : undefined,
    redisUrl: choices.redisUrl || env.FRESHLIST_REDIS_URL || undefined,
    stateFolder: stateFolder(env),
  };
}

export const hasSource = ({ vault, things, github }: Connections): boolean =>
  Boolean(vault ?? things ?? github);

/** What makes another process read the same sources. It is safe in a file: it has no secret. */
export function launchFor(connections: Connections): {
  flags: string[];
  env: Record<string, string>;
} {
  const { vault, things, github } = connections;
  const isUsualState = connections.stateFolder === stateFolder({});
  return {
    flags: [
      ...(vault ? ['--vault', vault] : ['--no-vault']),
      ...(things ? ['--things'] : []),
      ...(github ? ['--github'] : []),
    ],
    env: {
      ...(things?.database && { THINGSDB: things.database }),
      ...(github?.apiUrl && { GITHUB_API_URL: github.apiUrl.replace(/\/\/[^/]*@/, '//') }),
      ...(!isUsualState && { FRESHLIST_STATE_DIR: connections.stateFolder }),
    },
  };
}
