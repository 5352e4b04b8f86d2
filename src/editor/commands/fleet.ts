import { conclude, needVault, writeToVault } from './actions';
import type { Commands } from './register';
import { chooseTasks, type Call } from './subject';

/** These commands are what a person does for the agents that share their tasks. */
export const FLEET_COMMANDS: Commands = {
  releaseClaim: (call) => steer(call, 'releaseClaim', 'Release Claim'),
  retry: (call) => steer(call, 'retry', 'Retry Task'),

  writeHandoff(call) {
    const title = 'Write Hand-off';
    needVault(call.session, title);
    const description = 'Agents are shown it, with its date, at their next cold start.';
    return writeToVault(call, title, { name: 'text', description }, { action: 'handoff' });
  },
};

async function steer(call: Call, id: 'releaseClaim' | 'retry', title: string): Promise<void> {
  const tasks = await chooseTasks(call, id, title);
  call.dialogue.close();
  if (tasks.length > 0) await conclude(call, await call.session.engine[id](tasks));
}
