// This file reads a task file: a note that is one task, described by its front matter.
import { addDays, daysBetween, isDay, type Day } from '../../core/day';
import { ignoreFailure } from '../../core/failures';
import { describeError } from '../../core/refusal';
import { bareTag, isTagUnder } from '../../core/tags';
import { isFinished, isOpen } from '../../core/task';
import { oneLine } from '../../core/text';
import { noteName, shorten } from '../../core/words';
import { makeEntry, type Entry, type Extras, type ForClaims } from '../tasks/entry';
import { chooseOwnTime } from '../tasks/own-time';
import { LONGEST_LINE, notADate, type Facts } from '../fields/facts';
import { findFrontMatter } from '../text/front-matter';
import type { Outline } from '../outline/outline';
import type { Syntax } from '../fields/syntax';
import { parseMapping } from '../text/yaml';
import { readBody } from './body';
import { parseDayValue, readDay, readTime, withDatesAsWritten } from './dates';
import {
  mayBeIn,
  guessMeaning,
  listTexts,
  withoutBareAts,
  type TaskFile,
} from '../fields/task-file-format';
import { daysWaitedBefore } from './intervals';
import type { Flaw } from '../../core/answers';

/** This name stands in for the title in a task file's id, so that the id outlasts a rewording. */
const NAME = 'task file';
const KEY_PREFIX = 'file ';
const NUMBERED_ID = /^(\p{L}+-)?(\d+(?:\.\d+)*)$/u;
const ASSIGNEE_KEYS = ['assignee', 'assignees'];
/** gptme lets a task wait for a web page, such as an issue, which is no task file. */
const WEB_ADDRESS = /^https?:\/\//i;

/**
 * Returns undefined for a note that is no task file. It throws if the note is marked as one, and
 * its front matter does not parse.
 */
export function parseTaskFile(
  text: string,
  path: string,
  { taskFiles }: Syntax,
): TaskFile | undefined {
  const formats = taskFiles.filter((format) => mayBeIn(format, path));
  const yaml = formats.length > 0 ? findFrontMatter(text)?.yaml : undefined;
  // Parsing YAML is slow, and most notes can be ruled out by their words.
  const likely = formats.filter(
    ({ mark: { key, value = '' } }) =>
      yaml?.includes(key) && yaml.toLowerCase().includes(value.toLowerCase()),
  );
  if (!yaml || likely.length === 0) return undefined;
  const fields = parseMapping(withoutBareAts(yaml));
  const format = likely.find(({ mark: { key, value } }) =>
    value === undefined
      ? key in fields
      : (key === 'tags' ? listTags(fields[key]) : listTexts(fields[key])).some((each) =>
          isTagUnder(each, value),
        ),
  );
  return format && { format, fields };
}

export const listTags = (value: unknown): string[] =>
  (Array.isArray(value)
    ? listTexts(value)
    : listTexts(value).flatMap((text) => text.split(/[\s,]+/))
  ).map(bareTag);

/** `[[Tasks/Fix roof|the roof]]`, `[Roof](Tasks/Fix%20roof.md)` and `Fix roof` all name one note. */
const nameInLink = (link: string): string => noteName(pathInLink(link));

function pathInLink(link: string): string {
  const [, wiki, bracketed, plain] =
    /^\[\[([^|#\]]*)|\]\((?:<([^>]*)|(.{0,500})\))/.exec(link) ?? [];
  if (plain === undefined) return wiki ?? bracketed ?? link;
  return ignoreFailure(() => decodeURIComponent(plain)) ?? plain.replaceAll('%20', ' ');
}

export const toKey = (name: string): string =>
  KEY_PREFIX + nameInLink(name).normalize().toLowerCase();

/** Numbers lose their leading zeros, and an id that is only a number takes the prefix of `ownId`. */
function toNumberedKey(name: string, ownId: string): string {
  const [, prefix, numbers] = NUMBERED_ID.exec(name) ?? [];
  if (numbers === undefined) return toKey(name);
  const ownPrefix = NUMBERED_ID.exec(ownId)?.[1] ?? '';
  return toKey((prefix ?? ownPrefix) + numbers.replace(/\b0+(?=\d)/g, ''));
}

/** Returns the file's task, followed by its last completed instance if it repeats. */
export function readTaskFile(
  text: string,
  path: string,
  syntax: Syntax,
  { headings }: Outline,
): { entries: Entry[]; flaws: Flaw[] } | undefined {
  let file: TaskFile | undefined;
  try {
    file = parseTaskFile(text, path, syntax);
  } catch (error) {
    const message = `This may be a task, but its front matter does not parse: ${describeError(error)}`;
    return { entries: [], flaws: [{ code: 'malformed', line: 1, message }] };
  }
  if (!file) return undefined;
  const {
    format: { keys, statuses, priorities, repeats, archiveTag, finishedPaths, anyAgent, tool },
    fields,
  } = file;
  const all = (key: string | undefined): string[] => (key ? listTexts(fields[key]) : []);
  const one = (key: string | undefined): string | undefined => all(key)[0];
  let flaw: string | undefined;
  const dayAt = (key: string | undefined): Day | undefined => {
    const value = one(key);
    if (value && !parseDayValue(value)) flaw = notADate(value);
    return value && readDay(file, key);
  };
  const find = <T>(words: [string, T][], key: string): T | undefined =>
    words.find(([word]) => word.toLowerCase() === (one(key) ?? '').toLowerCase())?.[1];

  const word = one(keys.status) ?? '';
  const known = find(statuses, keys.status);
  const meaning =
    known ?? guessMeaning(word, /^(?:done|complete|finished|closed|released)/i.test(word));
  const isPutAway = meaning !== 'cancelled' && finishedPaths?.test(path);
  if (word && !known && meaning === 'open' && !isPutAway)
    flaw = `"${shorten(word, 40)}" is not a status of ${tool}, so the task is taken to be open.`;
  const isDeferred = meaning === 'waiting' || meaning === 'someday';
  const status = isPutAway ? 'done' : isDeferred ? 'open' : meaning;
  const title = keys.title ? one(keys.title) : headings[0]?.text;
  const awaited = keys.requires.flatMap(all).filter((name) => !WEB_ADDRESS.test(name));
  const ownId = one(keys.id) ?? noteName(path);
  const makeKey = (name: string): string =>
    file.format.numbersIds ? toNumberedKey(name, ownId) : toKey(name);
  const facts: Facts = {
    title: shorten(oneLine(title ?? noteName(path)), LONGEST_LINE),
    status,
    due: dayAt(keys.due),
    scheduled: [dayAt(keys.scheduled), dayAt(keys.foreignScheduled)].filter(Boolean).sort().at(-1),
    start: dayAt(keys.start),
    created: undefined,
    doneOn: isFinished({ status }) ? dayAt(keys.done) : undefined,
    priority: find(priorities, keys.priority),
    recurrence: one(repeats?.rule ?? keys.interval),
    sharedId: undefined,
    dependsOn: awaited.map(makeKey),
    flaw: undefined,
  };
  const writtenTimes = (['scheduled', 'due'] as const).map((of) => {
    const time = readTime(file, keys[of]);
    return { of, day: facts[of], times: time ? { time, endTime: undefined } : undefined };
  });
  Object.assign(facts, chooseOwnTime(writtenTimes, facts));
  const tags = listTags(fields[keys.tags]);
  const project = one(keys.projects);
  const minutes = Number(one(keys.minutes));
  const [parent, day] = [one(repeats?.parent), readDay(file, repeats?.occurrence)];
  const extras: Extras = {
    tags,
    minutes: minutes > 0 && minutes < Infinity ? minutes : undefined,
    project: project && nameInLink(project),
    deferral: isDeferred ? meaning : one(keys.waitingFor) ? 'waiting' : undefined,
    isArchived: archiveTag !== undefined && tags.includes(archiveTag),
    key: makeKey(ownId),
    parentKey: all(keys.parent).map(makeKey)[0],
    occurrence: parent && day ? { parent: pathInLink(parent), day } : undefined,
  };
  const forClaims: ForClaims = {
    assignees: [...ASSIGNEE_KEYS, ...(keys.assignees ?? [])]
      .flatMap(all)
      .flatMap((text) => (text.startsWith('[') ? nameInLink(text) : listTexts(text.split(','))))
      .filter((name) => !anyAgent?.test(name)),
    partOf: [keys.parent, ...(keys.partOf ?? [])]
      .flatMap(all)
      .map(makeKey)
      .filter((key) => key !== extras.key),
    awaitedNames: awaited.map(nameInLink),
  };
  const notes = readBody(text, keys.title ? undefined : headings[0]);
  const item = { line: 1, start: 0, end: 0, contentStart: 0, blockEnd: 0 };
  // Each instance of a task that repeats is a task of its own, and an interval can give a day several.
  const time = keys.interval && one(keys.scheduled)?.slice(10);
  const ownDay = repeats ? readDay(withDatesAsWritten(file), keys.scheduled) : facts.scheduled;
  const toEntry = (each: Facts, day = ownDay): Entry => {
    const name = each.recurrence ? nameInstance(day, time) : NAME;
    const entry = makeEntry(each, 'file', name, JSON.stringify([each, extras]), item);
    // What only claims need is no part of the block, so a write by revision outlasts an assignment.
    return Object.assign(entry, { extras: { ...extras, forClaims }, notes });
  };

  // The tool lists instances in the order of finishing, which need not be the order of their days.
  const completed = facts.recurrence ? all(repeats?.completed).filter(isDay) : [];
  const last = completed.at(-1);
  const doneOn = completed.find((each) => each === ownDay);
  if (doneOn) return { entries: [toEntry({ ...facts, flaw, status: 'done', doneOn })], flaws: [] };
  const instances = last
    ? [toEntry({ ...facts, status: 'done', scheduled: last, doneOn: last }, last)]
    : [];
  return { entries: [toEntry({ ...facts, flaw }), ...instances], flaws: [] };
}

const nameInstance = (day = '', time = ''): string => `${NAME} ${day}${time}`;

/** A task file's entry has its facts as JSON in place of a block, and this reads them back. */
export const parseBlock = (block: string): Facts => (JSON.parse(block) as [Facts, Extras])[0];

/** Lists the instances that a task with an interval may have been, before it was finished today. */
export function earlierInstances(entry: Entry, today: Day, mostDays: number): Entry[] {
  const { recurrence, scheduled, due } = entry;
  const days = recurrence && scheduled && daysWaitedBefore(recurrence, scheduled, today, mostDays);
  if (!days || days.length === 0) return [];
  return [undefined, ...days].flatMap((day) => {
    const earlier = { ...entry, name: nameInstance(day), scheduled: day, start: day };
    return due && day
      ? [earlier, { ...earlier, due: addDays(day, daysBetween(scheduled, due)) }]
      : earlier;
  });
}

/** A task file's checkboxes are its steps, and are finished or archived with it. */
export function followTaskFile([task, ...others]: Entry[]): void {
  if (task?.kind !== 'file') return;
  for (const entry of others.filter(({ kind }) => kind !== 'file')) {
    entry.extras = { isStep: true, isArchived: task.extras?.isArchived };
    if (isFinished(task) && isOpen(entry)) entry.status = task.status;
  }
}
