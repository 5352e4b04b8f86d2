// This file works out how a conversation's copy of one note stands to the note itself.
import { align, listDifferences, type RangePair } from '../../core/align';
import { groupBy } from '../../core/collections';
import { Tally } from '../../core/tally';
import { digest } from '../../disk/digest';
import { findShownLines, listLines } from './note-lines';
import { dropSeenDeletions, followLines, type LineMark } from './note-marks';

const MOST_OWN_LINES = 1000;

export interface StoredCopy {
  /** This counts the looks at the note, and is the clock for its marks. */
  time: number;
  /** The conversation has read some of the note, and not merely added to it. */
  isRead: boolean;
  lines: LineMark[];
  /** These are the hashes of the lines that the conversation last wrote, or deleted having read them. */
  own?: string[];
}

/** Losses are the work of others that a new text would undo. */
export interface Losses {
  /** The new text lacks these lines, which the conversation has not read. */
  dropped: string[];
  /** The new text brings back these deleted lines. They are quoted from it, since the record has no text. */
  revived: string[];
  /** If the new text is unknown, only the number of lines that it might bring back is known. */
  deletedCount: number;
}

const hashLine = (line: string): string => digest(line, 12);

/**
 * This is a conversation's copy of a note: a mark for each line that the note has, and for each deleted
 * line that the conversation may still believe in. An instance serves for one look at the note, and its
 * constructor takes in what others have done since the last look.
 */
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
    // A line that both came and went since the read is no change.
    const differs = ({ isNew, goneAt }: LineMark): boolean => (goneAt ? !isNew : Boolean(isNew));
    return this.isRead && this.lines.some((line) => line.isForeign && differs(line));
  }

  get newLines(): string[] {
    return this.quote(({ isNew, isForeign }) => isNew && isForeign);
  }

  /**
   * Returns the new lines that have not been told, or undefined if there is nothing to tell.
   * A caller that will not quote the lines leaves them for the next one that will.
   */
  takeNews(willQuote = true): string[] | undefined {
    const isUntold = ({ isNews, isUnquoted, goneAt }: LineMark): boolean | undefined =>
      isNews || (willQuote && isUnquoted && !goneAt);
    if (!this.isRead || !this.lines.some(isUntold)) return undefined;
    const news = this.quote(isUntold);
    // The marks are replaced, since the stored ones are what shows that there is something to write.
    this.lines = this.lines.map((line) =>
      isUntold(line) ? { ...line, isNews: false, isUnquoted: !willQuote } : line,
    );
    return news;
  }

  /** Marks as read each line of the note that a tool's output holds. */
  markShown(output: string): void {
    const present = this.present;
    const shown = align(this.texts, findShownLines(this.texts, output)).filter((at) => at >= 0);
    if (shown.length === 0 && present.length > 0) return;
    const read = new Set(shown.map((index) => present[index]));
    const unmatched = new Tally(listLines(output).map(hashLine));
    for (const line of read) unmatched.take(line?.hash ?? '');
    this.lines = this.lines.flatMap((line): LineMark | LineMark[] => {
      const { hash, readAt, goneAt } = line;
      if (read.has(line)) return { hash, readAt: this.time };
      // The output has a line that is no longer in the note, so it was deleted just after the read.
      if (goneAt === this.time && unmatched.take(hash))
        return { hash, readAt: this.time, goneAt: this.time + 1, isForeign: true, isNews: true };
      if (this.isRead) return line;
      // This is the first read, and whatever happened before it is no change since.
      return goneAt ? [] : { hash, readAt };
    });
    this.isRead = true;
    this.lines = dropSeenDeletions(this.lines);
  }

  /** Takes in a change of the conversation's own. Lines in `doubted` are no news, but are not taken for read. */
  acceptOwn(text: string | undefined, doubted: string[] = []): void {
    const [present, texts] = [this.present, listLines(text)];
    const differences = listDifferences(this.texts, texts);
    const removed = new Set(differences.flatMap(({ a, aEnd }) => present.slice(a, aEnd)));
    const added = this.markAdded(texts, differences, removed, doubted);
    // A deleted line that the conversation has written again needs no mark of its deletion.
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

  /** Marks the lines that the conversation has added. Each run is keyed by the line that it goes before, or by undefined at the end. */
  private markAdded(
    texts: string[],
    differences: RangePair[],
    removed: Set<LineMark>,
    doubted: string[],
  ): Map<LineMark | undefined, LineMark[]> {
    const { present } = this;
    const moved = groupBy(removed, ({ hash }) => hash);
    const unsure = new Set(doubted.flatMap((line) => listLines(line)));
    const added = new Map<LineMark | undefined, LineMark[]>();
    for (const { a, aEnd, b, bEnd } of differences) {
      // A formatter may reword a line that was never read, so what replaces such a line is unread too.
      const unread = present.slice(a, aEnd).filter(({ readAt }) => !readAt);
      const reworded = unread.find(({ isNew }) => isNew) ?? unread[0];
      const marks = texts.slice(b, bEnd).map((line): LineMark => {
        const hash = hashLine(line);
        const inherited = moved.get(hash)?.pop() ?? reworded;
        if (inherited) return { ...inherited, hash };
        return unsure.has(line) ? { hash } : { readAt: this.time, hash };
      });
      added.set(present[a], marks);
    }
    return added;
  }

  /** These are the marks of the lines that the note has now. */
  private get present(): LineMark[] {
    return this.lines.filter(({ goneAt }) => !goneAt);
  }

  /** Returns the text of each present line that passes a test. */
  private quote(test: (line: LineMark, text: string) => boolean | undefined): string[] {
    return this.present.flatMap((line, index) => {
      const text = this.texts[index] ?? '';
      return test(line, text) ? text : [];
    });
  }
}
