import { conclude, needVault, writeToVault } from './actions';
import type { Commands } from './register';
import { chooseTasks } from './subject';

/** These commands are what a person does for the agents that share their tasks. */
export const FLEET_COMMANDS: Commands = {
  async releaseClaim(call) {
    const lost = call.rows.flatMap(({ claim }) => claim ?? []);
    const tasks =
      lost.length > 0
        ? call.rows.flatMap(({ task }) => task ?? [])
        : await chooseTasks(call, 'releaseClaim', 'Release Claim');
    call.dialogue.close();
    if (tasks.length + lost.length > 0)
      await conclude(call, await call.session.engine.releaseClaim(tasks, lost));
  },

  async retry(call) {
    const tasks = await chooseTasks(call, 'retry', 'Retry Task');
    call.dialogue.close();
    if (tasks.length > 0) await conclude(call, await call.session.engine.retry(tasks));
  },

  writeHandoff(call) {
    const title = 'Write Hand-off';
    needVault(call.session, title);
    const description = 'Agents are shown it, with its date, at their next cold start.';
    return writeToVault(call, title, { name: 'text', description }, { action: 'handoff' });
  },
};
