import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Change } from '../core/answers';
import { checkText } from '../core/text';
import { type HandoffEntry, addHandoff, parseHandoff } from '../markdown/notes/handoff';
import { planOf } from '../sources/contract/plan';
import { checkVault, readVaultFile } from '../vault';
import { type App, vaultOf } from '../app/app';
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

export function readHandoff(app: App): Handoff {
  const all = parseHandoff(ownFile(app, HANDOFF_PATH) ?? '', savedAt(app));
  return { entries: all.slice(0, MOST_SHOWN), more: Math.max(0, all.length - MOST_SHOWN) };
}

export async function writeHandoff(app: App, text: string): Promise<Change> {
  checkText(text);
  checkVault(vaultOf(app).root);
  const { change } = await commit(app, async (read) => {
    const note = await read(HANDOFF_PATH);
    const entry = { at: new Date(app.clock().now).toISOString(), text };
    const splices = addHandoff(note ?? '', entry, savedAt(app));
    return planOf({
      message: `Hand-off written to ${HANDOFF_PATH}`,
      path: HANDOFF_PATH,
      files: [{ path: HANDOFF_PATH, text: note ?? '', isNew: note === undefined, splices }],
    });
  });
  return change;
}

/** The user's replacement for the prompt hook's prose, if there is one. */
export const readHookProse = (app: App): string | undefined => ownFile(app, PROSE_PATH);

function savedAt(app: App): string {
  const stats = statSync(join(vaultOf(app).root, HANDOFF_PATH), { throwIfNoEntry: false });
  return (stats?.mtime ?? new Date()).toISOString();
}

const ownFile = (app: App, path: string): string | undefined =>
  readVaultFile(vaultOf(app).root, path);
