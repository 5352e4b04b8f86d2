import { spawnSync } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { findClient } from '../../src/agents/clients';
import { parseEvent } from '../../src/agents/clients/event';
import { guardCall } from '../../src/agents/guard';
import { screenEvent } from '../../src/agents/guard/screen';
import { Conversation } from '../../src/agents/memory/conversation';
import { SeenNotes } from '../../src/agents/memory/notes';
import { listChanges } from '../../src/changes/list';
import { undo } from '../../src/changes/undo';
import { makeVault } from './vault';

export const OLD = '- [ ] One\n- [ ] Two\n';
export const TICKED = '- [x] One\n- [ ] Two\n';
export const MINE = 'Mine\n';
export const UNKNOWN = 'date > Note.md';
export const patch = (...rows) => ['*** Begin Patch', ...rows, '*** End Patch', ''].join('\n');

const NO_GIT_SETTINGS = { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };

/** An agent in a vault, whose calls pass through the guard's two hooks in this process. */
export function makeAgent(vault, { client = 'claude', ...fields } = {}) {
  const hook = async (hook_event_name, more = {}) => {
    const input = { hook_event_name, session_id: 'one', cwd: vault.root, ...fields, ...more };
    const event = parseEvent(findClient(client), JSON.stringify(input));
    const screened = await screenEvent(findClient(client), event, vault.stateFolder, [vault.root]);
    const printed = JSON.parse((screened && (await guardCall(screened))) || '{}');
    return printed.hookSpecificOutput ?? printed;
  };
  /** `act` does what the tool does, and returns its response. */
  const call = async (tool_name, tool_input, act) => {
    const before = await hook('PreToolUse', { tool_name, tool_input });
    const refusal = before.permissionDecisionReason ?? before.reason;
    if (refusal) return { refusal };
    const tool_response = await act();
    const after = await hook('PostToolUse', { tool_name, tool_input, tool_response });
    return after.additionalContext ? { notice: after.additionalContext } : {};
  };
  const run = (command) =>
    spawnSync('bash', ['-c', command], {
      cwd: vault.root,
      env: { ...vault.env, ...NO_GIT_SETTINGS },
      encoding: 'utf8',
    }).stdout;
  return {
    hook,
    call,
    run,
    /** `meanwhile` is what the user does after the command, and before its second hook. */
    shell: (command, meanwhile = () => {}) =>
      call('Bash', { command }, () => [run(command), meanwhile()][0]),
    write: (path, content) =>
      call('Write', { file_path: path, content }, () => vault.write({ [path]: content })),
    news: () => new SeenNotes(new Conversation(vault.stateFolder, 'one')).takeChanged(),
  };
}

export function setUp(text = OLD, files = {}, options = {}) {
  const vault = makeVault({ 'Note.md': text, ...files });
  const agent = makeAgent(vault, options);
  const userAdds = (line = MINE) => appendFileSync(vault.file('Note.md'), line);
  const undoLatest = async () => undo(vault.app, (await listChanges(vault.app))[0].receipt);
  return { vault, agent, userAdds, undoLatest, text: () => vault.read('Note.md') };
}

/** The agent has read the note, and the user has added a line since. */
export async function setUpStale(files = {}, options = {}) {
  const made = setUp(OLD, files, options);
  await made.agent.shell('cat Note.md');
  made.userAdds();
  return made;
}
