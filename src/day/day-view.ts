import { toSourceId } from '../core/address';
import type { SourceStatus } from '../core/answers';
import type { Clock } from '../core/clock';
import { addDays, DAY_MS } from '../core/day';
import {
  readTagHindrances,
  addCounts,
  type AnytimeCounts,
  type AnytimeItem,
  type Candidate,
  type DayTask,
  type Hindrance,
  type HinderedCandidate,
  type Reason,
} from '../core/lists';
import { once } from '../core/once';
import { rank, type Ranked } from '../core/rank';
import { isOpen, type Task } from '../core/task';
import { applyTiming } from '../core/timing';
import { linkIn } from '../sources';
import type { DayLists, Reading } from '../sources/contract/source';
import { isVaultReading, type Project, type VaultReading } from '../vault';
import { gatherEvents, type GatheredEvents } from './events';
import {
  bringTonightForward,
  collectFinishedLinks,
  groupLinesByItem,
  joinSourceLists,
  type JoinedLists,
} from './joined-lists';
import { followClaims, explainTaken, NO_OWNERS, withOwner, type Owners } from './owners';
import { buildPool, buildUpcoming, findRepeatedLines, type Pool } from './pool';
import { isInNote, Sameness } from './sameness';

type Place = Pick<Task, 'vault' | 'path' | 'project'>;

const toProjectKey = (name: string, vault = ''): string => `${vault}\n${name}`;

/**
 * A day view is what every source and the claims said for one request. Each fact about the tasks is
 * worked out on first use and then kept, so an answer pays only for what it selects. Callers must
 * change nothing in it.
 */
export class DayView {
  /** These are the readings of the vaults that could be read. */
  readonly vaults: VaultReading[];
  /** The first vault gives the day's own note. No other vault takes its place while it cannot be read. */
  readonly firstVault: VaultReading | undefined;

  constructor(
    readonly clock: Clock,
    readonly readings: Reading[],
    readonly owners: Owners = NO_OWNERS,
  ) {
    this.vaults = readings.filter(isVaultReading);
    this.firstVault = this.vaults.find((vault) => vault === readings[0]);
  }

  /** Selects the reading of the vault with this label, or of every vault if none is given. */
  selectVaults(label: string | undefined): VaultReading[] {
    return this.vaults.filter(({ status }) => label === undefined || status.vault === label);
  }

  with({ readings = this.readings, owners = this.owners }): DayView {
    return new DayView(this.clock, readings, owners);
  }

  /** Gives the same readings as they will look a day later. */
  readonly tomorrow = once((): DayView => {
    const { now, day, timekeeping } = this.clock;
    const clock = { now: now + DAY_MS, day: addDays(day, 1), realDay: day, timekeeping };
    return new DayView(clock, this.readings, this.owners);
  });

  /** With `isLatest`, a vault's status has the problems met since the read too, as in a query's settings or a Work Log. */
  listStatuses({ isLatest = false } = {}): SourceStatus[] {
    const { problem } = this.owners;
    return this.readings.map((reading) => {
      const status = isLatest && isVaultReading(reading) ? reading.statusNow() : reading.status;
      if (!problem || status.state === 'failed') return status;
      // Unknown owners put every source's tasks in doubt, so each source's status says so.
      const message = `Owners are unknown, so a suggestion may already be claimed. ${problem.message}`;
      return { ...status, problems: [...status.problems, { ...problem, message }] };
    });
  }

  readonly todaysEvents = once((): GatheredEvents =>
    gatherEvents(this, { first: this.clock.day, last: this.clock.day }),
  );

  readonly sourceLists = once((): DayLists[] =>
    this.readings.map((reading) => reading.lists(this.clock.day)),
  );

  readonly lists = once((): JoinedLists => {
    const { realDay } = this.clock;
    const finished = realDay ? this.readings.flatMap((each) => each.lists(realDay).logbook) : [];
    const joined = joinSourceLists(this.sourceLists(), finished);
    return bringTonightForward(joined, this.clock, (task) => this.findHold(task));
  });

  readonly sameness = once((): Sameness => {
    const { today, inbox, logbook, upcoming, anytime } = this.lists();
    return new Sameness(today, inbox, logbook, upcoming, anytime);
  });

  readonly pool = once((): Pool => {
    const pool = buildPool(this.lists(), this.sameness());
    const own = (task: DayTask): DayTask => this.addOwner(task);
    return { ...pool, today: pool.today.map(own), inbox: pool.inbox.map(own) };
  });

  readonly upcoming = once((): Candidate[] =>
    buildUpcoming(this.lists().upcoming, this.sameness(), this.clock.day).filter(
      ({ task }) => !this.hasFinishedLink(task),
    ),
  );

  /** Lists all that the day offers, which is Today and the Inbox. */
  readonly dayTasks = once((): DayTask[] => this.pool().today.concat(this.pool().inbox));

  private readonly repeatedLines = once(() => findRepeatedLines(this.lists(), this.sameness()));

  readonly anytime = once((): AnytimeItem[] => {
    const all = this.sourceLists().map(
      ({ anytime = [], moreAnytime }) => moreAnytime?.listAll() ?? anytime,
    );
    return ([] as AnytimeItem[]).concat(...all).filter((item) => !this.repeatedLines().has(item));
  });

  readonly counts = once((): AnytimeCounts => {
    const items = this.lists().anytime.filter((item) => !this.repeatedLines().has(item));
    const tooOld = items.filter(({ isTooOld }) => isTooOld);
    const oldCaptures = tooOld.filter(({ isOldCapture }) => isOldCapture).length;
    const counts = { anytime: items.length, tooOld: tooOld.length, oldCaptures };
    for (const { moreAnytime } of this.sourceLists())
      if (moreAnytime) addCounts(counts, moreAnytime.counts);
    return counts;
  });

  /** Lists the tasks of the pool that may be suggested, best first. */
  readonly shortlist = once((): Ranked[] =>
    this.rankForNow(this.dayTasks().filter(({ task }) => !explainTaken(task))),
  );

  /** Ranks tasks as things to do at this hour, so that today's blocks lead or wait. */
  rankForNow(tasks: DayTask[]): Ranked[] {
    return applyTiming(this.rank(tasks), this.clock, this.dayTasks());
  }

  /** Ranks tasks by their score, which does not change with the hour. */
  rank(tasks: DayTask[]): Ranked[] {
    const sources = this.readings.map(({ status }) => toSourceId(status.name, status.vault));
    return rank(tasks, this.clock, sources);
  }

  /** Makes the task of an item of Anytime. */
  expand(item: AnytimeItem): DayTask {
    const list = item.isOldCapture ? 'old-captures' : 'anytime';
    const hold = item.hold ?? this.findProjectHold(item);
    return this.addOwner({ ...item.candidate(), list, hold });
  }

  get hasSeveralVaults(): boolean {
    return this.readings.some(({ status }) => status.vault !== undefined);
  }

  readonly projects = once((): Project[] =>
    this.vaults.flatMap((vault) => vault.overview().projects),
  );

  private readonly inactiveProjects = once((): Map<string, Project> => {
    const inactive = this.projects().filter(({ isActive }) => !isActive);
    return new Map(inactive.map((project) => [toProjectKey(project.name, project.vault), project]));
  });

  findInactiveProject({ vault, path, project }: Place): Project | undefined {
    return path && project ? this.inactiveProjects().get(toProjectKey(project, vault)) : undefined;
  }

  findProjectHold(place: Place): Reason | undefined {
    return this.findInactiveProject(place) && 'inactive-project';
  }

  /** Gives the open tasks that have a hindrance, by id, in whichever list they are. */
  readonly hindered = once((): Map<string, HinderedCandidate> => {
    const hindered = this.readings.flatMap(
      (reading, index) =>
        this.sourceLists()[index]?.hindered?.() ??
        reading
          .tasks()
          .filter(isOpen)
          .map((task) => ({ task, hindrances: readTagHindrances(task.tags) }))
          .filter(({ hindrances }) => hindrances.length > 0),
    );
    return new Map(hindered.map((candidate) => [candidate.task.id, candidate]));
  });

  listHindrances({ id }: Task): readonly Hindrance[] {
    return this.hindered().get(id)?.hindrances ?? [];
  }

  /** Says why a task is no work for now, though a deadline may keep it in Today. */
  findHold(task: Task): Reason | undefined {
    return this.listHindrances(task)[0] ?? this.findProjectHold(task);
  }

  /** Gives the owners, with each claim also under the id that its task has in these readings. */
  readonly followedOwners = once((): Owners => followClaims(this.owners, this.vaults));

  withOwner(task: Task, allIds?: string[]): Task {
    return withOwner(task, this.followedOwners(), allIds);
  }

  /** Adds what only the whole read knows of a task: who holds it, whether it is in hand, and whether the source that it links to is down. */
  addOwner(task: DayTask): DayTask {
    const isLinkDown = this.readings.some(
      ({ status }) => status.state === 'failed' && status.name === task.linksTo?.source,
    );
    const verification = isLinkDown ? 'unverifiable' : task.verification;
    const owned = this.withOwner(task.task, task.allIds);
    const isInHand = task.answer && task.answer !== this.owners.failed.get(owned.id)?.freedAnswer;
    return { ...task, task: isInHand ? { ...owned, inHand: true } : owned, verification };
  }

  private readonly finishedLinks = once(() => collectFinishedLinks(this.lists()));

  /** Says whether a line links to a to-do or an issue that is finished. */
  hasFinishedLink({ title }: Pick<Task, 'title'>): boolean {
    const link = linkIn(title);
    return link !== undefined && this.finishedLinks().has(link.alias);
  }

  private readonly linesByItem = once(() => groupLinesByItem(this.lists(), this.sameness()));

  /** Lists the open lines that stand for the item with this key, if it has an alias. */
  listLines(key: string): Candidate[] {
    return this.linesByItem().get(key) ?? [];
  }

  /** Lists the other open lines that stand for the same item. A copy that was rolled over is not a twin. */
  listTwins(candidate: Candidate): Task[] {
    const lines = this.listLines(this.sameness().identify(candidate));
    return lines.flatMap(({ task }) => (task.id === candidate.task.id ? [] : task));
  }

  readonly upcomingIds = once(() => new Set(this.upcoming().map(({ task }) => task.id)));

  findVault(task: Task): VaultReading | undefined {
    return isInNote(task) ? this.selectVaults(task.vault)[0] : undefined;
  }
}
