const BEYOND_ASCII = /[\u0080-\uffff]/;
/** People type these letters without their stroke or ligature, and Unicode does not decompose them. */
const PLAIN_LETTERS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  ς: 'σ',
};

export const composed = (text: string): string =>
  BEYOND_ASCII.test(text) ? text.normalize() : text;

/** Folds a text for comparing without regard to case or Unicode form. */
export const foldCase = (text: string): string => composed(text).toLowerCase();

/**
 * Folds a text for comparing without regard to case or accents. The marks that other scripts spell
 * words with stay.
 */
export function foldAccents(text: string): string {
  if (!BEYOND_ASCII.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/[ßæœøłđıς]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .normalize();
}

/** Looks up a key that a user typed, and so must not find `constructor` in every table. */
export const lookUp = <T>(table: Record<string, T>, key: string): T | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined;
