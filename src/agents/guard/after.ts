// This file takes in what a tool call read and wrote.
import { recordFileChanges, takeOutLogged, type FileChange } from '../../changes/file-changes';
import { groupBy } from '../../core/collections';
import { ignoreFailure } from '../../core/failures';
import { readBytes } from '../../disk/read';
import { decode } from '../../markdown/text/encoding';
import type { Conversation } from '../memory/conversation';
import { listLines } from '../memory/note-lines';
import { SeenNotes } from '../memory/notes';
import { acceptFileWrite } from '../memory/own-writes';
import type { Caller } from './caller';
import type { Change } from './effects';
import { isAsInGit } from './git';
import type { OpenVaults } from './open-vaults';
import { findOwnPart, listUnkept, type OwnPart } from './own-part';
import { listPending, type PendingCall, type TouchedNote } from './pending';
import type { Case } from './screen';
import { describeChange, describeOverwritten, wordNotice, type Finding } from './text';

/** A pattern can name a whole vault, which would push the notes that were really read out of the record. */
export const MOST_NEW_NOTES = 100;

/** This is a note as the call has left it. */
interface Note extends TouchedNote {
  bytes: Buffer | undefined;
  text: string | undefined;
}

/** Returns what the agent should know of others' changes to the notes that the call touched. */
export async function settleCall(
  found: Case,
  { at, notes: touched }: PendingCall,
  conversation: Conversation,
  vaults: OpenVaults,
): Promise<string | undefined> {
  const { call, client } = found;
  const seen = new SeenNotes(conversation);
  const notes = touched.flatMap((note) => ignoreFailure(() => readAgain(note)) ?? []);
  const said = JSON.stringify(call.input ?? '');
  const sources = pairMoves(notes);
  const moved = new Set([...sources].flatMap(([to, from]) => (to.root === from.root ? from : [])));
  for (const [{ file }, source] of sources) seen.acceptOwnMove(source.file, file);
  const isRemembered = ({ file }: Note, index: number): boolean =>
    index < MOST_NEW_NOTES || seen.knows(file);

  const findings: Finding[] = [];
  const changes: (FileChange & { root: string })[] = [];
  for (const [index, note] of notes.entries()) {
    const { file, root, path, text } = note;
    const source = sources.get(note);
    if (!note.change || moved.has(note)) continue;
    const change = source ? { ...note.change, before: source.change?.before } : note.change;
    // What Freshlist's command line did during the call is the agent's too, and is in the log already.
    const after = change.makers.includes('freshlist')
      ? takeOutLogged(vaults.findLog(root), path, text, at)
      : text;
    const part = findOwnPart(change, after, said, () => isAsInGit(file));
    const { base } = part;
    if (base !== text && isRemembered(note, index)) {
      if (base !== after) findings.push(...acceptChange(seen, note, change, part, after));
      if (after !== text) seen.acceptOwnWrite(file, after, text);
      const written = { path, before: base, after: text };
      acceptFileWrite(conversation, vaults.briefed, vaults.find(root), written);
    }
    // A note that comes from another vault is new in this one's log.
    const from = source?.root === root ? source.path : undefined;
    const before = source && !from ? undefined : base;
    const formerBytes = before === change.before ? findLostBytes(source ?? note, note) : undefined;
    if (before !== after || from) changes.push({ root, path, from, before, after, formerBytes });
  }
  for (const [index, note] of notes.entries())
    if (isRemembered(note, index)) findings.push(...acceptOutput(seen, note, call.output, found));

  const actor = { by: client.name, via: 'file', connection: conversation.id } as const;
  for (const [root, files] of groupBy(changes, (change) => change.root))
    await recordFileChanges(vaults.findLog(root), actor, files).catch(() => undefined);
  return findings.length > 0 ? wordNotice(findings, client) : undefined;
}

function readAgain(note: TouchedNote): Note {
  const bytes = readBytes(note.file);
  return { ...note, bytes, text: bytes && decode(bytes).text };
}

/** Gives each note that was moved to a free name the note that it was before. */
function pairMoves(notes: Note[]): Map<Note, Note> {
  const gone = new Map(
    notes.flatMap((note) =>
      note.text === undefined && note.change?.before !== undefined ? [[note.file, note]] : [],
    ),
  );
  return new Map(
    notes.flatMap((note) => {
      const source = gone.get(note.change?.movedFrom ?? '');
      const isNew = note.change?.before === undefined && note.text !== undefined;
      return source && isNew ? [[note, source]] : [];
    }),
  );
}

/** Brings the conversation's copy up to date with its own change, and returns what that has done to others' lines. */
function acceptChange(
  seen: SeenNotes,
  { file, path }: Note,
  { before, expected, makers, given }: Change,
  { base, doubted, isByGit }: OwnPart,
  after: string | undefined,
): Finding[] {
  // A parallel call has read the result already.
  if (seen.isCurrent(file, after)) return [];
  // What a program would write could not be checked beforehand.
  const copy = makers.length > 0 && seen.knows(file) ? seen.compare(file, base) : undefined;
  const findings = copy?.hasChanged
    ? describeOverwritten(
        path,
        listUnkept(copy.newLines, base, after),
        copy.findLosses(after ?? '').revived,
      )
    : [];
  if (isByGit && expected !== before) seen.acceptOwnWrite(file, before, expected);
  if (isByGit) seen.acceptFromGit(file, expected, after);
  else seen.acceptOwnWrite(file, base, after, doubted);
  // The agent has seen each line of a whole text that it spelled out, also those that the note had already.
  if (given && after !== undefined) seen.recordShown(file, after, given);
  return findings;
}

/** Remembers what the call printed of a note, and returns the news of a note that it named. */
function acceptOutput(seen: SeenNotes, note: Note, output: string, caller: Caller): Finding[] {
  const { file, path, text, isRead, isNamed } = note;
  if (text === undefined) return [];
  if (isRead) seen.recordShown(file, text, output);
  const copy = isNamed && seen.knows(file) ? seen.compare(file, text) : undefined;
  if (!copy?.hasChanged || isByParallelCall(caller, file, copy.newLines)) return [];
  return [describeChange(path, copy.newLines)];
}

/** Says whether other calls of the conversation, which have not ended, were to write all of these lines. */
function isByParallelCall(caller: Caller, file: string, lines: string[]): boolean {
  const changes = listPending(caller)
    .flatMap(({ notes }) => notes)
    .flatMap((note) => (note.file === file && note.change) || []);
  const written = new Set(
    changes.flatMap(({ before, expected }) => {
      const old = new Set(listLines(before));
      return listLines(expected).filter((line) => !old.has(line));
    }),
  );
  return changes.length > 0 && lines.every((line) => written.has(line));
}

/** Returns a note's former bytes, if its former text would not give them again in the encoding that it has now. */
function findLostBytes({ formerBytes, change }: Note, { bytes }: Note): string | undefined {
  const text = change?.before;
  if (text === undefined) return undefined;
  const former = formerBytes ? Buffer.from(formerBytes, 'base64') : Buffer.from(text);
  const isKept = decode(bytes ?? Buffer.of())
    .encode?.(text)
    .equals(former);
  return isKept ? undefined : former.toString('base64');
}
