import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../core/refusal';
import { decode } from '../markdown/encoding';
import { uniqueName } from './digest';
import { causeOf, codeOf, unless } from './errors';
import { Leases } from './leases';
import { LARGEST_FILE, readBytes } from './read';
import { replaceFile } from './replace';

/** An editor's open documents. A file that is open must change there, so that Undo works. */
export interface Buffers {
  /** The text of each document that has unsaved changes, by each path of its file. */
  unsaved(): Promise<Map<string, string>>;
  /** The open document for a file, by whatever link it was opened. */
  find(realFile: string): Promise<OpenBuffer | undefined>;
  /** Saves it too, unless it had unsaved changes. False if it has changed since `find`. */
  replace(buffer: OpenBuffer, text: string): Promise<boolean>;
}

export interface OpenBuffer {
  file: string;
  text: string;
  version: number;
  isDirty: boolean;
}

export interface Writer {
  stateFolder: string;
  buffers?: Buffers;
}

/** Gets a file's current text, or undefined if there is no file. It may be called again. */
export type Revise = (text: string | undefined) => string;

/** As long as a killed writer can hold up the next one. */
const LOCK_MS = 3000;
const PATIENCE_MS = 60_000;
const MOST_CONFLICTS = 20;

/**
 * Changes a user's text file without losing anyone's work, and says whether it changed. The lock
 * keeps other Freshlist processes out. Editors and sync tools know no lock, so the file is also
 * compared just before it is replaced, and the change is made afresh if it differs.
 */
export async function rewrite(
  file: string,
  name: string,
  revise: Revise,
  writer: Writer,
): Promise<boolean> {
  const locks = new Leases(join(writer.stateFolder, 'locks'));
  const owner = uniqueName();
  const target = naming(name, () => realPath(file));
  const key = target.toLowerCase();
  const giveUpAt = Date.now() + PATIENCE_MS;
  const holdsLock = (): boolean => locks.renew(key, owner, LOCK_MS) !== undefined;

  locks.sweep();
  for (let conflicts = 0; conflicts < MOST_CONFLICTS && Date.now() < giveUpAt;) {
    if (locks.take(key, owner, LOCK_MS)) {
      try {
        const outcome = await attempt({ target, name, holdsLock }, revise, writer.buffers);
        if (outcome !== 'conflict') return outcome === 'changed';
        conflicts++;
      } finally {
        locks.release(key, owner);
      }
    }
    await sleep(10 + Math.random() * 40);
  }
  throw new Refusal(
    `Cannot write ${name}: another program keeps changing it. Nothing was written.`,
  );
}

/** For a change to several files: finds the one that would refuse, before any is changed. */
export function checkWritable(file: string, name: string): void {
  naming(name, () => writableStats(file));
}

interface Target {
  /** With links resolved, since replacing a link would cut it. */
  target: string;
  name: string;
  holdsLock: () => boolean;
}

async function attempt(
  { target, name, holdsLock }: Target,
  revise: Revise,
  buffers: Buffers | undefined,
): Promise<'changed' | 'unchanged' | 'conflict'> {
  const open = await buffers?.find(target);
  const before = naming(name, () => readBytes(target));
  const { text: saved, encode } = decode(before ?? Buffer.alloc(0));
  // A clean buffer that differs from the disk is out of date, and saving it would undo that change.
  const buffer = open && (open.isDirty || (before && open.text === saved)) ? open : undefined;
  const current = buffer?.text ?? (before && saved);
  const revised = revise(current);
  if (revised === current) return 'unchanged';

  const like = naming(name, () => before && writableStats(target));
  if (!encode) throw cannotWrite(name, 'it is not valid UTF-8, and writing would damage it');
  const after = encode(revised);
  if (after.length > LARGEST_FILE) throw cannotWrite(name, 'it would pass the limit of 8 MiB');
  if (buffers && buffer) {
    if (!holdsLock()) return 'conflict';
    // An editor's save can take longer than the lock lasts.
    const keepUp = setInterval(holdsLock, LOCK_MS / 3);
    const isReplaced = await buffers.replace(buffer, revised).finally(() => clearInterval(keepUp));
    return isReplaced ? 'changed' : 'conflict';
  }

  const isStillWanted = (): boolean => {
    if (!holdsLock()) return false;
    const now = readBytes(target);
    return now && before ? now.equals(before) : now === before;
  };
  const isReplaced = naming(name, () => replaceFile(target, after, { like, isStillWanted }));
  return isReplaced ? 'changed' : 'conflict';
}

/** A rename replaces a read-only file regardless, and root may write to anything, so both are asked. */
function writableStats(file: string): fs.Stats {
  const stats = fs.statSync(file);
  if ((stats.mode & 0o222) === 0) throw new Refusal('it is read-only');
  fs.accessSync(file, fs.constants.W_OK);
  return stats;
}

/** Also for a file that does not exist yet, so that all who create it agree on one lock. */
function realPath(file: string): string {
  try {
    return fs.realpathSync.native(file);
  } catch (error) {
    if (codeOf(error) !== 'ENOENT' || dirname(file) === file) throw error;
    const isLink = unless(['ENOENT'], () => fs.lstatSync(file).isSymbolicLink());
    if (isLink) throw new Refusal('it is a link to something that does not exist');
    return join(realPath(dirname(file)), basename(file));
  }
}

function naming<T>(name: string, step: () => T): T {
  try {
    return step();
  } catch (error) {
    throw cannotWrite(name, causeOf(error));
  }
}

const cannotWrite = (name: string, cause: string): Refusal =>
  new Refusal(`Cannot write ${name}: ${cause}. Nothing was changed.`);
