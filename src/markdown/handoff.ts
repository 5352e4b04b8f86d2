import { lineBreakOf } from './cursor';

export interface HandoffEntry {
  at: string;
  text: string;
}

const MOST_ENTRIES = 20;
const INTRO =
  '# Hand-off\n\n<!-- Freshlist keeps the last 20 entries here, newest first. Format 1. -->\n\n';
const ENTRY_START = /^(?=## \d{4}-\d\d-\d\d\S*[ \t]*$)/m;

/** Newest first. Lines that were typed into an entry by hand are part of its text. */
export function parseHandoff(note: string): HandoffEntry[] {
  return split(note).entries.map((entry) => {
    const [heading = '', ...lines] = entry.split(/\r\n?|\n/);
    const text = lines.map((line) => line.replace(/^> ?/, '')).join('\n');
    return { at: heading.slice(3).trim(), text: text.trim() };
  });
}

/** The text is quoted line by line, so nothing in it can pass for the start of another entry. */
export function addHandoff(note: string, { at, text }: HandoffEntry): string {
  const { intro, entries } = split(note);
  const quoted = text
    .trim()
    .split(/\r\n?|[\n\u2028\u2029]/)
    .map((line) => `> ${line}`.trimEnd());
  const lead = intro === '' ? INTRO : `${intro.trimEnd()}\n\n`;
  const head = `${lead}## ${at}\n\n${quoted.join('\n')}\n${entries.length > 0 ? '\n' : ''}`;
  return head.replace(/\r?\n/g, lineBreakOf(note)) + entries.slice(0, MOST_ENTRIES - 1).join('');
}

/** A note that was written wholly by hand, as the one entry that it is. */
export const withLooseTextAsEntry = (note: string, at: string): string =>
  split(note).entries.length > 0 ||
  note.replace(/^# Hand-off|<!-- Freshlist .*-->/gm, '').trim() === ''
    ? note
    : addHandoff('', { at, text: note });

function split(note: string): { intro: string; entries: string[] } {
  const [intro = '', ...entries] = `\n${note}`.split(ENTRY_START);
  return { intro: intro.slice(1), entries };
}
