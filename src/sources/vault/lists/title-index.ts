// Which titles of two lists name the same task in other words.
import { groupBy } from '../../../core/collections';
import { plainTitle } from '../../../core/words';
import type { NoteEntry } from '../scanning/notes';

const WORD = /[\p{L}\p{M}\p{N}]+/gu;
/** An issue tracker's key, such as `SHOP-142`, at the start of a title. */
const TICKET = /^\W{0,3}([A-Z][A-Z\d]{1,9}-\d{2,7})\b/;
const FEWEST_WORDS = 4;
/** A title whose every word is in more titles than this says too little, and would make the search quadratic. */
const MOST_SHARERS = 10;

interface Title {
  line: NoteEntry;
  words: Set<string>;
  ticket: string | undefined;
}

export class TitleIndex {
  private readonly titles: Title[];
  private readonly byTicket: Map<string | undefined, Title[]>;
  private readonly byWord = new Map<string, Title[]>();

  constructor(lines: NoteEntry[]) {
    this.titles = lines.map((line) => {
      const text = plainTitle(line.entry.name).normalize();
      const words = new Set(text.toLowerCase().match(WORD));
      return { line, words, ticket: TICKET.exec(text)?.[1] };
    });
    this.byTicket = groupBy(this.titles, ({ ticket }) => ticket);
    for (const title of this.titles)
      for (const word of title.words)
        if (this.byWord.get(word)?.push(title) === undefined) this.byWord.set(word, [title]);
  }

  /**
   * Two titles are a pair if they start with a ticket that no other title of either list does, or
   * if words were only added or only dropped. A word that was replaced makes another task, as it
   * does in "Send the quote to Acme" and "Send the quote to Globex".
   */
  *pairWith(other: TitleIndex): Generator<[NoteEntry, NoteEntry]> {
    for (const title of this.titles) {
      const match = this.findByTicket(title) && other.findByTicket(title);
      if (match) yield [title.line, match.line];
      for (const longer of other.findLonger(title)) yield [title.line, longer.line];
    }
    for (const title of other.titles)
      for (const longer of this.findLonger(title)) yield [longer.line, title.line];
  }

  private findByTicket({ ticket }: Title): Title | undefined {
    const titles = ticket === undefined ? undefined : this.byTicket.get(ticket);
    return titles?.length === 1 ? titles[0] : undefined;
  }

  /** The titles that have all of these words, and at most as many again. */
  private findLonger({ words }: Title): Title[] {
    if (words.size < FEWEST_WORDS) return [];
    const wanted = [...words];
    const sharers = wanted
      .map((word) => this.byWord.get(word) ?? [])
      .find(({ length }) => length <= MOST_SHARERS);
    return (sharers ?? []).filter(
      (each) => each.words.size <= words.size * 2 && wanted.every((word) => each.words.has(word)),
    );
  }
}
