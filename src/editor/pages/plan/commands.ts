// These commands lead to the Plan page, or make its changes and tell it what came of them.
import { conclude } from '../../commands/actions';
import type { Commands } from '../../commands/register';
import { runCommand } from '../../window/session';
import { explainMiss } from './load';
import type { PlanChange, PlanOutcome, PlanQuery } from './model';

export const PLAN_COMMANDS: Commands = {
  /** What is on now or next is on today's timeline, wherever the page was left. */
  planToday: () => runCommand('plan', { query: { view: 'day' } satisfies PlanQuery }),

  async changeInPlan(call, { task, action, values, to }: PlanChange): Promise<PlanOutcome> {
    const { session, sidebar } = call;
    await sidebar.ticks.written();
    const change = await session.engine.perform({ action, values }, [task]);
    await conclude(call, change);
    // Another app's task is not among the local sources, which are all that has been read again.
    if (task.source !== 'vault') await session.refresh('hint');
    const changed = change.task ?? task;
    const miss = to && (await explainMiss(session, changed, to));
    return { receipt: change.receipt, id: changed.id, miss };
  },

  async undoInPlan(call, receipt: string): Promise<true> {
    await conclude(call, await call.session.engine.undo(receipt));
    return true;
  },
};
