// This file turns an edit of a task into the changes that its tool would make in the front matter.
import type { Clock } from '../../core/clock';
import { hasCome, isAhead, type Day } from '../../core/day';
import { DEFERRALS, type Deferral, type LineEdit } from '../../core/edit';
import { refuseWrite } from '../../core/failures';
import { countLength, hasBlock, type Hours } from '../../core/hours';
import type { Phrasing } from '../../core/notices';
import { bareTag } from '../../core/tags';
import { isOpen, PRIORITIES, type NewStatus, type Priority } from '../../core/task';
import { quoteTitle } from '../../core/words';
import { listDeferrals, defersAs } from '../tasks/deferrals';
import type { Entry } from '../tasks/entry';
import type { FrontMatterChanges as Changes } from '../text/set-front-matter';
import type { Syntax } from '../fields/syntax';
import { moveDeadline, readText, setDay } from './dates';
import type { StatusMeaning, TaskFile, TaskFileFormat } from '../fields/task-file-format';
import { advanceWait, isCron } from './intervals';
import { parseBlock, listTags } from './read';
import { RepeatingTask } from './series';
import { clearFileTime, setFileEstimate, setFileTime } from './times';

export interface TaskFileContext {
  syntax: Syntax;
  clock: Clock;
  /** A finished entry had this block while it was open, if that is known. */
  openBlock?: string | undefined;
}

export class TaskFileEditor {
  readonly notices: Phrasing[] = [];
  private readonly keys: TaskFileFormat['keys'];
  private readonly series: RepeatingTask | undefined;
  private readonly today: Day;

  constructor(
    private readonly file: TaskFile,
    private readonly entry: Entry,
    private readonly context: TaskFileContext,
  ) {
    this.keys = file.format.keys;
    this.today = context.clock.day;
    this.series = RepeatingTask.read(file, this.today);
  }

  changesFor(edit: LineEdit): Changes {
    const { entry, file, keys, today } = this;
    switch (edit.kind) {
      case 'status':
        return this.withStatus(edit.status, edit.stops ?? false);
      case 'start':
        return {
          ...this.undeferred(DEFERRALS),
          ...setStatus(file, 'in-progress'),
          ...(!this.series &&
            isAhead(entry.scheduled, today) &&
            this.scheduled(hasBlock(entry) ? today : undefined)),
        };
      case 'postpone': {
        const isInToday = entry.status === 'in-progress' || hasCome(entry.due, today);
        const needsNoDate = edit.day === today && !keys.scheduled && isInToday;
        return {
          ...this.undeferred(edit.day === today ? DEFERRALS : ['someday']),
          ...this.scheduled(needsNoDate ? undefined : edit.day),
        };
      }
      case 'waiting':
      case 'someday':
        return edit.isOn ? this.deferred(edit.kind) : this.undeferred([edit.kind]);
      case 'priority':
        return entry.priority === edit.priority
          ? {}
          : { [keys.priority]: findPriorityWord(file, edit.priority) };
      case 'date':
        return edit.name === 'due' ? setDay(file, keys.due, edit.day) : this.scheduled(edit.day);
      case 'time':
        return edit.hours ? this.timed(edit.hours, edit.day) : clearFileTime(file, entry);
      case 'estimate':
        return setFileEstimate(file, edit.minutes);
      case 'tags':
        return this.tags(edit.add, (tag) => includesTag(edit.remove, tag));
      case 'title':
        return keys.title && entry.title !== edit.title ? { [keys.title]: edit.title } : {};
    }
  }

  private withStatus(status: NewStatus, stops: boolean): Changes {
    const { entry, file, keys, series, today } = this;
    if (status === entry.status || (status === 'open' && isOpen(entry) && !stops)) return {};
    if (series?.isCompleted(entry.doneOn)) {
      if (status !== 'open')
        throw refuseWrite(
          'unsupported',
          `That instance of ${quoteTitle(this.entry)} is done. Reopen it first.`,
        );
      const { openBlock } = this.context;
      return {
        ...series.reopen(entry.doneOn, openBlock === undefined ? undefined : parseBlock(openBlock)),
        ...(hasStatus(file, 'done') && setStatus(file, 'open')),
      };
    }
    if (status === 'done' && isOpen(entry) && entry.recurrence)
      return series ? this.nextInstance(series) : this.nextWait(entry.recurrence);
    return {
      ...setStatus(file, status),
      ...(keys.done && { [keys.done]: status === 'done' ? today : undefined }),
    };
  }

  private nextInstance(series: RepeatingTask): Changes {
    const { changes, next } = series.finish();
    this.notices.push(
      next
        ? {
            one: `It repeats, so this instance alone was finished. The next is on ${next}.`,
            several: 'repeat, so these instances alone were finished.',
          }
        : {
            one: 'Its rule has ended, so this was its last instance.',
            several: 'have rules that have ended, so these were their last instances.',
          },
    );
    return { ...changes, ...(!next && setStatus(this.file, 'done')) };
  }

  private nextWait(interval: string): Changes {
    const { entry, file } = this;
    const key = this.keys.scheduled;
    if (!key || isCron(interval)) {
      this.notices.push({
        one: `${file.format.tool} works out no next date from "${interval}".`,
        several: `have rules from which ${file.format.tool} works out no next date.`,
      });
      return setStatus(file, 'done');
    }
    const wait = advanceWait(readText(file, key), interval, this.context.clock);
    return {
      ...setStatus(file, 'open'),
      ...this.scheduled(undefined),
      [key]: wait,
      ...moveDeadline(file, entry.scheduled, wait.slice(0, 10)),
    };
  }

  private scheduled(day: Day | undefined): Changes {
    const { entry, file, keys } = this;
    if (day && !keys.scheduled)
      throw refuseWrite(
        'unsupported',
        `${quoteTitle(entry)} cannot be postponed or scheduled: ${file.format.tool} has no such date, and drops any key that it does not know. Start it, change its deadline, or keep it for someday.`,
      );
    return {
      ...(day !== entry.scheduled && this.series?.pinStart()),
      ...setDay(file, keys.foreignScheduled, undefined),
      ...setDay(file, keys.scheduled, day),
    };
  }

  private timed(hours: Hours, newDay: Day | undefined): Changes {
    const { entry, file } = this;
    const day = newDay ?? entry.scheduled ?? entry.due ?? this.today;
    const changes = setFileTime(file, day, hours);
    const [was, is] = [entry.extras?.minutes, countLength(hours)];
    if (hours.endTime && was !== is)
      this.notices.push({
        one: `${file.format.tool} keeps no end, so its estimate is now ${is} min${was ? `, not ${was}` : ''}.`,
        several: `have the length as their estimates, since ${file.format.tool} keeps no end.`,
      });
    return { ...this.scheduled(day), ...changes };
  }

  /** Sets a task aside with the tool's own status, or with a tag where the tool has none. */
  private deferred(as: Deferral): Changes {
    const { syntax } = this.context;
    if (listDeferrals(this.entry, syntax).includes(as)) return {};
    const others = this.undeferred(DEFERRALS.filter((other) => other !== as));
    if (findStatusWord(this.file, as) !== undefined)
      return { ...others, ...setStatus(this.file, as) };
    return {
      ...others,
      ...this.tags(syntax.deferralTags[as].slice(0, 1), (tag) =>
        DEFERRALS.some((each) => defersAs(tag, each, syntax)),
      ),
    };
  }

  private undeferred(kinds: readonly Deferral[]): Changes {
    const { deferral } = this.entry.extras ?? {};
    const { waitingFor, waitingSince } = this.keys;
    return {
      ...(deferral &&
        kinds.includes(deferral) && {
          ...setStatus(this.file, 'open'),
          ...(waitingFor && { [waitingFor]: undefined }),
          ...(waitingSince && { [waitingSince]: undefined }),
        }),
      ...this.tags([], (tag) => kinds.some((as) => defersAs(tag, as, this.context.syntax))),
    };
  }

  private tags(wanted: string[], isUnwanted: (tag: string) => boolean): Changes {
    const old = listTags(this.file.fields[this.keys.tags]);
    const goes = (tag: string): boolean => isUnwanted(tag) && !includesTag(wanted, tag);
    const add = [...new Set(wanted)].filter((tag) => !includesTag(old, tag));
    if (add.length === 0 && !old.some(goes)) return {};
    return { [this.keys.tags]: { add, remove: (entry) => goes(bareTag(entry)) } };
  }
}

const includesTag = (tags: string[], tag: string): boolean =>
  tags.some((each) => each.toLowerCase() === tag.toLowerCase());

const writable = <Word extends [string, unknown]>({ format }: TaskFile, words: Word[]): Word[] =>
  words.filter(([word]) => !format.neverWritten?.test(word));

const findStatusWord = (file: TaskFile, meaning: StatusMeaning): string | undefined =>
  writable(file, file.format.statuses).find(([, each]) => each === meaning)?.[0];

const hasStatus = (file: TaskFile, meaning: StatusMeaning): boolean =>
  file.format.statuses.some(
    ([word, each]) => each === meaning && word === readText(file, file.format.keys.status),
  );

export function setStatus(file: TaskFile, meaning: StatusMeaning): Changes {
  const word = findStatusWord(file, meaning);
  if (word === undefined)
    throw refuseWrite('unsupported', `${file.format.tool} has no status here for "${meaning}".`);
  return { [file.format.keys.status]: word };
}

/** Finds the tool's nearest word for a priority, since most tools have only three. */
function findPriorityWord(file: TaskFile, priority: Priority | undefined): string | undefined {
  const words = writable(file, file.format.priorities);
  if (!priority) return words.find(([, each]) => each === undefined)?.[0];
  const [nearest] = words
    .flatMap(([word, each]) =>
      each
        ? { word, distance: Math.abs(PRIORITIES.indexOf(each) - PRIORITIES.indexOf(priority)) }
        : [],
    )
    .sort((a, b) => a.distance - b.distance);
  if (!nearest)
    throw refuseWrite('unsupported', `${file.format.tool} has no priority here for "${priority}".`);
  return nearest.word;
}
