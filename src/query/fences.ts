// The extension host imports this file to recognise a block, so it must not import a parser.

const LANGUAGE_NAMES = ['tasks', 'freshlist'] as const;

/** A language's name follows the opening fence of a block that Freshlist runs. */
export type LanguageName = (typeof LANGUAGE_NAMES)[number];

const FENCE = new RegExp(`[\`~][^\\S\\r\\n]*(?:${LANGUAGE_NAMES.join('|')})`);

/** Returns false only if a note certainly has no block, which is far cheaper than parsing it. */
export const mayHoldBlock = (note: string): boolean => FENCE.test(note);

/** Finds the language that the text after an opening fence names, if Freshlist runs it. */
export function findLanguage(info: string): LanguageName | undefined {
  const [word] = info.trim().split(/\s/, 1);
  return LANGUAGE_NAMES.find((name) => name === word);
}
