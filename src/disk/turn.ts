import * as fs from 'node:fs';
import { join } from 'node:path';
import { uniqueName } from './digest';
import { ignoreCodes } from './errors';
import { removeUnlessLocked } from './locked';
import { namesIn } from './lenient-reads';
import { inStateFolder } from './state';

const PREFIX = 'staged';

/**
 * A turn is one process's time in charge of a vault's files.
 *
 * The lock cannot stop a process that was suspended, by sleep or Ctrl-Z, and wakes after its lease
 * has passed to another. So each turn has a folder, which the next turn takes away before it does
 * anything else. A rename into or out of that folder then fails, however late it comes.
 */
export class Turn {
  readonly folder: string;
  /** `lateFile` got a write that nothing could stop, and that may have landed after the next turn began. */
  lateFile: string | undefined;

  constructor(private readonly vaultFolder: string) {
    this.folder = join(vaultFolder, `${PREFIX}-${uniqueName()}`);
    inStateFolder(vaultFolder, () => fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 }));
  }

  get isOver(): boolean {
    return !fs.existsSync(this.folder);
  }

  /** Ends every earlier turn, and deletes its drafts. Only the holder of the lock may call this. */
  endEarlierTurns(): void {
    for (const path of listLeftovers(this.vaultFolder).filter((each) => each !== this.folder)) {
      const ended = join(this.folder, uniqueName());
      inStateFolder(this.vaultFolder, () =>
        ignoreCodes(['ENOENT'], () => fs.renameSync(path, ended)),
      );
      removeUnlessLocked(ended);
    }
    this.check();
  }

  check(): void {
    if (this.isOver) throw new Error('Another Freshlist process has taken over.');
  }

  /** This check must follow each write that does not go through a turn's folder, such as a write in place. */
  checkAfterWrite(file: string): void {
    if (!this.isOver) return;
    this.lateFile = file;
    this.check();
  }

  end(): void {
    removeUnlessLocked(this.folder);
  }
}

/** Says whether a turn has written drafts, which may hold the text of notes, and has not removed them. */
export const hasDrafts = (vaultFolder: string): boolean =>
  listLeftovers(vaultFolder).some((path) => path.endsWith('.tmp') || namesIn(path).length > 0);

const listLeftovers = (vaultFolder: string): string[] =>
  namesIn(vaultFolder)
    .filter((name) => name.startsWith(PREFIX) || name.endsWith('.tmp'))
    .map((name) => join(vaultFolder, name));
