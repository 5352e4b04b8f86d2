// This file keeps what is known of each line of a note while the note changes.
import { align, listDifferences } from '../../core/align';

/** A mark stands for one line. Times are the copy's own count of looks at the note. */
export interface LineMark {
  hash: string;
  /** The conversation last read the line, or wrote it, at this time. */
  readAt?: number;
  /** The line had been deleted by this time. Its mark stays until the lines around it are read again. */
  goneAt?: number;
  /** The line came after the conversation's read. */
  isNew?: boolean;
  /** Somebody else added or deleted the line. It was not the conversation's own use of git that did. */
  isForeign?: boolean;
  /** The conversation has yet to be told that the line came or went. */
  isNews?: boolean;
  /** The conversation was told that the note has changed, and has yet to be shown this new line. */
  isUnquoted?: boolean;
}

const listHashes = (marks: LineMark[]): string[] => marks.map(({ hash }) => hash);

/** Brings the marks up to date with a note whose lines now have these hashes. If none has changed, the same list is returned. */
export function followLines(
  marks: LineMark[],
  hashes: string[],
  time: number,
  isForeign: boolean,
): LineMark[] {
  const present = listHashes(marks.filter(({ goneAt }) => !goneAt));
  if (present.join() === hashes.join()) return marks;
  // A line that comes and goes before it is told, or goes and comes back, is no news.
  const blame = (mark: LineMark): LineMark =>
    isForeign ? { ...mark, isForeign, isNews: !mark.isNews } : mark;
  const setGone = (mark: LineMark, goneAt: number | undefined): LineMark =>
    Boolean(mark.goneAt) === Boolean(goneAt) ? mark : blame({ ...mark, goneAt });
  const presentIndices = [...marks.keys()].filter((index) => !marks[index]?.goneAt);
  const next: LineMark[] = [];
  let done = 0;
  const deleteUpTo = (index: number): void => {
    for (const mark of marks.slice(done, index)) next.push(setGone(mark, time));
    done = index;
  };
  for (const { a, aEnd, b, bEnd } of listDifferences(present, hashes)) {
    // The range is widened to the deleted lines around it, since those may be the lines that have arrived.
    const [start, end] = [(presentIndices[a - 1] ?? -1) + 1, presentIndices[aEnd] ?? marks.length];
    const arrived = hashes.slice(b, bEnd);
    const partners = align(listHashes(marks.slice(start, end)), arrived);
    for (const mark of marks.slice(done, start)) next.push(mark);
    done = start;
    for (const [index, hash] of arrived.entries()) {
      const partner = partners[index] ?? -1;
      if (partner >= 0) deleteUpTo(start + partner);
      const mark = partner >= 0 ? marks[done++] : undefined;
      next.push(mark ? setGone(mark, undefined) : blame({ hash, isNew: true }));
    }
    deleteUpTo(end);
  }
  return next.concat(marks.slice(done));
}

/** A deletion has been seen once the lines on both sides of it have been read since. */
export function dropSeenDeletions(marks: LineMark[]): LineMark[] {
  const findUnseen = (inOrder: LineMark[]): LineMark[] => {
    let neighbourAt = Infinity;
    return inOrder.filter(({ goneAt, readAt = 0 }) => {
      if (!goneAt) neighbourAt = readAt;
      return goneAt !== undefined && neighbourAt < goneAt;
    });
  };
  const unseen = new Set([marks, marks.toReversed()].flatMap(findUnseen));
  return marks.filter((mark) => !mark.goneAt || unseen.has(mark));
}
