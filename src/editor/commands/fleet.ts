import { announce } from '../feedback';
import type { Session } from '../session';
import type { Sidebar } from '../sidebar/tree';
import { needVault } from './actions';
import { writeText } from './ask';
import { Dialogue } from './dialogue';
import type { Commands } from './register';
import { tasksFor, type RowSubject, type Subject } from './subject';

/** What a person does for the agents that share their tasks. */
export const fleetCommands = (session: Session, sidebar: Sidebar): Commands => ({
  async releaseClaim(subject: Subject) {
    const [task] = await Dialogue.run((dialogue) =>
      tasksFor(session, sidebar, dialogue, subject, undefined, {
        id: 'releaseClaim',
        title: 'Release Claim',
      }),
    );
    if (!task) return;
    const changed = await session.engine.release(task.claimId ?? '', task.claimedBy ?? '');
    const message = changed ? 'Released' : 'That claim had already ended';
    await announce(session, { changed, message, task, notices: [] });
    sidebar.hold.end();
  },

  async retry(subject: Subject, selected: RowSubject[] | undefined) {
    const tasks = await Dialogue.run((dialogue) =>
      tasksFor(session, sidebar, dialogue, subject, selected, { id: 'retry', title: 'Retry Task' }),
    );
    for (const { id } of tasks) await announce(session, await session.engine.retry(id));
    sidebar.hold.end();
  },

  async writeHandoff() {
    const title = 'Write Hand-off';
    needVault(session, title);
    const prompt = 'Agents are shown it, with its date, at their next cold start.';
    const change = await Dialogue.run((dialogue) =>
      writeText(session, dialogue, { title, prompt }, (text) => session.engine.writeHandoff(text)),
    );
    if (change) await announce(session, change);
  },
});
