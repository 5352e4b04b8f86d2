import { lazyPattern } from './once';

/**
 * Builds a function that says which project a text links, tags or names. Only whole words count,
 * so "kitchenette" is not about Kitchen. Where several are mentioned, a link or a tag beats a
 * mere name, and a longer name beats a shorter one.
 */
export function projectFinder(projects: string[]): (text: string) => string | null {
  const byWords = new Map<string, string>();
  for (const name of projects) {
    // `#kitchenremodel` is as good a tag for "Kitchen Remodel" as `#kitchen-remodel`.
    for (const glue of [' ', '']) byWords.set(wordsOf(name).join(glue), name);
  }
  const longest = projects.reduce((most, name) => Math.max(most, wordsOf(name).length), 0);

  const named = (text: string): string | null => {
    const words = wordsOf(text);
    for (let length = longest; length > 0; length--) {
      for (let at = 0; at + length <= words.length; at++) {
        const name = byWords.get(words.slice(at, at + length).join(' '));
        if (name) return name;
      }
    }
    return null;
  };
  return (text) =>
    named(text.match(/\[\[[^[\]]+\]\]|#[^\s#]+/g)?.join(' ') ?? '') ??
    named(text.replace(/https?:\/\/\S+/g, ' '));
}

// Chinese and Japanese have no spaces between words, so each of their characters stands alone.
const WORD = lazyPattern(
  String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}\p{M}])+(?:\+\+|#(?!\S))?`,
  'gu',
);

const wordsOf = (text: string): string[] => text.normalize().toLowerCase().match(WORD()) ?? [];
