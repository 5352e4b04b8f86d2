// This file decodes and encodes a path as each form of link spells it.

/** A link here is only its path, without the heading, block or alias that may follow. */
export interface Link {
  /** The forms are `[[wiki]]`, `[text](bare)`, `[text](<angle>)` and `<img src="html">`. */
  form: 'wiki' | 'bare' | 'angle' | 'html';
  start: number;
  end: number;
  written: string;
  /** The path is decoded, and is empty in a link to a place in its own note. */
  path: string;
  /** The block is the `#^id` that follows the path, and `start` is the id's offset. */
  block?: { id: string; start: number };
  /** A link in a quoted string of the front matter has this quotation mark around it. */
  quote?: "'" | '"';
}

type Spelling = Pick<Link, 'form' | 'written' | 'quote'>;

/** These characters would end the path, or be read as its encoding. */
const UNSAFE = { bare: /[\s%#<>\\|]/g, angle: /[%#<>\\|]/g, html: /[\s%#<>\\|&"']/g };

export function decodePath({ form, written, quote }: Spelling): string {
  const text =
    quote === "'"
      ? written.replaceAll("''", "'")
      : quote
        ? written.replace(/\\(["\\])/g, '$1')
        : written;
  if (form === 'wiki') return text;
  return text
    .replace(/\\([!-/:-@[-`{-~])/g, '$1')
    .replaceAll('&amp;', '&')
    .replace(/(?:%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());
}

/**
 * Spells another path in a link's own style, and keeps the spelling of the names that stay. It
 * returns undefined if a wikilink cannot hold the path, since wikilinks have no escapes.
 */
export function encodePath(link: Spelling, path: string): string | undefined {
  const key = (name: string): string => name.normalize().toLowerCase();
  const spellings = new Map(
    link.written.split('/').map((written) => [key(decodePath({ ...link, written })), written]),
  );
  if (link.form === 'wiki' && /[[\]|#^]/.test(path)) return undefined;
  return path
    .split('/')
    .map((name, index, { length }) => {
      const kept = spellings.get(key(name));
      // A folder that differs only in case may be another folder.
      const isSame =
        kept && (index === length - 1 || decodePath({ ...link, written: kept }) === name);
      return isSame ? kept : quoted(encodeName(name, link), link.quote);
    })
    .join('/');
}

function encodeName(name: string, { form, written }: Spelling): string {
  if (form === 'wiki') return name;
  let text = name.replace(
    UNSAFE[written.includes('%20') && form === 'angle' ? 'bare' : form],
    percent,
  );
  if (/%[89a-f][\da-f]/i.test(written)) text = text.replace(/\P{ASCII}/gu, percent);
  const hasLoneParenthesis = /[()]/.test(name.replace(/\([^()]*\)/g, ''));
  return (form === 'bare' && hasLoneParenthesis) || written.includes('%28')
    ? text.replace(/[()]/g, percent)
    : text;
}

const percent = (character: string): string =>
  Buffer.from(character).toString('hex').toUpperCase().replace(/../g, '%$&');

const quoted = (text: string, quote: Link['quote']): string =>
  quote === "'" ? text.replaceAll("'", "''") : quote ? text.replace(/["\\]/g, '\\$&') : text;
