// This file answers a tool call that the screening could not dismiss. It runs in the main bundle.
import { Conversation } from '../memory/conversation';
import { SeenNotes } from '../memory/notes';
import { MOST_NEW_NOTES, settleCall } from './after';
import { checkCall } from './before';
import { foreseeEffects } from './effects';
import type { NoteLocation } from './locations';
import { OpenVaults } from './open-vaults';
import type { PendingCall } from './pending';
import type { ScreenedCall } from './screen';
import { listFiles, mayWrite, type ToolStep } from './steps/step';

/** Each note that a call may change is read twice, and both hooks must end in time. */
const MOST_CHANGED_NOTES = 5000;

/** Returns what the hook prints, which is usually nothing. */
export async function guardCall(screened: ScreenedCall): Promise<string> {
  const { client, event, pending, steps } = screened;
  const conversation = new Conversation(screened.stateFolder, screened.conversation);
  const seenNotes = new SeenNotes(conversation);
  const vaults = new OpenVaults(screened);
  const locations = limitLocations(screened, seenNotes);
  if (event.moment === 'before') {
    const reason = await checkCall(screened, await vaults.keepNotes(locations), seenNotes);
    return reason ? client.refuse(event.name, reason) : '';
  }
  const { at, notes } = pending ?? describeReadingCall(steps, locations);
  const ended = { at, notes: await vaults.keepNotes(notes) };
  const notice = await settleCall(screened, ended, conversation, vaults);
  return notice ? client.addContext(event.name, notice) : '';
}

/** A pattern can name a whole vault. Notes that the conversation knows are always kept, and others up to a limit. */
function limitLocations({ steps, locations }: ScreenedCall, seenNotes: SeenNotes): NoteLocation[] {
  const changed = new Set(steps.filter(mayWrite).flatMap(listFiles));
  return locations.filter(
    ({ file }, index) =>
      index < (changed.has(file) ? MOST_CHANGED_NOTES : MOST_NEW_NOTES) || seenNotes.knows(file),
  );
}

/** A read tool has no hook before it, so this stands in for what that hook would have left. */
function describeReadingCall(steps: ToolStep[], locations: NoteLocation[]): PendingCall {
  const effects = foreseeEffects(steps, () => undefined);
  const notes = locations.map((location) => ({ ...location, ...effects.get(location.file) }));
  return { at: Date.now(), notes };
}
