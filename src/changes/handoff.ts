import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Change } from '../core/answers';
import { checkText } from '../core/text';
import { type HandoffEntry, addHandoff, parseHandoff } from '../markdown/notes/handoff';
import { planOf } from '../sources/contract/plan';
import { checkVault, readVaultFile } from '../vault';
import { chooseVault } from '../day/context';
import type { ChangeContext } from './context';
import { commit } from './commit';

export const HANDOFF_PATH = '.freshlist/handoff.md';
const PROSE_PATH = '.freshlist/hook.md';
const MOST_SHOWN = 20;

export interface Handoff {
  /** The newest, first. */
  entries: HandoffEntry[];
  /** How many older ones the note holds. */
  more: number;
}

export function readHandoff(context: ChangeContext): Handoff {
  const all = parseHandoff(ownFile(context, HANDOFF_PATH) ?? '', savedAt(context));
  return { entries: all.slice(0, MOST_SHOWN), more: Math.max(0, all.length - MOST_SHOWN) };
}

export async function writeHandoff(context: ChangeContext, text: string): Promise<Change> {
  checkText(text);
  checkVault(chooseVault(context).root);
  const { change } = await commit(context, async (read) => {
    const note = await read(HANDOFF_PATH);
    const entry = { at: new Date(context.clock().now).toISOString(), text };
    const splices = addHandoff(note ?? '', entry, savedAt(context));
    return planOf({
      message: `Hand-off written to ${HANDOFF_PATH}`,
      path: HANDOFF_PATH,
      files: [{ path: HANDOFF_PATH, text: note ?? '', isNew: note === undefined, splices }],
    });
  });
  return change;
}

/** The user's replacement for the prompt hook's prose, if there is one. */
export const readHookProse = (context: ChangeContext): string | undefined =>
  ownFile(context, PROSE_PATH);

function savedAt(context: ChangeContext): string {
  const stats = statSync(join(chooseVault(context).root, HANDOFF_PATH), { throwIfNoEntry: false });
  return (stats?.mtime ?? new Date()).toISOString();
}

const ownFile = (context: ChangeContext, path: string): string | undefined =>
  readVaultFile(chooseVault(context).root, path);
