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

export const describeLosses = (path: string, losses: Losses): Finding[] => {
  const { dropped, revived, deletedCount } = losses;
  const deleted =
    revived.length > 0
      ? 'no longer has these lines, which your text would bring back:'
      : `has had ${deletedCount} of the lines that you read deleted since.`;
  return [
    ...(dropped.length > 0
      ? [{ path, predicate: 'has lines that you have not read:', lines: dropped }]
      : []),
    ...(deletedCount > 0 ? [{ path, predicate: deleted, lines: revived }] : []),
  ];
};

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
