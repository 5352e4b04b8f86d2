// A rewording is known by the words that it keeps. They are hashed, since a trace goes to a shared store.
import { getOrMake } from '../../core/collections';
import { once } from '../../core/once';
import { digest } from '../../disk/digest';
import { findEstimate } from '../../markdown/fields/estimates';
import { withoutTags } from '../../markdown/fields/facts';
import type { Entry } from '../../markdown/tasks/entry';

/** A trace lists many hashes, so they are short. */
const HASH_LENGTH = 6;
/** Only the start of a long title is compared, so that a trace stays small. */
const LONGEST_TITLE = 400;
const WORD = /[\p{L}\p{M}\p{N}]+/gu;
/** These scripts put no spaces between words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]/u;

/** A title is the hash of a line's name without its tags, and the hash of each of its words. */
export interface Title {
  name: string;
  words: string[];
}

/** Reads the titles of one scan's entries, each at most once. */
export class Titles {
  private readonly titles = new Map<Entry, Title>();
  private readonly hashes = new Map<string, string>();
  private readonly segmenter = once(() => new Intl.Segmenter('en', { granularity: 'word' }));

  read(entry: Entry): Title {
    return getOrMake(this.titles, entry, () => {
      const name = withoutTags(entry.name).normalize();
      // An estimate changes while the task stays, and unrelated tasks have the same one.
      const own = name.replace(findEstimate(name)?.whole ?? '', '');
      const runs = own.slice(0, LONGEST_TITLE).normalize('NFKC').toLowerCase().match(WORD) ?? [];
      const words = new Set(runs.flatMap((run) => this.split(run)));
      return { name: this.hash(name), words: [...words].map((word) => this.hash(word)) };
    });
  }

  private split(run: string): string[] {
    if (!UNSPACED.test(run)) return [run];
    return [...this.segmenter().segment(run)].map(({ segment }) => segment);
  }

  private hash(text: string): string {
    return getOrMake(this.hashes, text, () => digest(text, HASH_LENGTH));
  }
}

const countKept = (old: Title, now: Title): number =>
  old.words.filter((word) => now.words.includes(word)).length;

export const keepsEveryWord = (old: Title, now: Title): boolean =>
  countKept(old, now) === old.words.length;

/** Rates a new title as a rewording of an old one, up to 1. It is 0 unless most of the old words are kept. */
export function rateRewording(old: Title, now: Title): number {
  const kept = countKept(old, now);
  return kept * 2 > old.words.length ? kept / (old.words.length + now.words.length - kept) : 0;
}
