import { Refusal } from '../../core/refusal';
import type { NewStatus } from '../../core/task';
import { runProgram } from '../program';

const STATUS_NAMES: Record<NewStatus, string> = {
  done: 'completed',
  cancelled: 'canceled',
  open: 'open',
};
const TIMEOUT_MS = 15_000;
const ALLOW =
  'Allow this app to control Things in System Settings, under Privacy & Security, Automation.';

/** Asks the app, which owns the database. The UUID is an argument, and never part of the script. */
export async function askThings(
  uuid: string,
  status: NewStatus,
  signal: AbortSignal,
): Promise<void> {
  const script = [
    'on run argv',
    `tell application "Things3" to set status of to do id (item 1 of argv) to ${STATUS_NAMES[status]}`,
    'end run',
  ];
  const outcome = await runProgram(
    'osascript',
    [...script.flatMap((line) => ['-e', line]), uuid],
    TIMEOUT_MS,
    signal,
  );
  if (outcome.ended === 'missing')
    throw new Refusal('Changing a to-do in Things needs osascript, which only macOS has.');
  if (outcome.ended === 'hung') throw new Refusal(`Things did not answer in 15 seconds. ${ALLOW}`);
  if (outcome.ended === 'badly')
    throw new Refusal(`Things refused: ${outcome.complaint}. ${ALLOW}`);
}

/** `vscode.Uri` rewrites `things:///` links and breaks them, so the system opens them directly. */
export async function showInThings(url: string): Promise<void> {
  const outcome =
    process.platform === 'darwin' && (await runProgram('/usr/bin/open', [url], TIMEOUT_MS));
  if (!outcome || outcome.ended !== 'well')
    throw new Refusal('Cannot open the to-do: that needs Things 3, on this Mac.');
}
