// A person frees a task here that agents pass over: one that has failed, or an issue that the user has answered.
import { problemsInWords, type Change } from '../core/answers';
import { Refusal, TaskRefusal } from '../core/refusal';
import { readSource } from '../day/read';
import { SOURCES, isNamedBy } from '../sources';
import type { FleetContext } from './ledger/context';
import { EVERYWHERE, normalizeId } from './ledger/scopes';
import { shorten } from '../core/words';
import { checkFailures, findStandings } from './upkeep/standings';
import { refuseSeveral } from './named-claims';

const STILL_BLOCKED = 'No agent gets it while a label or another issue blocks it.';

/** Makes a resting or parked task or an answered issue free, and forgets its failures. */
export async function retryTask(context: FleetContext, id: string): Promise<Change> {
  const typed = normalizeId(context.vaults, id);
  const freed = await retryAnswered(context, typed);
  if (freed) return freed;
  const named = (await checkFailures(context)).filter(
    ({ stored, ids }) =>
      stored.failures.length > 0 && [stored.id, ...ids].some((each) => isNamedBy(each, typed)),
  );
  const tasks = named.map(({ stored, task }) => task ?? stored);
  refuseSeveral('failed tasks', id, tasks);
  const [first] = named;
  if (!first) {
    context.claims.redisUse.checkAddress();
    const [standing] = await findStandings(context, [{ id }]);
    if (standing?.state === 'missing')
      throw new TaskRefusal(
        'not-found',
        `No task has the id ${shorten(id, 60)}.`,
        (name) => `${name(id)} was reworded, moved or deleted since it was listed.`,
      );
    return { changed: false, message: 'It has no failures', task: standing?.task, notices: [] };
  }
  for (const { stored } of named) await context.claims.forgetFailures(stored);
  await context.claims.activity.log(first.stored, 'retried');
  const { task } = first;
  const message = 'Free to be tried again';
  return { changed: true, message, task, tasks: task && [task], notices: [] };
}

/**
 * Frees the issue with this id and forgets its failures, or returns undefined if it is no answered issue.
 * The answer is kept with the failures, so that every machine which shares the claims learns of it.
 */
async function retryAnswered(context: FleetContext, id: string): Promise<Change | undefined> {
  const row = SOURCES.find((each) => each.verifies && each.owns(id));
  const source = context.sources.find(({ name }) => name === row?.name);
  if (!source) return undefined;
  const clock = context.clock();
  const listed = await readSource(source, { clock, about: [id] });
  const { verify } = context.connections;
  const reading = (verify && (await listed.verify?.([id]))) || listed;
  const lists = reading.lists(clock.day);
  const { task, answer, verification } =
    [...lists.today, ...lists.inbox].find((each) => each.task.id === id) ?? {};
  const { claims } = context;
  const earlier = (await claims.owners()).failed.get(id);
  const { state, problems } = reading.status;
  const isUnknown = state === 'failed' || (verify && verification === 'unverifiable');
  // Failures can be forgotten while the source is down, but an answer that is not known cannot be freed.
  if (answer === undefined && isUnknown && !earlier?.failures.length)
    throw new Refusal(
      problems[0]?.code ?? 'unavailable',
      `Nothing was freed. ${problemsInWords([reading.status]).join(' ')}`,
    );
  const isBlocked = lists
    .hindered?.()
    .some((each) => each.task.id === id && each.hindrances.includes('blocked'));
  const notices = isBlocked ? [STILL_BLOCKED] : [];
  if (task && isBlocked && answer === undefined && !earlier?.failures.length)
    return { changed: false, message: 'It has no failures', task, notices };
  if (!task || answer === undefined) return undefined;
  if (earlier?.freedAnswer === answer && earlier.failures.length === 0)
    return { changed: false, message: 'Already free to be tried again', task, notices };
  if (earlier) await claims.forgetFailures(earlier);
  await claims.setFailures(
    { id, scope: EVERYWHERE },
    {
      title: task.title,
      failures: [],
      restsUntil: 0,
      freedAnswer: answer,
    },
  );
  await claims.activity.log(task, 'retried');
  return { changed: true, message: 'Free to be tried again', task, tasks: [task], notices };
}
