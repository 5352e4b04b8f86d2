import { ignoreFailure } from '../../core/failures';
import { RecentMap } from '../../core/recent-map';
import { readSettled } from '../../disk/settled';
import { decode } from '../../markdown/text/encoding';
import type { ChangedNote } from './notes';
import { hashNoteText } from './seen';

const MOST_NOTES = 100;

/**
 * This class stands in for `SeenNotes` when the server cannot tell which conversation is calling, or cannot
 * store its record. No hook shares such a record, so one hash for each note is enough, and nothing is written to the disk.
 */
export class ConnectionNotes {
  private readonly copies = new RecentMap<string, { hash: string }>(MOST_NOTES);

  recordShown(file: string, wholeText: string): void {
    this.copies.set(file, { hash: hashNoteText(wholeText) });
  }

  /** A copy that was out of date before the write stays so, since the earlier change is still news. */
  acceptOwnWrite(file: string, before = '', after?: string): void {
    if (this.copies.get(file)?.hash !== hashNoteText(before)) return;
    if (after === undefined) this.copies.delete(file);
    else this.recordShown(file, after);
  }

  acceptOwnMove(from: string, to: string): void {
    for (const file of [from, to]) this.copies.delete(file);
  }

  async takeChangedUnquoted(isShown: (file: string) => boolean): Promise<ChangedNote[]> {
    const changed: ChangedNote[] = [];
    for (const [file, copy] of [...this.copies]) {
      if (!isShown(file)) continue;
      const read = await readSettled(file).catch(() => undefined);
      // A note that cannot be read is not known to have changed.
      if (!read || this.copies.get(file) !== copy) continue;
      const { content } = read;
      const text = content && ignoreFailure(() => decode(content.bytes).text);
      if (content && (text === undefined || hashNoteText(text) === copy.hash)) continue;
      this.copies.delete(file);
      changed.push({ file, now: content ? 'changed' : 'gone', newLines: [] });
    }
    return changed;
  }
}
