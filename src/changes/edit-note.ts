// This action edits a note's own words. Only agents have it, since a person has an editor.
import type { Change } from '../core/answers';
import { refuseWrite } from '../core/failures';
import { isFinished, type NewStatus } from '../core/task';
import { findNoteVault } from '../day/notes';
import { ClaimsOnChange } from '../fleet/upkeep/bookkeeping';
import { parseHeading } from '../markdown/notes/parts';
import { createPlan, type TaskChange } from '../sources/contract/plan';
import type { ProseChange } from '../vault';
import type { ActionRequest, Values } from './actions/action';
import { commit } from './commit';
import type { ChangeContext } from './context';
import { labelRefusal } from './labels';

/** One edit can hold as much as one read gives. */
const LARGEST_TEXT = 128 * 1024;
const LONGEST_HEADING = 300;

export const EDIT_NOTE = { kind: 'note', name: 'editNote' } as const;

/** Replaces a passage or appends Markdown, and brings the claims of the tasks that it changes into line. */
export async function editNote(
  context: ChangeContext,
  { values = {}, vault: vaultName }: ActionRequest,
): Promise<Change> {
  const asked = readChange(values);
  const { path = '' } = values;
  const clock = context.clock();
  const vault = await findNoteVault(context, path, vaultName);
  const owners = await context.claims.ownersIfKnown();
  const claims = new ClaimsOnChange(context, owners);
  const [makePlan, located] = await labelRefusal(vault.label, () =>
    Promise.all([
      vault.planner.prose(path, asked, clock),
      // Locating the claims finds their tasks, even where an id has changed since it was claimed.
      vault.locate([...owners.claims.values(), ...owners.failed.values()], clock),
    ]),
  );
  const { change, plan } = await commit(context, {
    logs: context.logs.filter((log) => log.vault === vault),
    text: 'append' in asked ? asked.append : asked.newText || asked.oldText,
    plan: (_log, read) => makePlan(read),
    async review(whole) {
      await claims.fence(whole, [located]);
      return whole;
    },
  }).finally(() => claims.unfence());

  if (change.vault !== undefined) change.message += ` (${change.vault} vault)`;
  await claims.settle(change, plan, [located]);
  // Claims are settled for one new status at a time, and one edit can tick some boxes and clear others.
  for (const status of ['done', 'cancelled', 'open'] as const) {
    const tasks = plan.tasks.filter((each) => findNewStatus(each) === status);
    if (tasks.length === 0) continue;
    const part = { ...change, tasks: tasks.map(({ after }) => after) };
    await claims.settle(part, createPlan({ message: '', tasks }), [located], status);
  }
  return change;
}

/** Gives the status of a task that the edit finished or reopened. */
function findNewStatus({ before, after }: TaskChange): NewStatus | undefined {
  if (!before || isFinished(before) === isFinished(after)) return undefined;
  return after.status === 'done' || after.status === 'cancelled' ? after.status : 'open';
}

function readChange({ path, oldText, newText, append, heading }: Values): ProseChange {
  for (const text of [path, oldText, newText, append, heading]) checkProse(text ?? '');
  // Some models send an empty text for each argument that they do not use.
  if (append !== undefined && !oldText && !newText) {
    if (!/\S/.test(append)) throw refuseWrite('invalid', 'There is no text to append.');
    if (!heading) return { append };
    checkHeading(heading);
    return { append, heading };
  }
  if (oldText === undefined || newText === undefined || append || heading)
    throw refuseWrite(
      'invalid',
      'Give either old_text and new_text, or append with an optional heading.',
    );
  if (oldText === '') throw refuseWrite('invalid', 'old_text is empty. To add text, use append.');
  return { oldText, newText };
}

function checkProse(text: string): void {
  const bytes = Buffer.byteLength(text);
  if (bytes > LARGEST_TEXT)
    throw refuseWrite('too-large', `That text is ${bytes} bytes, over the limit of 128 KiB.`);
  if (text.includes('\0') || /\p{Cs}/u.test(text))
    throw refuseWrite(
      'invalid',
      'That text has a NUL or half of a character, so it is not Markdown.',
    );
}

function checkHeading(heading: string): void {
  const { words } = parseHeading(heading);
  if (words === '' || words.length > LONGEST_HEADING || /[\r\n]/.test(words))
    throw refuseWrite('invalid', `A heading is one line, of 1 to ${LONGEST_HEADING} characters.`);
}
