import { getOrMake } from '../../core/collections';
import type { SourceStatus } from '../../core/answers';
import { toLocalDay } from '../../core/clock';
import type { Day } from '../../core/day';
import { once } from '../../core/once';
import { classifyError, Refusal } from '../../core/refusal';
import type { UnsavedText } from '../../disk/buffers';
import { describeCause, findErrorCode } from '../../disk/errors';
import { pathWithin, namePlaceholder } from '../../disk/paths';
import { realPath } from '../../disk/real-path';
import { isYoung, readSettled } from '../../disk/settled';
import { decode } from '../../markdown/text/encoding';
import type { Syntax } from '../../markdown/fields/syntax';
import {
  CONFIG_PATH,
  readConfig,
  unknownKeysInWords,
  type Config,
} from '../settings/config/config';
import { excludedInWords, compileExclusions } from '../settings/config/exclusion';
import { findLayout, type Layout } from '../settings/layouts';
import { findSkip } from '../settings/skip';
import { findSyntax } from '../settings/syntax';
import type { ScanCache } from './cache';
import { DailyNotes } from './daily';
import { Files } from '../files/files';
import { listNotes, NOT_DOWNLOADED, type Listing, type Skip } from '../files/listing';
import type { Note } from './note';
import type { NoteCache } from './note-cache';
import { makeTemplate, type Template } from './template';

/**
 * A note is a promise only while another program is saving it, since awaiting each of many
 * thousands of notes is slow.
 */
type Loaded = Note | Refusal | Promise<Note | Refusal>;

/**
 * A scan is a vault as one request finds it. The settings are read at the start. Folders and notes
 * are read when first asked for, so that a request pays only for what it needs.
 */
export class VaultScan {
  readonly syntax: Syntax;
  readonly notes: NoteCache;
  readonly daily = once(() => DailyNotes.list(this, this.layout, this.today));
  private readonly readInFull = new Map<string, Loaded>();

  private constructor(
    readonly files: Files,
    readonly config: Config,
    readonly skip: Skip,
    readonly layout: Layout,
    readonly today: Day,
    /** Lists every note once, which the search for the daily notes may have done already. */
    readonly listAll: () => Promise<Listing>,
    readonly startedAt: string,
    readonly cache: ScanCache,
    private readonly unsaved: Map<string, UnsavedText>,
    /** The label is the vault's name, while several are open. */
    readonly label: string | undefined,
  ) {
    this.notes = cache.getNotes(findSyntax(files, config, layout));
    // An equal syntax stays the same object from scan to scan, so that what was derived under it is kept.
    this.syntax = this.notes.syntax;
  }

  /** `unsaved` has the editor's texts, by absolute path. */
  static async begin(
    root: string,
    unsaved: Map<string, UnsavedText>,
    cache: ScanCache,
    now: number,
    label?: string,
  ): Promise<VaultScan> {
    const start = new Date().toISOString();
    const files = openRoot(root);
    if (isYoung(files.absolute(CONFIG_PATH)))
      await readSettled(files.absolute(CONFIG_PATH)).catch(() => undefined);
    const config = readConfig(root);
    files.isExcluded = compileExclusions(root, config.exclude);
    // Unknown keys are reported at line 1, since a problem with no line means that the file could
    // not be read.
    if (config.unknownKeys.length > 0)
      files.report(CONFIG_PATH, 'misconfigured', unknownKeysInWords(config.unknownKeys), 1);
    const skip = findSkip(files, config);
    const today = toLocalDay(now, config);
    const lister = { files, skip, cache };
    const listAll = once(() => listNotes(lister, ''));
    const layout = await findLayout(config, {
      files,
      cache,
      today,
      listNotes: async (folder) => {
        const { notes, absent, links } = await (folder ? listNotes(lister, folder) : listAll());
        return [...notes, ...absent, ...links];
      },
    });
    const texts = keyByPath(root, unsaved);
    return new VaultScan(files, config, skip, layout, today, listAll, start, cache, texts, label);
  }

  list(folder: string, depth?: number): Promise<Listing> {
    return listNotes(this, folder, depth);
  }

  /** Reads every byte of a note, once. A failure is reported, and returned with its cause. An excluded note is only refused. */
  read(path: string, day?: Day): Loaded {
    return getOrMake(this.readInFull, path, () =>
      this.files.isExcluded(path)
        ? new Refusal('excluded', excludedInWords(path))
        : this.load('read', path, day),
    );
  }

  /** Does what `read` does, but trusts unchanged stats, and does not keep the note's text. */
  check(path: string, day?: Day): Loaded {
    return this.load('check', path, day);
  }

  /** Reads a note's text as an editor has it, or else once any save has ended. A missing note has none. */
  async text(path: string): Promise<string | undefined> {
    if (this.files.isExcluded(path)) throw new Refusal('excluded', excludedInWords(path));
    const unsaved = this.unsaved.get(path);
    if (unsaved) return unsaved.text;
    try {
      const { content } = await readSettled(this.files.absolute(path));
      return content && decode(content.bytes).text;
    } catch (error) {
      throw new Refusal('unreadable', `Cannot read ${path}: ${describeCause(error)}.`);
    }
  }

  /** Returns undefined if the vault has no daily template, or the template cannot be read. */
  async template(): Promise<Template | undefined> {
    const { template, dailyFormat } = this.layout;
    const text = template?.read();
    if (text === undefined) return undefined;
    return this.cache.keep(makeTemplate, text, dailyFormat, (await this.daily()).locale);
  }

  private load(how: 'read' | 'check', path: string, day: Day | undefined): Loaded {
    try {
      const unsaved = this.unsaved.size > 0 ? this.unsaved.get(path) : undefined;
      const note = unsaved
        ? this.notes.readUnsaved(unsaved, path, day)
        : this.notes[how](path, day);
      return note instanceof Promise
        ? note.catch((error: unknown) => this.refuse(path, error))
        : note;
    } catch (error) {
      return this.refuse(path, error);
    }
  }

  private refuse(path: string, error: unknown): Refusal {
    const isInCloud = findErrorCode(error) === 'ENOENT' && this.files.has(namePlaceholder(path));
    const refusal = new Refusal(
      classifyError(error, 'unreadable'),
      isInCloud ? NOT_DOWNLOADED : `Cannot read this note: ${describeCause(error)}.`,
    );
    this.files.report(path, refusal.code, refusal.message);
    return refusal;
  }
}

export const toVaultStatus = ({ startedAt, files, label }: VaultScan): SourceStatus => ({
  name: 'vault',
  vault: label,
  state: 'fresh',
  readAt: startedAt,
  problems: files.problems.map((problem) => ({ ...problem, vault: label })),
});

/** Refuses a vault that is not there, so that it is never taken for an empty one, or made anew. */
export function openRoot(root: string): Files {
  const files = new Files(root);
  try {
    files.entries('');
  } catch (error) {
    const cause = findErrorCode(error) === 'ENOTDIR' ? 'it is not a folder' : describeCause(error);
    throw new Refusal(
      'unreadable',
      `Cannot open the vault ${root}: ${cause}. Choose another folder, or restore this one.`,
    );
  }
  return files;
}

/** Keys the texts by path within the vault, which an editor may have opened through a link. */
function keyByPath(root: string, unsaved: Map<string, UnsavedText>): Map<string, UnsavedText> {
  const texts = new Map<string, UnsavedText>();
  for (const [file, text] of unsaved) {
    const path = pathWithin(root, file) ?? pathWithin(realPath(root), file);
    if (path !== undefined) texts.set(path, text);
  }
  return texts;
}
