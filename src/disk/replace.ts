import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { digest, uniqueName } from './digest';
import { codeOf, unless } from './errors';

export interface ReplaceOptions {
  /** The file being replaced, whose mode and owner the new one takes. Absent for a new file. */
  like?: fs.Stats;
  /** Asked at the last moment. False leaves the file as it is. */
  isStillWanted: () => boolean;
}

/**
 * Gives a file new content in one step, so that a reader or a crash sees all of it or none.
 * Returns false if it stood back because someone else got there first. The caller must hold the
 * file's lock, since this clears away the drafts of earlier writers.
 */
export function replaceFile(
  file: string,
  bytes: Buffer,
  { like, isStillWanted }: ReplaceOptions,
): boolean {
  const folder = dirname(file);
  // Hidden and not `.md`, so that notes tools ignore a draft that a killed writer leaves.
  const prefix = `.freshlist-${digest(basename(file), 8)}-`;
  const draft = join(folder, `${prefix}${uniqueName()}.tmp`);
  fs.mkdirSync(folder, { recursive: true });
  for (const name of fs.readdirSync(folder)) {
    if (name.startsWith(prefix)) fs.rmSync(join(folder, name), { force: true });
  }
  try {
    writeDraft(draft, bytes, like);
    if (!isStillWanted()) return false;
    if (like) fs.renameSync(draft, file);
    else createFrom(draft, file);
    return true;
  } catch (error) {
    if (LOST_THE_RACE.includes(codeOf(error) ?? '')) return false;
    throw error;
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

/** On Windows, a virus scanner or sync tool that has the file open gives a passing EPERM. */
const LOST_THE_RACE = [
  'EEXIST',
  'ENOENT',
  ...(process.platform === 'win32' ? ['EPERM', 'EBUSY'] : []),
];

function writeDraft(draft: string, bytes: Buffer, like: fs.Stats | undefined): void {
  const descriptor = fs.openSync(draft, 'wx', like ? 0o600 : 0o666);
  try {
    fs.writeFileSync(descriptor, bytes);
    if (like) {
      const unsupported = ['EPERM', 'EINVAL', 'ENOSYS', 'ENOTSUP'];
      // Only root may give a file away, but any member of its group may keep that.
      unless(unsupported, () => fs.fchownSync(descriptor, -1, like.gid));
      unless(unsupported, () => fs.fchownSync(descriptor, like.uid, -1));
      unless(unsupported, () => {
        fs.fchmodSync(descriptor, like.mode);
      });
    }
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** A link, unlike a rename, refuses to replace a file that appeared meanwhile. Not every disk has them. */
function createFrom(draft: string, file: string): void {
  try {
    fs.linkSync(draft, file);
  } catch (error) {
    if (codeOf(error) === 'EEXIST') throw error;
    fs.renameSync(draft, file);
  }
}
