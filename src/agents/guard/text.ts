// This file words what the guard tells an agent.
import type { Client } from '../clients';
import { chooseMarks, DATA_WARNING, quote } from '../clients/data';
import type { Losses } from '../memory/note-copy';

const MOST_NOTES = 5;
const MOST_LINES = 20;
const LONGEST_LINE = 200;
/** With the prose around them, this many bytes of quotations fit every client's limit. */
const MOST_BYTES = 4000;

/** A finding is one thing to say about a note, with the lines that show it. */
export interface Finding {
  path: string;
  predicate: string;
  lines: string[];
}

const ifAny = (path: string, predicate: string, lines: string[]): Finding[] =>
  lines.length > 0 ? [{ path, predicate, lines }] : [];

export function describeLosses(path: string, losses: Losses): Finding[] {
  const { dropped, revived, deletedCount } = losses;
  const predicate = `has had ${deletedCount} of the lines that you read deleted since.`;
  return [
    ...ifAny(path, 'has lines that you have not read:', dropped),
    ...ifAny(path, 'no longer has these lines, which your text would bring back:', revived),
    ...(deletedCount > revived.length ? [{ path, predicate, lines: [] }] : []),
  ];
}

export const describeOverwritten = (
  path: string,
  dropped: string[],
  revived: string[],
): Finding[] => [
  ...ifAny(
    path,
    'had these new lines, which this call has removed or changed. Put them back unless that was meant:',
    dropped,
  ),
  ...ifAny(path, 'had lost these lines since your read, and this call brought them back:', revived),
];

export const describeDeletion = (path: string): Finding => ({
  path,
  predicate: 'was deleted or moved after you read it. Repeat the call only if it should be back.',
  lines: [],
});

export const describeChange = (path: string, lines: string[]): Finding => ({
  path,
  predicate: `has changed since you read it${lines.length > 0 ? ', and has these new lines:' : ': lines were deleted.'}`,
  lines,
});

export const wordRefusal = (findings: Finding[], client: Client): string =>
  [
    "Freshlist stopped this call, since it could lose the user's work in a note. Nothing in it was run.",
    'Make a small edit instead, with your edit tool or edit_note, or read the whole note again and then repeat the call. Seeing lines here does not count as reading them.',
    quoteFindings(findings, client),
  ].join('\n');

export const wordNotice = (findings: Finding[], client: Client): string =>
  [
    'Freshlist: your copy of a note is out of date. Read the note again before you rely on it or replace it.',
    quoteFindings(findings, client),
  ].join('\n');

function quoteFindings(findings: Finding[], client: Client): string {
  const shown = findings.slice(0, MOST_NOTES);
  const rows = shown.flatMap(({ path, predicate, lines }) => {
    let room = MOST_BYTES / shown.length;
    const quoted = lines
      .slice(0, MOST_LINES)
      .map((line) => `  ${quote(line, LONGEST_LINE)}`)
      .filter((row) => (room -= Buffer.byteLength(row)) >= 0);
    const more = lines.length - quoted.length;
    return [`${quote(path, 120)} ${predicate}`, ...quoted, ...(more ? [`  and ${more} more`] : [])];
  });
  const [start, end] = chooseMarks(client);
  return [
    DATA_WARNING,
    start,
    ...rows,
    ...(findings.length > shown.length ? ['More notes are affected than there is room for.'] : []),
    end,
  ].join('\n');
}
