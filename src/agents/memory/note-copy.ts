// This file works out how a conversation's copy of one note stands to the note itself.
import { align, listDifferences } from '../../core/align';
import { groupBy } from '../../core/collections';
import { Tally } from '../../core/tally';
import { digest } from '../../disk/digest';
import { findShownLines, listLines } from './note-lines';

/** Times are the copy's own count of looks at the note. */
interface Line {
  hash: string;
  /** The conversation last read the line, or wrote it, at this time. */
  readAt?: number;
  /** Somebody else had deleted the line by this time. It keeps its place until that place is read again. */
  goneAt?: number;
  /** Somebody else added the line after the conversation's read. */
  isNew?: boolean;
  /** The conversation has yet to be told that the line came or went. */
  isNews?: boolean;
}

export interface StoredCopy {
  time: number;
  /** The conversation has read some of the note, and not merely added to it. */
  isRead: boolean;
  lines: Line[];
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
  private lines: Line[];
  /** These are the note's present lines, each at the index that it has in `present`. */
  private texts: string[];
  isRead: boolean;

  /** `text` is undefined if there is no such note. */
  constructor(stored: StoredCopy | undefined, text: string | undefined) {
    this.time = (stored?.time ?? 0) + 1;
    this.isRead = stored?.isRead ?? false;
    this.texts = listLines(text);
    const hashes = this.texts.map(hashLine);
    this.lines = stored ? this.follow(stored.lines, hashes) : hashes.map((hash) => ({ hash }));
  }

  toJSON(): StoredCopy {
    return { time: this.time, isRead: this.isRead, lines: this.lines };
  }

  /** Says whether somebody else has changed the note since the conversation read it. */
  get hasChanged(): boolean {
    return (
      this.isRead && this.lines.some(({ isNew, goneAt }) => Boolean(isNew) !== Boolean(goneAt))
    );
  }

  get newLines(): string[] {
    return this.quote(({ isNew }) => isNew);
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
    this.lines = this.lines.flatMap((line): Line | Line[] => {
      const { hash, readAt, goneAt } = line;
      if (read.has(line)) return { hash, readAt: this.time };
      // The output has a line that is no longer in the note, so it was deleted just after the read.
      if (goneAt === this.time && others.take(hash))
        return { hash, readAt: this.time, goneAt: this.time + 1, isNews: true };
      // What came before the first read is no change since.
      return this.isRead ? line : goneAt ? [] : { hash, readAt };
    });
    this.isRead = true;
    this.dropSeenDeletions();
  }

  /** Takes in a change of the conversation's own. Lines in `doubted` are no news, but are not taken for read. */
  acceptOwn(text: string | undefined, doubted: string[] = []): void {
    const [present, texts] = [this.present, listLines(text)];
    const stretches = listDifferences(this.texts, texts);
    const removed = new Set(stretches.flatMap(({ a, aEnd }) => present.slice(a, aEnd)));
    const moved = groupBy([...removed], ({ hash }) => hash);
    const unsure = new Set(doubted.flatMap((line) => listLines(line)));
    const added = new Map<Line | undefined, Line[]>();
    for (const { a, aEnd, b, bEnd } of stretches) {
      // A formatter may reword a line that was never read, and that makes it no more read.
      const unread = present.slice(a, aEnd).filter(({ readAt }) => !readAt);
      const source = unread.find(({ isNew }) => isNew) ?? unread[0];
      const toLine = (line: string, hash = hashLine(line)): Line => ({
        ...(moved.get(hash)?.pop() ?? source ?? (unsure.has(line) ? {} : { readAt: this.time })),
        hash,
      });
      added.set(
        present[a],
        texts.slice(b, bEnd).map((line) => toLine(line)),
      );
    }
    const written = new Set([...added.values()].flat().map(({ hash }) => hash));
    const isKept = (line: Line): boolean =>
      !(line.goneAt ? written.has(line.hash) : removed.has(line));
    this.lines = [...this.lines, undefined].flatMap((line) => [
      ...(added.get(line) ?? []),
      ...(line && isKept(line) ? [line] : []),
    ]);
    if (text === undefined) this.lines = [];
    this.texts = texts;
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

  private get present(): Line[] {
    return this.lines.filter(({ goneAt }) => !goneAt);
  }

  private quote(test: (line: Line, text: string) => boolean | undefined): string[] {
    return this.present.flatMap((line, index) => {
      const text = this.texts[index] ?? '';
      return test(line, text) ? text : [];
    });
  }

  /** Brings the lines up to date with the note, whose changes are all taken for somebody else's. */
  private follow(lines: Line[], hashes: string[]): Line[] {
    const listHashes = (some: Line[]): string[] => some.map(({ hash }) => hash);
    const present = lines.filter(({ goneAt }) => !goneAt);
    if (listHashes(present).join() === hashes.join()) return lines;
    // A line that comes and goes before it is told, or goes and comes back, is no news.
    const turn = (line: Line, goneAt: number | undefined): Line =>
      Boolean(line.goneAt) === Boolean(goneAt) ? line : { ...line, goneAt, isNews: !line.isNews };
    const places = [...lines.keys()].filter((index) => !lines[index]?.goneAt);
    const next: Line[] = [];
    let done = 0;
    for (const { a, aEnd, b, bEnd } of listDifferences(listHashes(present), hashes)) {
      // The stretch takes in the deleted lines around it, since they may be the ones that are back.
      const [start, end] = [(places[a - 1] ?? -1) + 1, places[aEnd] ?? lines.length];
      const [old, come] = [lines.slice(start, end), hashes.slice(b, bEnd)];
      const partners = align(listHashes(old), come);
      for (const line of lines.slice(done, start)) next.push(line);
      done = start;
      const passTo = (index: number): void => {
        for (const line of lines.slice(done, index)) next.push(turn(line, this.time));
        done = index;
      };
      for (const [index, hash] of come.entries()) {
        const partner = partners[index] ?? -1;
        if (partner >= 0) passTo(start + partner);
        const line = partner >= 0 ? lines[done++] : undefined;
        next.push(line ? turn(line, undefined) : { hash, isNew: true, isNews: true });
      }
      passTo(end);
    }
    return next.concat(lines.slice(done));
  }

  /** A deletion has been seen once the lines on both sides of it have been read since. */
  private dropSeenDeletions(): void {
    const findUnseen = (lines: Line[]): Line[] => {
      let neighbourAt = Infinity;
      return lines.filter(({ goneAt, readAt = 0 }) => {
        if (!goneAt) neighbourAt = readAt;
        return goneAt !== undefined && neighbourAt < goneAt;
      });
    };
    const unseen = new Set([this.lines, this.lines.toReversed()].flatMap(findUnseen));
    this.lines = this.lines.filter((line) => !line.goneAt || unseen.has(line));
  }
}
