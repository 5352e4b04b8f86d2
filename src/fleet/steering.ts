// A person steers the agents from the sidebar, for all the rows that are selected.
import type { Change, Claim } from '../core/answers';
import { summarize, type Effect, type Phrasing } from '../core/notices';
import { Refusal, TaskRefusal } from '../core/refusal';
import type { Task } from '../core/task';
import { quoteTitle } from '../core/words';
import type { FleetContext } from './ledger/context';
import { releaseClaim } from './releasing';
import { retryTask } from './retrying';

/** A row that is steered shows a task, or else a claim that has lost its task. */
type Steered = Task | Pick<Task, 'id' | 'title' | 'claimId' | 'claimedBy'>;

const toSteered = ({ id, title = id, owner }: Claim): Steered => ({
  id,
  title,
  claimId: id,
  claimedBy: owner,
});

/** Ends the claims that the rows showed. A claim that has passed to another agent since is left alone. */
export const releaseClaims = (
  context: FleetContext,
  tasks: Task[],
  lost: Claim[] = [],
): Promise<Change> =>
  steer([...tasks, ...lost.map(toSteered)], {
    attempt: async ({ claimId = '', claimedBy }) =>
      claimedBy !== undefined &&
      (await releaseClaim(context, claimId, claimedBy)).released !== null,
    done: 'Released',
    needless: 'The claim had already ended',
    refused: {
      one: 'Another agent has claimed it since, so it was not released.',
      several: 'have been claimed by other agents since, so they were not released.',
    },
  });

export const retryTasks = (context: FleetContext, tasks: Task[]): Promise<Change> =>
  steer(tasks, {
    attempt: async ({ id }) => (await retryTask(context, id)).changed,
    done: 'Free to be tried again',
    needless: 'No failures were recorded',
    refused: {
      one: 'It was reworded, moved or deleted since it was listed.',
      several: 'were reworded, moved or deleted since they were listed.',
    },
  });

interface Steering {
  /** Acts on one task, and returns false if the task was already as asked. */
  attempt: (task: Steered) => Promise<boolean>;
  done: string;
  needless: string;
  refused: Phrasing;
}

/** Each claim stands alone in its store, so a task that is refused does not hold up the others. */
async function steer(
  tasks: Steered[],
  { attempt, done, needless, refused }: Steering,
): Promise<Change> {
  const changed: Steered[] = [];
  const refusals: Effect[] = [];
  for (const task of tasks) {
    try {
      if (await attempt(task)) changed.push(task);
    } catch (error) {
      if (!(error instanceof TaskRefusal)) throw error;
      refusals.push({ ...refused, subject: quoteTitle(task) });
    }
  }
  const notices = summarize(refusals, { isBatch: true });
  if (refusals.length === tasks.length) throw new Refusal('unsupported', notices.join(' '));
  const shown = changed.filter((each) => 'source' in each);
  return changed.length > 0
    ? { changed: true, message: done, task: shown[0], tasks: shown, notices }
    : { changed: false, message: needless, notices };
}
