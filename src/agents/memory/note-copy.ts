// This file works out how a conversation's copy of one note stands to the note itself.
import { align, listDifferences } from '../../core/align';
import { groupBy } from '../../core/collections';
import { Tally } from '../../core/tally';
import { digest } from '../../disk/digest';
import { findShownLines, listLines } from './note-lines';
import { dropSeenDeletions, followLines, type LineMark } from './note-marks';

const MOST_OWN_LINES = 1000;

export interface StoredCopy {
  time: number;
  /** The conversation has read some of the note, and not merely added to it. */
  isRead: boolean;
  lines: LineMark[];
  /** These are the hashes of the lines that the conversation last wrote, or deleted having read them. */
  own?: string[];
}

/** These are the lines of others that a new text would lose. */
export interface Losses {
  dropped: string[];
  /** The record has no text, so these lines are quoted from the new text. */
  revived: string[];
  /** If the new text is unknown, only the number of lines that it might bring back is known. */
  deletedCount: number;
}

const hashLine = (line: string): string => digest(line, 12);

/** A copy is made for one look at a note, and first takes in what others have done to the note. */
export class NoteCopy {
  private readonly time: number;
  private lines: LineMark[];
  private own: string[];
  /** These are the note's present lines, each at the index that it has in `present`. */
  private texts: string[];
  isRead: boolean;
  /** The note has the lines that it had at the last look. */
  readonly isAsBefore: boolean;

  /** `text` is undefined if there is no such note. */
  constructor(stored: StoredCopy | undefined, text: string | undefined) {
    this.time = (stored?.time ?? 0) + 1;
    this.isRead = stored?.isRead ?? false;
    this.own = stored?.own ?? [];
    this.texts = listLines(text);
    const hashes = this.texts.map(hashLine);
    this.lines = stored
      ? followLines(stored.lines, hashes, this.time, true)
      : hashes.map((hash) => ({ hash }));
    this.isAsBefore = this.lines === stored?.lines;
  }

  toJSON(): StoredCopy {
    return { time: this.time, isRead: this.isRead, lines: this.lines, own: this.own };
  }

  /** Says whether somebody else has changed the note since the conversation read it. */
  get hasChanged(): boolean {
    return (
      this.isRead &&
      this.lines.some(({ isNew, goneAt, isForeign }) => isForeign && !isNew !== !goneAt)
    );
  }

  get newLines(): string[] {
    return this.quote(({ isNew, isForeign }) => isNew && isForeign);
  }

  /** Returns the new lines that have not been told, or undefined if there is nothing to tell. */
  takeNews(): string[] | undefined {
    if (!this.isRead || !this.lines.some(({ isNews }) => isNews)) return undefined;
    const news = this.quote(({ isNews }) => isNews);
    for (const line of this.lines) delete line.isNews;
    return news;
  }

  markShown(output: string): void {
    const present = this.present;
    const shown = align(this.texts, findShownLines(this.texts, output)).filter((at) => at >= 0);
    if (shown.length === 0 && present.length > 0) return;
    const read = new Set(shown.map((index) => present[index]));
    const others = new Tally(listLines(output).map(hashLine));
    for (const line of read) others.take(line?.hash ?? '');
    this.lines = this.lines.flatMap((line): LineMark | LineMark[] => {
      const { hash, readAt, goneAt } = line;
      if (read.has(line)) return { hash, readAt: this.time };
      // The output has a line that is no longer in the note, so it was deleted just after the read.
      if (goneAt === this.time && others.take(hash))
        return { hash, readAt: this.time, goneAt: this.time + 1, isForeign: true, isNews: true };
      // What came before the first read is no change since.
      return this.isRead ? line : goneAt ? [] : { hash, readAt };
    });
    this.isRead = true;
    this.lines = dropSeenDeletions(this.lines);
  }

  /** Takes in a change of the conversation's own. Lines in `doubted` are no news, but are not taken for read. */
  acceptOwn(text: string | undefined, doubted: string[] = []): void {
    const [present, texts] = [this.present, listLines(text)];
    const stretches = listDifferences(this.texts, texts);
    const removed = new Set(stretches.flatMap(({ a, aEnd }) => present.slice(a, aEnd)));
    const moved = groupBy([...removed], ({ hash }) => hash);
    const unsure = new Set(doubted.flatMap((line) => listLines(line)));
    const added = new Map<LineMark | undefined, LineMark[]>();
    for (const { a, aEnd, b, bEnd } of stretches) {
      // A formatter may reword a line that was never read, and that makes it no more read.
      const unread = present.slice(a, aEnd).filter(({ readAt }) => !readAt);
      const source = unread.find(({ isNew }) => isNew) ?? unread[0];
      const toMark = (line: string, hash = hashLine(line)): LineMark => ({
        ...(moved.get(hash)?.pop() ?? source ?? (unsure.has(line) ? {} : { readAt: this.time })),
        hash,
      });
      added.set(
        present[a],
        texts.slice(b, bEnd).map((line) => toMark(line)),
      );
    }
    const written = new Set([...added.values()].flat().map(({ hash }) => hash));
    const isKept = (line: LineMark): boolean =>
      !(line.goneAt ? written.has(line.hash) : removed.has(line));
    this.lines = [...this.lines, undefined].flatMap((line) => [
      ...(added.get(line) ?? []),
      ...(line && isKept(line) ? [line] : []),
    ]);
    if (text === undefined) this.lines = [];
    this.texts = texts;
    const known = [...removed, ...[...added.values()].flat()].filter(({ readAt }) => readAt);
    this.own = [...this.own, ...known.map(({ hash }) => hash)].slice(-MOST_OWN_LINES);
  }

  /**
   * Takes in a pull, a merge or a switch of branch by the conversation. That is no news, but the lines
   * that it brings may be anybody's, so only those that the conversation has worked on count as read.
   */
  acceptFromGit(text: string | undefined): void {
    const own = new Set(this.own);
    this.texts = listLines(text);
    const marks = followLines(this.lines, this.texts.map(hashLine), this.time, false);
    this.lines = marks.flatMap((mark): LineMark | LineMark[] => {
      const { hash, goneAt, isNew, isForeign } = mark;
      if (isForeign || !own.has(hash)) return mark;
      return goneAt ? [] : isNew ? { hash, readAt: this.time } : mark;
    });
  }

  /** Finds what would be lost if this text replaced the note. Undefined stands for a text that is unknown. */
  findLosses(text: string | undefined): Losses {
    const gone = this.isRead ? this.lines.filter(({ goneAt }) => goneAt) : [];
    if (text === undefined) {
      const deletedCount = gone.filter(({ readAt }) => readAt).length;
      return { dropped: this.quote(({ readAt }) => !readAt), revived: [], deletedCount };
    }
    const next = listLines(text);
    const [has, willHave] = [new Tally(this.texts), new Tally(next)];
    const deleted = new Tally(gone.map(({ hash }) => hash));
    const inPlace = new Set(align(this.texts, next));
    const isReordered = this.texts.some(
      (line, index) => !inPlace.has(index) && willHave.count(line) >= has.count(line),
    );
    const dropped = this.quote(({ readAt, isNew, hash }, line) => {
      // A card that was moved to another column is a new line there, though its words are old.
      const isMovedBack = isNew && deleted.count(hash) > 0 && isReordered;
      return !readAt && (willHave.count(line) < has.count(line) || isMovedBack);
    });
    const revived = next.filter((line) => !has.take(line) && deleted.take(hashLine(line)));
    return { dropped, revived, deletedCount: revived.length };
  }

  private get present(): LineMark[] {
    return this.lines.filter(({ goneAt }) => !goneAt);
  }

  private quote(test: (line: LineMark, text: string) => boolean | undefined): string[] {
    return this.present.flatMap((line, index) => {
      const text = this.texts[index] ?? '';
      return test(line, text) ? text : [];
    });
  }
}
