// An editor's window tells other processes on this machine which notes have unsaved text, and never what that is.
import { existsSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ignoreFailure } from '../core/failures';
import { uniqueName } from './digest';
import { removeUnused } from './kept';
import { pathsIn, readJson } from './lenient-reads';
import { writeWhole } from './write-whole';

const UNSAVED = 'unsaved';
const FORMAT = 1;
const RENEW_EVERY_MS = 10_000;
/** A list that has not been renewed for this long was left by an editor that crashed. */
const VALID_MS = 3 * RENEW_EVERY_MS;

/** This is one window's list. An unusable state folder only means that nobody is told. */
export class UnsavedList {
  private readonly name = `${uniqueName()}.json`;
  private published: { file: string; record: string; timer: NodeJS.Timeout } | undefined;

  /** Writes nothing if the list is as it was, so that it can be called on every keystroke. */
  publish(stateFolder: string, files: string[]): void {
    const folder = join(stateFolder, UNSAVED);
    const [file, record] = [join(folder, this.name), JSON.stringify({ format: FORMAT, files })];
    if (this.published?.file === file && this.published.record === record) return;
    if (files.length === 0 || this.published?.file !== file) this.dispose();
    if (files.length === 0) return;
    const write = (): void => ignoreFailure(() => writeWhole(file, record));
    write();
    clearInterval(this.published?.timer);
    this.published = { file, record, timer: setInterval(write, RENEW_EVERY_MS).unref() };
    removeUnused(folder);
  }

  dispose(): void {
    const { published } = this;
    if (!published) return;
    this.published = undefined;
    clearInterval(published.timer);
    ignoreFailure(() => rmSync(published.file, { force: true }));
  }
}

/** Lists the files that have unsaved text in any running editor. */
export function listUnsavedFiles(stateFolder: string): string[] {
  const folder = join(stateFolder, UNSAVED);
  const isRenewed = (file: string): boolean =>
    Math.abs(Date.now() - (ignoreFailure(() => statSync(file).mtimeMs) ?? 0)) < VALID_MS;
  return (existsSync(folder) ? pathsIn(folder) : [])
    .filter((file) => file.endsWith('.json') && isRenewed(file))
    .flatMap(readList);
}

/** The list is checked by hand, since the extension host loads this file and has no zod. */
function readList(file: string): string[] {
  const { format, files } = (readJson(file) ?? {}) as Record<string, unknown>;
  if (format !== FORMAT || !Array.isArray(files)) return [];
  return files.filter((each): each is string => typeof each === 'string');
}
