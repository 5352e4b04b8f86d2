import type { EditorCommand } from '../../changes/actions/action';
import type { Change } from '../../core/answers';
import type { Task } from '../../core/task';
import { announce } from '../window/feedback';
import type { Session } from '../window/session';
import type { Sidebar } from '../sidebar/tree';
import { needVault } from './actions';
import { writeText } from './ask';
import { Dialogue } from './dialogue';
import type { Commands } from './register';
import { tasksFor, type RowSubject, type Subject } from './subject';

/** What a person does for the agents that share their tasks. */
export const fleetCommands = (session: Session, sidebar: Sidebar): Commands => ({
  releaseClaim: steerRows(
    session,
    sidebar,
    { id: 'releaseClaim', title: 'Release Claim' },
    (tasks) => session.engine.release(tasks),
  ),

  retry: steerRows(session, sidebar, { id: 'retry', title: 'Retry Task' }, (tasks) =>
    session.engine.retry(tasks),
  ),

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

/** Builds a command that acts on every selected row that it applies to. */
const steerRows =
  (
    session: Session,
    sidebar: Sidebar,
    command: Pick<EditorCommand, 'id' | 'title'>,
    steer: (tasks: Task[]) => Promise<Change>,
  ) =>
  async (subject: Subject, selected: RowSubject[] | undefined): Promise<void> => {
    const chosen = await Dialogue.run((dialogue) =>
      tasksFor(session, dialogue, subject, selected, command),
    );
    if (chosen.length === 0) return;
    await announce(session, await steer(chosen));
    sidebar.hold.end();
  };
