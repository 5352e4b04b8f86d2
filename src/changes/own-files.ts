// This file reads and plans the files in a vault's .freshlist folder: the hand-off, the saved
// views, the configuration and the hook's prose.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { checkText } from '../core/text';
import { type HandoffEntry, addHandoff, parseHandoff } from '../markdown/notes/handoff';
import { parseFilter, VIEWS_PATH, withView } from '../query';
import { createPlan, rewriteFile, type FileEdit, type MakePlan } from '../sources/contract/plan';
import { checkVault, CONFIG_PATH, readVaultFile, type Vault } from '../vault';
import type { VaultAction } from './actions/action';

export const HANDOFF_PATH = '.freshlist/handoff.md';
const PROSE_PATH = '.freshlist/hook.md';
const MOST_SHOWN = 20;

export interface Handoff {
  vault?: string | undefined;
  /** The newest entry comes first. */
  entries: HandoffEntry[];
  /** The note holds this many older entries. */
  more: number;
}

export function readHandoff({ root, label }: Vault): Handoff {
  const all = parseHandoff(readVaultFile(root, HANDOFF_PATH) ?? '', findSavedTime(root));
  const entries = all.slice(0, MOST_SHOWN);
  return { vault: label, entries, more: all.length - entries.length };
}

/** Reads the user's replacement for the prompt hook's prose, if there is one. */
export const readHookProse = ({ root }: Vault): string | undefined =>
  readVaultFile(root, PROSE_PATH);

/** These actions are not in `ACTIONS`, because they parse text, and the extension host loads that table. */
export const OWN_FILE_ACTIONS: Pick<
  VaultAction,
  'kind' | 'name' | 'plan' | 'newTask' | 'listRelatives'
>[] = [
  {
    kind: 'vault',
    name: 'handoff',
    plan({ text = '' }, { root }, { now }) {
      checkText(text);
      const entry = { at: new Date(now).toISOString(), text };
      return planOwnFile(root, HANDOFF_PATH, `Hand-off written to ${HANDOFF_PATH}`, (note) => ({
        ...rewriteFile(HANDOFF_PATH, note, note ?? ''),
        splices: addHandoff(note ?? '', entry, findSavedTime(root)),
      }));
    },
  },
  {
    kind: 'vault',
    name: 'saveView',
    plan({ name = '', filter = '' }, { root }, { day }) {
      parseFilter(filter, day);
      return planOwnFile(root, VIEWS_PATH, `Saved the view in ${VIEWS_PATH}`, (note) =>
        rewriteFile(VIEWS_PATH, note, withView(note ?? '', name, filter)),
      );
    },
  },
  {
    kind: 'vault',
    name: 'configure',
    // The configuration is not parsed here, since opening a wrong one is how it is mended.
    plan: (_values, { root }) =>
      planOwnFile(root, CONFIG_PATH, `${CONFIG_PATH} is ready`, (text) =>
        rewriteFile(CONFIG_PATH, text, text ?? '{}\n'),
      ),
  },
];

function planOwnFile(
  root: string,
  path: string,
  message: string,
  edit: (text: string | undefined) => FileEdit,
): MakePlan {
  checkVault(root);
  return async (read) => createPlan({ message, path, files: [edit(await read(path))] });
}

/** An entry that was typed by hand has no date, so it takes the time at which the note was saved. */
function findSavedTime(root: string): string {
  const stats = statSync(join(root, HANDOFF_PATH), { throwIfNoEntry: false });
  return (stats?.mtime ?? new Date()).toISOString();
}
