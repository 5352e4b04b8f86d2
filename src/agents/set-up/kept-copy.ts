// Clients run a copy of the command line in the state folder, since an update or a cleared cache can remove the original.
import { existsSync } from 'node:fs';
import { readdir, readFile, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { readJson } from '../../disk/lenient-reads';
import { whenUnlocked } from '../../disk/locked';
import { writeWhole } from '../../disk/write-whole';

export interface Runtime {
  platform: NodeJS.Platform;
  /** The program is Node, or the editor's own, which is Node when a variable says so. */
  program: string;
}

export const findRuntime = (): Runtime => ({
  platform: process.platform,
  program: process.execPath,
});

const locateFolder = (stateFolder: string): string => join(stateFolder, 'bin');

const FORMAT = 1;

interface CopyRecord {
  format: number;
  /** The launcher starts this program. */
  program: string;
  /** Release 0.2.0 made the copy. It kept no list of the hooks that run it, so the copy must never be removed. */
  hasOlderHooks: boolean;
}

const locateCopyRecord = (stateFolder: string): string =>
  join(locateFolder(stateFolder), 'program.json');

function readCopyRecord(stateFolder: string): CopyRecord | undefined {
  const record = readJson(locateCopyRecord(stateFolder)) as CopyRecord | undefined;
  return record?.format === FORMAT ? record : undefined;
}

const mayHaveOlderHooks = (stateFolder: string): boolean =>
  readCopyRecord(stateFolder)?.hasOlderHooks ?? existsSync(locateCopy(stateFolder));

/** The hooks of release 0.2.0 hold this path, so the copy of the command line must stay there. */
export const locateCopy = (stateFolder: string): string =>
  join(locateFolder(stateFolder), 'freshlist.cjs');

/** The launcher knows where Node and the state folder are, so that a client's command and environment need not. */
export const locateLauncher = (stateFolder: string, platform: NodeJS.Platform): string =>
  join(locateFolder(stateFolder), platform === 'win32' ? 'freshlist.cmd' : 'freshlist');

/** A quote follows each "$", since Gemini CLI expands variables in its settings before any shell sees them. */
export const quoteForSh = (word: string): string =>
  /^[\w./:=-]+$/.test(word)
    ? word
    : `'${word.replaceAll("'", String.raw`'\''`).replaceAll('$', () => "$''")}'`;

/** Writes the launcher's script. An update of the editor or of Node can move the program, and the script then runs Node from the PATH. */
export function writeLauncher(stateFolder: string, { platform, program }: Runtime): string {
  if (platform !== 'win32')
    return [
      `n=${quoteForSh(program)}`,
      '[ -x "$n" ] || n=node',
      `export FRESHLIST_STATE_DIR=${quoteForSh(stateFolder)} ELECTRON_RUN_AS_NODE=1`,
      'exec "$n" "$FRESHLIST_STATE_DIR/bin/freshlist.cjs" "$@"',
      '',
    ].join('\n');
  return [
    '@echo off',
    'setlocal DisableDelayedExpansion',
    // Windows reads this file in the console's code page, and chcp would consume the hook's input.
    ...(/[^ -~]/.test(program) ? ['chcp 65001 >nul <nul'] : []),
    `set "n=${program.replaceAll('%', '%%')}"`,
    // Windows looks for a bare name in the working folder first, which may be a stranger's repository.
    'if not exist "%n%" for %%p in (node.exe) do set "n=%%~$PATH:p"',
    'set "FRESHLIST_STATE_DIR=%~dp0.."',
    'set "ELECTRON_RUN_AS_NODE=1"',
    '"%n%" "%~dp0freshlist.cjs" %*',
    'if "%~1"=="hook" exit /b 0',
    '',
  ].join('\r\n');
}

/** Copies the command line's script and the bundles beside it, and writes the launcher. */
export async function keepCopy(
  script: string,
  stateFolder: string,
  runtime: Runtime,
): Promise<void> {
  const hasOlderHooks = mayHaveOlderHooks(stateFolder);
  await copyProgram(script, stateFolder);
  const launcher = Buffer.from(writeLauncher(stateFolder, runtime));
  await keepWhole(locateLauncher(stateFolder, runtime.platform), launcher);
  const record = JSON.stringify({ format: FORMAT, program: runtime.program, hasOlderHooks });
  await keepWhole(locateCopyRecord(stateFolder), Buffer.from(record));
}

/** Brings the copy up to date, if agents are set up. The launcher keeps its program unless an update has moved that. */
export async function updateKeptCopy(script: string, stateFolder: string): Promise<void> {
  if (!existsSync(locateCopy(stateFolder))) return;
  await (existsSync(readCopyRecord(stateFolder)?.program ?? '')
    ? copyProgram(script, stateFolder)
    : keepCopy(script, stateFolder, findRuntime()));
}

export async function removeKeptCopy(stateFolder: string): Promise<void> {
  if (mayHaveOlderHooks(stateFolder)) return;
  await whenUnlocked(() => rm(locateFolder(stateFolder), { recursive: true, force: true }));
}

async function copyProgram(script: string, stateFolder: string): Promise<void> {
  const bundles = (await readdir(dirname(script))).filter(
    (name) => name.endsWith('.cjs') && name !== basename(script),
  );
  for (const name of bundles)
    await keepWhole(
      join(locateFolder(stateFolder), name),
      await readFile(join(dirname(script), name)),
    );
  await keepWhole(locateCopy(stateFolder), await readFile(script));
}

async function keepWhole(file: string, content: Buffer): Promise<void> {
  const kept = await readFile(file).catch(() => undefined);
  if (!kept?.equals(content)) await whenUnlocked(() => writeWhole(file, content));
}
