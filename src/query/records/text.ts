const BEYOND_ASCII = /[\u0080-\uffff]/;
/** Letters that people type without their stroke or ligature, and that Unicode does not decompose. */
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

/** For comparing without regard to case or Unicode form. */
export const foldCase = (text: string): string => composed(text).toLowerCase();

/** For comparing without regard to accents either. Marks that spell other scripts' words stay. */
export function foldAccents(text: string): string {
  if (!BEYOND_ASCII.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/[ßæœøłđıς]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .normalize();
}

/** A table's own row, whatever a user types: `constructor` is in no table. */
export const lookUp = <T>(table: Record<string, T>, key: string): T | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined;
