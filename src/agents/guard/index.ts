// This file answers a tool call that the screening could not dismiss. It runs in the main bundle.
import { Conversation } from '../memory/conversation';
import { SeenNotes } from '../memory/notes';
import { MOST_NEW_NOTES, settleCall } from './after';
import { checkCall } from './before';
import { foreseeEffects } from './effects';
import { OpenVaults } from './open-vaults';
import type { ScreenedCall } from './screen';
import { listFiles } from './steps/step';

/** Each note that a call may change is read twice, and both hooks must end in time. */
const MOST_CHANGED_NOTES = 5000;

/** Returns what the hook prints, which is usually nothing. */
export async function guardCall(screened: ScreenedCall): Promise<string> {
  const { client, event, pending, steps } = screened;
  const conversation = new Conversation(screened.stateFolder, screened.conversation);
  const [seenNotes, vaults] = [new SeenNotes(conversation), new OpenVaults(screened)];
  const changed = new Set(
    steps.filter(({ kind }) => kind !== 'read' && kind !== 'name').flatMap(listFiles),
  );
  const locations = screened.locations.filter(
    ({ file }, index) =>
      index < (changed.has(file) ? MOST_CHANGED_NOTES : MOST_NEW_NOTES) || seenNotes.knows(file),
  );
  if (event.moment === 'before') {
    const reason = await checkCall(screened, await vaults.keepNotes(locations), seenNotes);
    return reason ? client.refuse(event.name, reason) : '';
  }
  const effects = foreseeEffects(steps, () => undefined);
  const touched =
    pending?.notes ?? locations.map((each) => ({ ...each, ...effects.get(each.file) }));
  const call = { at: pending?.at ?? Date.now(), notes: await vaults.keepNotes(touched) };
  const notice = await settleCall(screened, call, conversation, vaults);
  return notice ? client.addContext(event.name, notice) : '';
}
