// Claude Code would run both the plugin and what its settings hold, so the plugin gives way to those. The guard loads this file, so it stays light.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ignoreFailure } from '../../core/failures';
import type { Environment } from '../../disk/state';
import { toFields } from '../clients/event';
import { listClientFiles, type SetUpPart } from './client-files';

const KEYS: Record<SetUpPart, string> = { hooks: 'hooks', server: 'mcpServers' };
/** These patterns find an installed command in the JSON of the settings. */
const COMMANDS: Record<SetUpPart, RegExp> = {
  hooks: /freshlist(?:\.cmd)?'? hook --client claude/,
  server: /freshlist(?:\.cjs|'","sh)?","mcp","--client","claude"/,
};

/** Says whether the user's or the project's settings already give Claude Code this part. */
export function isInSettings(part: SetUpPart, env: Environment): boolean {
  const files = listClientFiles('claude', env)
    .filter(({ parts }) => parts.includes(part))
    .map(({ file }) => file);
  const { CLAUDE_PROJECT_DIR: project } = env;
  if (project && part === 'hooks')
    files.push(
      ...['settings.json', 'settings.local.json'].map((name) => join(project, '.claude', name)),
    );
  return files.some((file) =>
    ignoreFailure(() => {
      const settings: unknown = JSON.parse(readFileSync(file, 'utf8').trim());
      return COMMANDS[part].test(JSON.stringify(toFields(settings)[KEYS[part]] ?? {}));
    }),
  );
}
