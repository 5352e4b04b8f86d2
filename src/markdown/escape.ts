/** Keeps `%% %%` and `<!-- -->` visible. Half a comment within a line is only text already. */
export function escapeComments(text: string): string {
  const percent = text.startsWith('%%') || text.indexOf('%%') !== text.lastIndexOf('%%');
  const html = text.startsWith('<!--') || text.includes('-->');
  if (percent) text = text.replaceAll('%%', '\\%\\%');
  return html ? text.replaceAll('<!--', '<\\!--') : text;
}

/** Keeps text that follows a bare bullet from opening a heading, quote, list, rule, fence or checkbox. */
export const escapeBlockStart = (text: string): string =>
  text
    .replace(/^(?=#{1,6}(?: |$)|>|[-*+](?: |$)|```|~~~|\[[^[\]]{0,3}\](?: |$)|[-*_ ]+$)/, '\\')
    .replace(/^(\d{1,9})(?=[.)](?: |$))/, '$1\\');

/** Undoes both, so that a title reads as it was typed. */
export function unescapeText(text: string): string {
  if (!text.includes('\\')) return text;
  return text
    .replaceAll('\\%\\%', '%%')
    .replaceAll('<\\!--', '<!--')
    .replace(/^\\(?=[-#>*+`~_[])/, '')
    .replace(/^(\d{1,9})\\(?=[.)])/, '$1');
}
