import { existsSync, lstatSync, readdirSync, type Dirent } from 'node:fs';
import { join } from 'node:path';
import { getOrMake } from '../../core/collections';
import type * as z from 'zod';
import type { Problem } from '../../core/answers';
import { describeError, type Code } from '../../core/refusal';
import { describeCause, findErrorCode, ignoreCodes } from '../../disk/errors';
import { folded, findParentFolder, isNote, joinPath } from '../../disk/paths';
import { readBytes } from '../../disk/read';
import { decode } from '../../markdown/text/encoding';

export type FolderEntry = Pick<Dirent, 'name' | 'isFile' | 'isDirectory' | 'isSymbolicLink'>;

/** Windows lists each of OneDrive's files and folders as a link. Only `lstat` tells them from real ones. */
const listFolder = (folder: string): FolderEntry[] =>
  readdirSync(folder, { withFileTypes: true }).map((entry) => {
    const stats =
      entry.isSymbolicLink() &&
      ignoreCodes(['ENOENT', 'EACCES', 'EPERM'], () => lstatSync(join(folder, entry.name)));
    return stats ? Object.assign(stats, { name: entry.name }) : entry;
  });

/** Files gives one scan a vault's folders and settings files, and collects the problems that the scan meets. */
export class Files {
  private readonly listings = new Map<string, FolderEntry[]>();
  private readonly reported = new Map<string, Problem>();

  /** These files are missing or empty, and may be so only because they are being saved. */
  readonly awaited = new Set<string>();

  /** Says whether the user's `exclude` covers a note. The scan sets this once it has read the configuration. */
  isExcluded: (path: string) => boolean = () => false;

  constructor(readonly root: string) {}

  get problems(): Problem[] {
    return [...this.reported.values()];
  }

  get listed(): string[] {
    return [...this.listings.keys()];
  }

  /** Records that a file ought to be there, so that the scan waits for a file that has only just gone. */
  expect(path: string): void {
    const name = path.slice(path.lastIndexOf('/') + 1);
    if (
      this.listings.get(findParentFolder(path))?.every((entry) => entry.name !== name) &&
      !existsSync(this.absolute(path))
    )
      this.awaited.add(path);
  }

  report(path: string, code: Code, message: string, line?: number): void {
    this.reported.set(`${path}\n${line ?? ''}\n${message}`, { code, message, path, line });
  }

  absolute(path: string): string {
    return join(this.root, path);
  }

  /** Lists a folder once, and throws if the folder cannot be listed. */
  entries(folder: string): FolderEntry[] {
    return getOrMake(this.listings, folder, () => listFolder(this.absolute(folder)));
  }

  /**
   * Spells a path as the disk does, as far as the path exists, since settings often differ from the
   * disk in case.
   */
  spell(path: string): string {
    return path
      .split('/')
      .reduce((folder, name) => joinPath(folder, this.nameIn(folder, name) ?? name), '');
  }

  has(path: string): boolean {
    let folder = '';
    for (const name of path.split('/')) {
      const found = this.nameIn(folder, name);
      if (found === undefined) return false;
      folder = joinPath(folder, found);
    }
    return true;
  }

  /**
   * Reads a file, and returns undefined if the file is missing or unreadable. An unreadable file is
   * also reported.
   */
  text(path: string): string | undefined {
    if (!this.has(path)) return undefined;
    try {
      const bytes = readBytes(this.absolute(this.spell(path)));
      if (!bytes?.length) this.awaited.add(this.spell(path));
      return bytes && decode(bytes).text;
    } catch (error) {
      this.report(path, 'unreadable', `Cannot read this file: ${describeCause(error)}.`);
      return undefined;
    }
  }

  /**
   * Reads a file for a guess. An excluded, missing or unreadable file gives no text, and whatever
   * reads it in earnest reports the cause.
   */
  peek(path: string): string {
    try {
      if (isNote(path) && this.isExcluded(path)) return '';
      const bytes = this.has(path) ? readBytes(this.absolute(this.spell(path))) : undefined;
      return bytes ? decode(bytes).text : '';
    } catch {
      return '';
    }
  }

  /** Lists the names in a folder, or none if there is no such folder. */
  namesIn(folder: string): string[] {
    try {
      return this.has(folder) ? this.entries(this.spell(folder)).map(({ name }) => name) : [];
    } catch {
      return [];
    }
  }

  /** Reads another tool's settings. Settings that make no sense are reported, and count as absent. */
  settings<T>(
    path: string,
    schema: z.ZodType<T>,
    parse: (text: string) => unknown = JSON.parse,
  ): T | undefined {
    const text = this.text(path);
    if (!text?.trim()) return undefined;
    let cause: string;
    try {
      const result = schema.safeParse(parse(text), WITHOUT_GENERATED_CODE);
      if (result.success) return result.data;
      cause = describeIssues(result.error);
    } catch (error) {
      cause = describeError(error);
    }
    this.report(path, 'misconfigured', `These settings were not used: ${cause}`);
    return undefined;
  }

  private nameIn(folder: string, name: string): string | undefined {
    let entries: FolderEntry[];
    try {
      entries = this.entries(folder);
    } catch (error) {
      // A folder that is there and cannot be listed must not pass for one with no settings in it.
      if (!['ENOENT', 'ENOTDIR'].includes(findErrorCode(error) ?? ''))
        this.report(folder, 'unreadable', cannotList(error));
      return undefined;
    }
    if (entries.some((entry) => entry.name === name)) return name;
    const wanted = folded(name);
    return entries.find((entry) => folded(entry.name) === wanted)?.name;
  }
}

/** Without these options, zod would take longer to generate a checker than to check a file of settings. */
export const WITHOUT_GENERATED_CODE = { jitless: true };

export const describeIssues = ({ issues }: z.ZodError): string =>
  issues
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .join('; ');

export const cannotList = (error: unknown): string =>
  `Cannot list this folder: ${describeCause(error)}.`;
