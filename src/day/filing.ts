import type { Candidate } from '../core/lists';
import { lazyPattern } from '../core/once';

/** Finds the project that a text links, tags or names. Only whole words count, so "kitchenette" is not about Kitchen. */
export class ProjectMentions {
  private readonly byWords = new Map<string, string>();
  private longest = 0;

  constructor(projects: { name: string }[]) {
    for (const { name } of projects) {
      const words = splitWords(name);
      // `#kitchenremodel` is as good a tag for "Kitchen Remodel" as `#kitchen-remodel`.
      this.byWords.set(words.join(' '), name).set(words.join(''), name);
      this.longest = Math.max(this.longest, words.length);
    }
  }

  /** Suggests the project to file a task under. Its title and tags count before its body. */
  suggest({ task, body = '' }: Candidate): string | null {
    const tags = task.tags.map((tag) => `#${tag}`);
    return this.findIn([task.title, ...tags].join(' ')) ?? this.findIn(body);
  }

  /** A link or a tag beats a mere name, and a longer name beats a shorter one. */
  findIn(text: string): string | null {
    const marked = text.match(/\[\[[^[\]]+\]\]|#[^\s#]+/g)?.join(' ') ?? '';
    for (const words of [marked, text.replace(/https?:\/\/\S+/g, ' ')].map(splitWords))
      for (let length = this.longest; length > 0; length--)
        for (let at = 0; at + length <= words.length; at++) {
          const name = this.byWords.get(words.slice(at, at + length).join(' '));
          if (name) return name;
        }
    return null;
  }
}

// Chinese and Japanese have no spaces between words, so each of their characters stands alone.
const WORD = lazyPattern(
  String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}\p{M}])+(?:\+\+|#(?!\S))?`,
  'gu',
);

const splitWords = (text: string): string[] => text.normalize().toLowerCase().match(WORD()) ?? [];
