// This table is the one rule for what an agent may take. Handing out, counting, `retryAfter` and
// renewing all read it.
import { REASONS, type DayTask, type Reason } from '../../core/lists';
import { Refusal } from '../../core/refusal';
import { listInWords, shorten } from '../../core/words';
import type { DayView } from '../../day/day-view';
import type { ClaimFilters } from './claim-filters';
import type { HeldFamilies, Lineage } from './families';

/** A scene is all that the table asks about, apart from the task. */
export interface Scene {
  view: DayView;
  lineage: Lineage;
  families: () => HeldFamilies;
  filters: ClaimFilters;
  /** This owner asks for the task, or holds it. */
  owner: string;
  /** The owner does not want the tasks that have these ids. */
  except?: ReadonlySet<string> | undefined;
  /** The filter names a path, and so asks for checklists too. */
  namesPath?: boolean | undefined;
  mustVerify: boolean;
}

export interface Obstacle {
  /** `omitted` counts the task under this reason. */
  reason: string;
  /** An obstacle that goes by itself ends with a claim, with the task's blockers, or with its rest. */
  endsWith?: 'claim' | 'blockers' | 'rest';
  /** An obstacle that also stops work under way has the words that follow "The task". */
  withdrawal?: string | undefined;
}

type ObstacleTest = (candidate: DayTask, scene: Scene) => Obstacle | false | undefined;

const LONGEST_QUOTE = 200;

/** A match is handed out if no test finds an obstacle, and is otherwise counted under the first. */
const OBSTACLES: ObstacleTest[] = [
  ({ task }) => task.claimedBy !== undefined && { reason: 'claimed', endsWith: 'claim' },
  ({ task }) => task.finishedElsewhere && { reason: 'finished' },
  // A step is blocked with its task file, and must not be reported as a blocked task of its own.
  ({ isStep }) => isStep && { reason: 'part-of-a-task' },
  ({ task, hold }, { view }) => toObstacle(hold ?? view.findHold(task)),
  // A blocked task may be set aside too, and is then no work when its blockers are finished.
  ({ task }, { view }) =>
    toObstacle(
      view.listHindrances(task).find((hindrance) => hindrance !== 'blocked') ??
        view.findProjectHold(task),
    ),
  ({ task }) => task.kind === 'note' && { reason: 'inbox-note' },
  ({ task }, { view, namesPath, filters }) =>
    !namesPath &&
    !filters.namesPath(task) &&
    view.findVault(task)?.isChecklist(task) && { reason: 'checklist' },
  findUnmetFilter,
  findAssignment,
  findUnknownId,
  ({ task }) => task.parked && { reason: 'parked' },
  // An agent's own reply puts its issue in hand, so that withdraws nothing.
  ({ task }) => task.inHand && { reason: 'in-hand' },
  ({ verification }, { mustVerify }) =>
    verification === 'unverifiable' && mustVerify && { reason: 'unverified' },
  ({ task }, { except }) => except?.has(task.id) && { reason: 'skipped' },
  (candidate, { families }) =>
    families().isRelated(candidate) && { reason: 'family', endsWith: 'claim' },
  ({ task }) => task.restingUntil !== undefined && { reason: 'resting', endsWith: 'rest' },
];

export function findObstacle(candidate: DayTask, scene: Scene): Obstacle | undefined {
  for (const test of OBSTACLES) {
    const obstacle = test(candidate, scene);
    if (obstacle) return obstacle;
  }
  return undefined;
}

export const listObstacles = (candidate: DayTask, scene: Scene): Obstacle[] =>
  OBSTACLES.flatMap((test) => test(candidate, scene) || []);

const toObstacle = (reason: Reason | undefined): Obstacle | undefined =>
  reason === 'blocked'
    ? { reason, endsWith: 'blockers', withdrawal: 'is blocked' }
    : reason && { reason, withdrawal: `is ${REASONS[reason]}` };

/** A filter that cannot be read hands out nothing, but a slip in the configuration stops no work under way. */
function findUnmetFilter(candidate: DayTask, { filters, lineage }: Scene): Obstacle | undefined {
  const unmet = filters.listUnmet(lineage, candidate);
  if (unmet.length === 0) return undefined;
  const [text] = unmet.flatMap((each) => (each instanceof Refusal ? [] : each.text));
  const withdrawal = text && `does not match claimWhere, "${shorten(text, LONGEST_QUOTE)}"`;
  return { reason: 'not-allowed', withdrawal };
}

/** `@Sam` and `sam` are one name. A bare `@` in front matter is read as `_`, since YAML rejects it. */
export const foldName = (name: string): string =>
  name.trim().replace(/^[@_]/, '').normalize().toLowerCase();

function findAssignment({ task }: DayTask, { view, owner }: Scene): Obstacle | undefined {
  const names = view.findVault(task)?.ties.listAssignees(task).map(foldName) ?? [];
  if (names.length === 0 || names.includes(foldName(owner))) return undefined;
  const withdrawal = `is assigned to ${shorten(listInWords(names, 'and'), LONGEST_QUOTE)}`;
  return { reason: 'assigned', withdrawal };
}

function findUnknownId(candidate: DayTask, { view }: Scene): Obstacle | undefined {
  const id = [candidate.task, ...view.listTwins(candidate)]
    .map((line) => view.findVault(line)?.ties.findUnknownId(line))
    .find(Boolean);
  if (id === undefined) return undefined;
  return { reason: 'blocked', withdrawal: `is blocked by "${id}", which no task has as its id` };
}
