// This file stores, for one conversation, which lines of which notes it has seen. It stores hashes, and no text.
import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ignoreFailure } from '../../core/failures';
import { withBriefLock } from '../../disk/brief-lock';
import { digest } from '../../disk/digest';
import { readJson } from '../../disk/lenient-reads';
import { readBytes } from '../../disk/read';
import { realPath } from '../../disk/real-path';
import { writeWhole } from '../../disk/write-whole';
import { decode } from '../../markdown/text/encoding';
import type { Conversation } from './conversation';
import { NoteCopy, type StoredCopy } from './note-copy';
import { listKnownNotes, locateCopies, PATH_ENDING, toPathRecord } from './note-paths';

const MOST_NOTES = 500;
/** A full record is cut to this many notes, so that it is not sorted again for each new one. */
const NOTES_AFTER_CUT = 450;
const COPY_ENDING = '.json';

export interface ChangedNote {
  file: string;
  now: 'changed' | 'gone';
  newLines: string[];
}

/** Returns undefined if there is no such file, and throws if it cannot be read. */
export function readNoteText(file: string): string | undefined {
  const bytes = readBytes(file);
  return bytes && decode(bytes).text;
}

/**
 * Notes are named by their real absolute paths, and a text is undefined if there is no such file.
 * No method throws: with an unusable state folder, nothing is remembered.
 */
export class SeenNotes {
  private readonly folder: string;

  constructor(private readonly conversation: Conversation) {
    this.folder = locateCopies(conversation);
  }

  /** Remembers the lines of a note that an answer held. Parts add up. */
  recordShown(file: string, wholeText: string, shownText: string): void {
    this.update(file, wholeText, (copy) => copy.markShown(shownText));
  }

  /** Takes in the conversation's own write, which does not put its copy out of date. Lines in `doubted` may be somebody else's, and stay unread. */
  acceptOwnWrite(
    file: string,
    before: string | undefined,
    after: string | undefined,
    doubted: string[] = [],
  ): void {
    this.update(file, before, (copy) => {
      copy.acceptOwn(after, doubted);
      // Whoever creates a note has a copy of it.
      if (before === undefined && after !== undefined) copy.markShown(after);
    });
  }

  acceptFromGit(file: string, before: string | undefined, after: string | undefined): void {
    this.update(file, before, (copy) => copy.acceptFromGit(after));
  }

  /** Says whether the conversation has read a note, and last found these very lines in it. It stores nothing. */
  isCurrent(file: string, text: string | undefined): boolean {
    const copy = new NoteCopy(this.read(file), text);
    return copy.isRead && copy.isAsBefore && !copy.hasChanged;
  }

  /** A note that the conversation moves is as well known at its new path as it was at the old. */
  acceptOwnMove(from: string, to: string): void {
    const stored = this.read(from);
    for (const file of [from, to]) this.forget(file);
    if (stored) ignoreFailure(() => this.add(to, stored));
  }

  /** Compares the conversation's copy with a note's text. Returns undefined if the record could not have been kept. */
  compare(file: string, text: string | undefined): NoteCopy | undefined {
    return this.update(file, text, (copy) => copy);
  }

  /**
   * Lists the notes that others have changed since they were read. Each change is told once, and being
   * told is no read. A note that `isShown` rejects, such as one that is excluded by now, is not opened.
   */
  takeChanged(isShown: (file: string) => boolean = () => true, willQuote = true): ChangedNote[] {
    return listKnownNotes(this.conversation).flatMap(({ file, inVault }) => {
      const change = ignoreFailure((): ChangedNote | undefined => {
        if (!isShown(inVault)) return undefined;
        const text = readNoteText(file);
        const newLines = this.update(file, text, (copy) => copy.takeNews(willQuote));
        return (
          newLines && { file: inVault, now: text === undefined ? 'gone' : 'changed', newLines }
        );
      });
      return change ?? [];
    });
  }

  /** Lists the same for an answer that only names the notes, so that the next turn still quotes their new lines. */
  takeChangedUnquoted(isShown: (file: string) => boolean): ChangedNote[] {
    return this.takeChanged(isShown, false);
  }

  /** Remembers the path by which a vault links to a known note, since the note's real path may lie outside the vault. */
  recordLocation(file: string, root: string, path: string): void {
    ignoreFailure(() => {
      const inVault = join(realPath(root), path);
      if (inVault !== file && this.knows(file))
        writeWhole(this.locate(file, PATH_ENDING), toPathRecord({ file, inVault }));
    });
  }

  knows(file: string): boolean {
    return existsSync(this.locate(file, PATH_ENDING));
  }

  forget(file: string): void {
    for (const ending of [PATH_ENDING, COPY_ENDING])
      ignoreFailure(() => rmSync(this.locate(file, ending), { force: true }));
  }

  private update<T>(
    file: string,
    text: string | undefined,
    change: (copy: NoteCopy) => T,
  ): T | undefined {
    return ignoreFailure(() => {
      this.conversation.keep();
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      // A client runs the hooks of parallel calls at once, and each part that they read must count.
      return withBriefLock(this.locate(file, '.lock'), () => {
        const stored = this.read(file);
        const copy = new NoteCopy(stored, text);
        const result = change(copy);
        const next = copy.toJSON();
        if (!stored) this.add(file, next);
        else if (!hasSameMarks(stored, next)) this.write(file, next);
        return result;
      });
    });
  }

  /** A copy that is missing or damaged counts as none. */
  private read(file: string): StoredCopy | undefined {
    return ignoreFailure(() => {
      const stored = readJson(this.locate(file, COPY_ENDING)) as StoredCopy;
      return stored.lines.every(({ hash }) => typeof hash === 'string') ? stored : undefined;
    });
  }

  private write(file: string, copy: StoredCopy): void {
    writeWhole(this.locate(file, COPY_ENDING), JSON.stringify(copy));
  }

  private add(file: string, copy: StoredCopy): void {
    this.write(file, copy);
    writeWhole(this.locate(file, PATH_ENDING), toPathRecord({ file, inVault: file }));
    // Each note has two files in the folder, and the one that is being added has its lock too.
    if (readdirSync(this.folder).length > 2 * MOST_NOTES + 1) this.forgetOldest();
  }

  private forgetOldest(): void {
    const findWriteTime = (file: string): number =>
      statSync(this.locate(file, COPY_ENDING), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const newestFirst = listKnownNotes(this.conversation)
      .map(({ file }) => ({ file, at: findWriteTime(file) }))
      .sort((a, b) => b.at - a.at);
    for (const { file } of newestFirst.slice(NOTES_AFTER_CUT)) this.forget(file);
  }

  private locate(file: string, ending: string): string {
    return join(this.folder, digest(file) + ending);
  }
}

/** Every look at a note moves its copy's time on, which alone is not worth a write. */
const hasSameMarks = (one: StoredCopy, other: StoredCopy): boolean =>
  one.isRead === other.isRead && JSON.stringify(one.lines) === JSON.stringify(other.lines);
