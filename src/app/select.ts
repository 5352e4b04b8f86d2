import type { Selection } from '../core/answers';
import { countReasons } from '../core/pool';
import { toSuggestion, type Ranked } from '../core/rank';
import type { App } from './app';
import {
  look,
  poolOf,
  shortlist,
  statusesOf,
  takenIn,
  topOf,
  verifyTop,
  type Picture,
} from './picture';

/** The best tasks to do now, verified. */
export async function select(app: App, limit: number): Promise<Selection> {
  const picture = await verifyTop(await look(app), topOf(limit));
  const pool = poolOf(picture);
  return selectionOf(picture, shortlist(picture, pool).slice(0, limit), [], pool);
}

export const selectionOf = (
  picture: Picture,
  top: Ranked[],
  passedOver: { reason: string }[],
  pool = poolOf(picture),
): Selection => ({
  suggestions: top.map(toSuggestion),
  omitted: countReasons([...pool.omitted, ...takenIn(pool), ...passedOver]),
  sources: statusesOf(picture),
});
