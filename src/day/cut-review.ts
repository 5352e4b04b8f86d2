// This file shortens a review's lists, and records the full length of each one that it cuts.
import type { FullReview } from '../core/review';

/** These lists of the day, the week and the agents' part can be cut. */
const LONG_LISTS = [
  ...['done', 'open', 'inbox', 'projects', 'changedNotes'],
  ...['waiting', 'someday', 'aged'],
  ...['finished', 'parked', 'failed', 'blocked'],
];
/** A checkout or a sync can write every note at once, so that list is cut even without a limit. */
const MOST_CHANGED = 200;
/** The lists that a fleet fills share this many characters of JSON in an agent's answer. */
const ROOM = 64_000;
/** A list takes at most this share of the room that is left, so that those after it get some. */
const LARGEST_SHARE = 0.75;

export const cutReview = <T extends FullReview>(whole: T, limit: number): T =>
  cutLists(whole, () => limit);

/** Cuts the lists that a night's run can fill, since a client may refuse a long answer or cut it unseen. */
export function fitReview<T extends FullReview>(whole: T): T {
  const { agents, done, week } = whole;
  const { parked = [], finished = [], failed = [], blocked = [] } = agents ?? {};
  const lists: object[][] = [parked, finished, failed, blocked];
  // The finished tasks are as long as their notes make them. Without notes they come whole, as programs expect.
  if (finished.some(({ note }) => note)) lists.push(done, week?.done ?? []);
  const limits = new Map<unknown[], number>();
  let room = ROOM;
  for (const list of lists) {
    const reserve = room * (1 - LARGEST_SHARE);
    for (const [index, each] of list.entries()) {
      const { length } = JSON.stringify(each);
      if (room - length < reserve) {
        limits.set(list, index);
        break;
      }
      room -= length;
    }
  }
  return cutLists(whole, (list) => limits.get(list) ?? Infinity);
}

function cutLists<T extends FullReview>(whole: T, findLimit: (list: unknown[]) => number): T {
  const cut: Record<string, number> = {};
  const cutPart = <Part extends object>(part: Part, prefix: string): Part => {
    const shorter = { ...part };
    for (const [name, list] of Object.entries(part)) {
      if (!LONG_LISTS.includes(name) || !Array.isArray(list)) continue;
      const most = Math.min(findLimit(list), name === 'changedNotes' ? MOST_CHANGED : Infinity);
      if (list.length <= most) continue;
      cut[prefix + name] = list.length;
      Object.assign(shorter, { [name]: list.slice(0, most) });
    }
    return shorter;
  };
  const [day, week] = [cutPart(whole, ''), whole.week && cutPart(whole.week, 'week.')];
  if (whole.agents) day.agents = cutPart(whole.agents, 'agents.');
  return { ...day, week, ...(Object.keys(cut).length > 0 && { cut }) };
}
