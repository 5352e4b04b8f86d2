// A note is created and deleted by way of a hatch: a hidden folder beside it, made for that one
// step. Recovery closes the hatches of earlier turns, so a writer that wakes late can do neither.
import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { digest, uniqueName } from './digest';
import { findErrorCode, ignoreCodes } from './errors';
import { markAsSettled } from './in-place';
import { whenUnlockedSync } from './locked';
import { readBytes } from './read';
import { namesIn } from './lenient-reads';
import type { Turn } from './turn';

/** A note keeps these attributes, beside its text, when it moves or is put back. */
export interface Attributes {
  mode: number;
  mtimeMs: number;
}

/** The files in a hatch do not end in `.md`, so notes tools ignore one that a killed writer leaves. */
const [INCOMING, OUTGOING] = ['incoming', 'outgoing'];
const NO_MODES = ['EPERM', 'ENOTSUP', 'ENOSYS'];

/** Creates a file from a draft, so that no reader sees part of it. Returns false if the name is taken. */
export function create(file: string, bytes: Buffer, turn: Turn, attributes?: Attributes): boolean {
  return withHatch(file, turn, (hatch) => {
    const draft = join(hatch, INCOMING);
    const descriptor = fs.openSync(draft, 'wx', attributes?.mode);
    try {
      fs.writeFileSync(descriptor, bytes);
      if (attributes) {
        // Some file systems, such as exFAT, have no modes to set.
        ignoreCodes(NO_MODES, () => fs.fchmodSync(descriptor, attributes.mode));
        fs.futimesSync(descriptor, new Date(), attributes.mtimeMs / 1000);
      } else if (bytes.length === 0) markAsSettled(descriptor);
      fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
    return giveName(draft, file);
  });
}

/** Takes the file away before the last comparison, so that no save can fall between that and the deletion. */
export function remove(file: string, bytes: Buffer, turn: Turn): boolean {
  if (!readBytes(file)?.equals(bytes)) return false;
  return withHatch(file, turn, (hatch) => {
    const taken = join(hatch, OUTGOING);
    fs.renameSync(file, taken);
    if (!readBytes(taken)?.equals(bytes)) return false;
    fs.unlinkSync(taken);
    return true;
  });
}

/** Closes whatever hatches a killed or suspended writer has open for this file. */
export function closeHatches(file: string, turn: Turn): void {
  const names = namesIn(dirname(file)).filter((name) => name.startsWith(hatchPrefix(file)));
  // A turn that is over could otherwise close the hatch of the one in charge.
  turn.check();
  for (const name of names) close(join(dirname(file), name), file);
}

const hatchPrefix = (file: string): string => `.freshlist-${digest(basename(file), 8)}`;

const newHatch = (file: string): string =>
  join(dirname(file), `${hatchPrefix(file)}-${uniqueName()}.tmp`);

function withHatch(file: string, turn: Turn, step: (hatch: string) => boolean): boolean {
  const hatch = newHatch(file);
  fs.mkdirSync(hatch, { recursive: true });
  try {
    turn.check();
    return ignoreCodes(['ENOENT'], () => step(hatch)) ?? false;
  } finally {
    close(hatch, file);
  }
}

/** A note that was on its way out goes back, unless a later save has taken its place. */
function close(hatch: string, file: string): void {
  // Renaming the hatch shuts its writer out in one step, and the new name still marks it as a hatch.
  const closed = newHatch(file);
  const unlessGone = (step: () => unknown): unknown =>
    whenUnlockedSync(() => ignoreCodes(['ENOENT'], step));
  unlessGone(() => fs.renameSync(hatch, closed));
  if (fs.existsSync(join(closed, OUTGOING)))
    unlessGone(() => giveName(join(closed, OUTGOING), file));
  unlessGone(() => fs.rmSync(closed, { recursive: true }));
}

/** A link, unlike a rename, refuses to replace a file that appeared meanwhile. Some file systems have no links. */
function giveName(draft: string, file: string): boolean {
  try {
    fs.linkSync(draft, file);
  } catch (error) {
    if (findErrorCode(error) === 'EEXIST' || fs.existsSync(file)) return false;
    fs.renameSync(draft, file);
  }
  return true;
}
