/** Escapes `%% %%` and `<!-- -->`, so that they stay visible. Half a comment within a line needs no escape. */
export function escapeComments(text: string): string {
  const percent = text.startsWith('%%') || text.indexOf('%%') !== text.lastIndexOf('%%');
  const html = text.startsWith('<!--') || text.includes('-->');
  return percent || html ? escapeCommentMarks(text) : text;
}

/** Escapes even half a comment, for a line whose other half may be on another line. */
export const escapeCommentMarks = (text: string): string =>
  text.replace(/%{2,}/g, (marks) => '\\%'.repeat(marks.length)).replaceAll('<!--', '<\\!--');

const BLOCK_START =
  /^(?=#{1,6}(?:\s|$)|>|[-*+](?:\s|$)|```|~~~|[-*_\s]+$|=+$|<(?:[?!]|\/?[a-z][a-z\d-]*(?:[\s/>]|$)))/i;

/** Keeps a line from opening a heading, quote, list, rule, fence or HTML, and from underlining the line above. */
export const escapeBlockStart = (text: string): string =>
  text.replace(BLOCK_START, '\\').replace(/^(\d{1,9})(?=[.)](?:\s|$))/, '$1\\');

/** Keeps text that follows a bare bullet from making it a task. */
export const escapeCheckbox = (text: string): string =>
  text.replace(/^(?=\[[^[\]]{0,3}\](?: |$))/, '\\');

/** Undoes every escape in this file, so that a line reads as it was typed. */
export function unescapeText(text: string): string {
  if (!text.includes('\\')) return text;
  return text
    .replace(/(?:\\%){2,}/g, (marks) => '%'.repeat(marks.length / 2))
    .replaceAll('<\\!--', '<!--')
    .replace(/^\\(?=[-#>*+`~_[=<])/, '')
    .replace(/^(\d{1,9})\\(?=[.)])/, '$1');
}
