// This file takes in what a tool call read and wrote.
import { spawnSync } from 'node:child_process';
import { dirname } from 'node:path';
import { recordFileChanges, takeOutLogged, type FileChange } from '../../changes/file-changes';
import { groupBy } from '../../core/collections';
import { ignoreFailure } from '../../core/failures';
import type { Conversation } from '../memory/conversation';
import { readNoteText, SeenNotes } from '../memory/notes';
import { acceptFileWrite } from '../memory/own-writes';
import type { OpenVaults } from './open-vaults';
import { findOwnPart } from './own-part';
import type { PendingCall } from './pending';
import type { Case } from './screen';
import { describeChange, wordNotice } from './text';

type Note = PendingCall['notes'][number] & { text: string | undefined };

/** Returns what the agent should know of others' changes to the notes that the call named. */
export async function settleCall(
  { call, client }: Case,
  { at, notes: touched }: PendingCall,
  conversation: Conversation,
  vaults: OpenVaults,
): Promise<string | undefined> {
  const seen = new SeenNotes(conversation);
  const notes = touched.flatMap(
    (note) => ignoreFailure((): Note => ({ ...note, text: readNoteText(note.file) })) ?? [],
  );
  const said = JSON.stringify(call.input ?? '');
  const changes: (FileChange & { root: string })[] = [];
  const moves = pairMoves(notes);
  const sources = new Set(moves.values());
  for (const note of notes) {
    const { file, root, path, text, change } = note;
    const source = moves.get(note);
    if (source) seen.acceptOwnMove(source.file, file);
    if (!change || (sources.has(note) && [...moves].some(isMoveWithinVault(note)))) continue;

    const after = change.makers.includes('freshlist')
      ? takeOutLogged(vaults.findLog(root), path, text, at)
      : text;
    const whole = source ? { ...change, before: source.change?.before } : change;
    const { base, doubted } = findOwnPart(whole, after, said, () => isAsInGit(file));
    if (base !== after) seen.acceptOwnWrite(file, base, after, doubted);
    if (after !== text) seen.acceptOwnWrite(file, after, text);
    if (base !== text)
      acceptFileWrite(conversation, vaults.briefed, vaults.find(root), {
        path,
        before: base,
        after: text,
      });
    // The agent has seen every line of a text that it gave, also those that the note had already.
    if (change.loss === 'known' && !source && text !== undefined && base !== after)
      seen.recordShown(file, text, change.expected ?? '');
    const from = source?.root === root ? source.path : undefined;
    const before = source && !from ? undefined : base;
    if (before !== after || from) changes.push({ root, path, from, before, after });
  }

  const findings = notes.flatMap(({ file, path, text, isRead, isNamed }) => {
    if (text === undefined || !isNamed) return [];
    if (isRead) seen.recordShown(file, text, call.output);
    const copy = seen.knows(file) ? seen.compare(file, text) : undefined;
    return copy?.hasChanged ? describeChange(path, copy.newLines) : [];
  });
  const actor = { by: client.name, via: 'file', connection: conversation.id } as const;
  for (const [root, files] of groupBy(changes, (change) => change.root))
    await recordFileChanges(vaults.findLog(root), actor, files).catch(() => undefined);
  return findings.length > 0 ? wordNotice(findings, client) : undefined;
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

const isMoveWithinVault =
  (note: Note) =>
  ([target, source]: [Note, Note]): boolean =>
    source === note && target.root === source.root;

/** Git lists a file that differs from the last commit, or that it does not track. */
function isAsInGit(file: string): boolean {
  const args = ['--no-optional-locks', '--literal-pathspecs', 'status', '--porcelain', '--ignored'];
  const options = { cwd: dirname(file), timeout: 2000, windowsHide: true };
  return !(spawnSync('git', [...args, '--', file], options).stdout as Buffer | null)?.length;
}
