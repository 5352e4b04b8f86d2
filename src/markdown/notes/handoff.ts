import { findLineBreak } from '../text/cursor';
import { replaceAll, type Splice } from '../text/splice';

export interface HandoffEntry {
  at: string;
  text: string;
}

const COMMENT = '<!-- Freshlist keeps every entry here, newest first. Format 1. -->';
/** Hand-off notes in users' vaults may hold this comment. It is untrue, so the next hand-off replaces it. */
const FORMER_COMMENT = '<!-- Freshlist keeps the last 20 entries here, newest first. Format 1. -->';
const ENTRY_START = /^(?=## \d{4}-\d\d-\d\d\S*[ \t]*$)/m;

/** Returns the entries, newest first. Lines that were typed into an entry by hand are part of its text. */
export function parseHandoff(note: string, savedAt: string): HandoffEntry[] {
  const loose = looseEntry(note, savedAt);
  if (loose) return [loose];
  return split(note).entries.map((entry) => {
    const [heading = '', ...lines] = entry.split(/\r\n?|\n/);
    const text = lines.map((line) => line.replace(/^> ?/, '')).join('\n');
    return { at: heading.slice(3).trim(), text: text.trim() };
  });
}

/** Puts an entry above the others. Text that was written wholly by hand becomes an entry of `savedAt`. */
export function addHandoff(note: string, entry: HandoffEntry, savedAt: string): Splice[] {
  const { intro, entries } = split(note);
  const loose = looseEntry(note, savedAt);
  const lead =
    loose || intro === ''
      ? `# Hand-off\n\n${COMMENT}`
      : intro.replace(FORMER_COMMENT, COMMENT).trimEnd();
  const added = (loose ? [entry, loose] : [entry]).map(formatEntry);
  const head = `${[lead, ...added].join('\n\n')}\n${entries.length > 0 ? '\n' : ''}`;
  return replaceAll(intro, head.replace(/\r?\n/g, findLineBreak(note)));
}

/** The text is quoted line by line, so nothing in it can pass for the start of another entry. */
function formatEntry({ at, text }: HandoffEntry): string {
  const quoted = text
    .trim()
    .split(/\r\n?|[\n\u2028\u2029]/)
    .map((line) => `> ${line}`.trimEnd());
  return `## ${at}\n\n${quoted.join('\n')}`;
}

/** A hand-off note that was written wholly by hand counts as one entry. */
const looseEntry = (note: string, at: string): HandoffEntry | undefined =>
  ENTRY_START.test(note) || note.replace(/^# Hand-off|<!-- Freshlist .*-->/gm, '').trim() === ''
    ? undefined
    : { at, text: note.trim().replace(/\r\n?/g, '\n') };

function split(note: string): { intro: string; entries: string[] } {
  const [intro = '', ...entries] = `\n${note}`.split(ENTRY_START);
  return { intro: intro.slice(1), entries };
}
