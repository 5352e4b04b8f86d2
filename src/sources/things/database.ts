import { existsSync } from 'node:fs';
import { access, constants, readdir, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { Refusal } from '../../core/refusal';
import { describeCause, findErrorCode } from '../../disk/errors';
import { runProgram, type ProgramResult } from '../contract/program';

const CONTAINER = 'JLMPQHK86H.com.culturedcode.ThingsMac';
const DATABASE = join('Things Database.thingsdatabase', 'main.sqlite');
const TIMEOUT_MS = 6000;
const ALLOW = 'Give this app Full Disk Access in System Settings, under Privacy & Security.';
const HUNG =
  "Things' database did not answer in time. If macOS is asking for permission, answer it, then refresh.";

/** Finds Things' database and checks that it may be read. */
export async function locate(named: string | undefined): Promise<string> {
  // An unanswered macOS permission prompt hangs even a listing.
  const hung = sleep(TIMEOUT_MS, undefined, { ref: false });
  const file = await Promise.race([named ? readable(resolve(named)) : search(), hung]);
  if (file === undefined) throw new Refusal('unavailable', HUNG);
  return file;
}

async function search(): Promise<string> {
  for (const name of [CONTAINER, `${CONTAINER}.beta`]) {
    const container = join(homedir(), 'Library', 'Group Containers', name);
    const names = (await unlessMissing(container, readdir(container))) ?? [];
    const folders = names.filter((each) => each.startsWith('ThingsData-'));
    const current = await lastWritten(folders.map((folder) => join(container, folder, DATABASE)));
    // Before April 2023 the database lay directly in the container.
    const file = current ?? (await lastWritten([join(container, DATABASE)]));
    if (file) return readable(file);
  }
  throw new Refusal(
    'unavailable',
    "Things' database was not found. Install Things 3 on this Mac and open it once, or name the database in THINGSDB.",
  );
}

/** Picks the database in use, since a Mac that changed accounts keeps the old one. A commit touches only its log. */
async function lastWritten(files: string[]): Promise<string | undefined> {
  const writtenAt = async (file: string): Promise<number> =>
    (await unlessMissing(file, stat(file)))?.mtimeMs ?? 0;
  let latest: { file?: string; at: number } = { at: 0 };
  for (const file of files) {
    const at = Math.max(await writtenAt(file), await writtenAt(`${file}-wal`));
    if (at > latest.at) latest = { file, at };
  }
  return latest.file;
}

const unlessMissing = <T>(path: string, reading: Promise<T>): Promise<T | undefined> =>
  reading.catch((error: unknown) => {
    if (findErrorCode(error) !== 'ENOENT') throw unreadable(path, error);
    return undefined;
  });

async function readable(file: string): Promise<string> {
  await access(file, constants.R_OK).catch((error: unknown) => {
    throw unreadable(file, error);
  });
  return file;
}

function unreadable(path: string, error: unknown): Refusal {
  const fix =
    findErrorCode(error) === 'ENOENT'
      ? 'Correct THINGSDB or the freshlist.things.database setting.'
      : ALLOW;
  return new Refusal(
    'unreadable',
    `Cannot read Things' database at ${path}: ${describeCause(error)}. ${fix}`,
  );
}

/** Runs one statement on the live database, so that it sees the write-ahead log too. */
export async function query(file: string, sql: string, signal: AbortSignal): Promise<unknown> {
  const run = (target: string): Promise<ProgramResult> =>
    runProgram(
      'sqlite3',
      ['-init', '/dev/null', '-readonly', '-json', '-cmd', '.timeout 2000', target, sql],
      TIMEOUT_MS,
      signal,
    );
  let outcome = await run(file);
  // Apple's sqlite3 cannot open a WAL database that has no log. With no log, `immutable` misses nothing.
  const isUnopened = outcome.ended === 'badly' && /unable to open/i.test(outcome.complaint);
  if (isUnopened && !existsSync(`${file}-wal`))
    outcome = await run(`${pathToFileURL(file).href}?immutable=1`);
  switch (outcome.ended) {
    case 'well':
      return parseRows(outcome.output);
    case 'missing':
      throw new Refusal(
        'unavailable',
        'Reading Things needs the sqlite3 program, which is not on PATH. Install it.',
      );
    case 'hung':
      throw new Refusal('unavailable', HUNG);
    case 'badly':
      throw new Refusal(
        outcome.complaint.includes('no such column') ? 'unsupported' : 'unreadable',
        explain(outcome.complaint),
      );
  }
}

function parseRows(output: string): unknown {
  try {
    return JSON.parse(output.trim() || '[]');
  } catch {
    throw new Refusal(
      'unavailable',
      "sqlite3 did not answer in JSON when asked for Things' lists. Update it to 3.33 or later.",
    );
  }
}

function explain(complaint: string): string {
  if (/locked|busy/i.test(complaint)) {
    return "Things' database is locked. Wait for Things to finish what it is doing, or restart it, then refresh.";
  }
  const fix = /unable to open|authorization/i.test(complaint)
    ? ALLOW
    : 'Check that this is the database of an up-to-date Things 3.';
  return `Cannot read Things' database: ${complaint}. ${fix}`;
}
