import { Refusal } from '../../core/refusal';
import type { Patch } from '../contract/plan';
import { runProgram } from '../contract/program';
import { writeScript } from './script';

const APP_ID = 'com.culturedcode.ThingsMac';
const TIMEOUT_MS = 15_000;
const ALLOW =
  'Allow this app to control Things in System Settings, under Privacy & Security, Automation.';
/** These Apple event errors mean that a permission was denied, or is still being asked for. */
const NOT_ALLOWED = /-17(?:43|12)\b/;

/** Asks Things to make a change, since only the app may write its database. */
export async function askThings(uuid: string, patch: Patch, signal: AbortSignal): Promise<void> {
  // A script that has to start Things brings it to the front, so Things is first started in the background.
  if (process.platform === 'darwin')
    await runProgram('open', ['-g', '-b', APP_ID], TIMEOUT_MS, signal);
  const outcome = await runProgram('osascript', writeScript(uuid, patch), TIMEOUT_MS, signal);
  if (outcome.ended === 'missing')
    throw new Refusal(
      'unsupported',
      'Changing a to-do in Things needs osascript, which only macOS has.',
    );
  if (outcome.ended === 'hung')
    throw new Refusal('unavailable', `Things did not answer in 15 seconds. ${ALLOW}`);
  if (outcome.ended === 'badly') {
    const fix = NOT_ALLOWED.test(outcome.complaint) ? ALLOW : 'Check the to-do in the app.';
    throw new Refusal('unavailable', `Things refused: ${outcome.complaint}. ${fix}`);
  }
}

/** `vscode.Uri` rewrites `things:///` links and breaks them, so the system opens them directly. */
export async function showInThings(url: string): Promise<void> {
  const outcome =
    process.platform === 'darwin' && (await runProgram('/usr/bin/open', [url], TIMEOUT_MS));
  if (!outcome || outcome.ended !== 'well')
    throw new Refusal('unsupported', 'Cannot open the to-do: that needs Things 3, on this Mac.');
}
