// This file reads what one VEVENT says, without yet looking up any zone.
import { findProperty, type BrokenLine, type Component, type Property } from './components';
import { Repeat } from './repeat';
import { parseRule } from './rule';
import { parseDuration, parsePeriods, toDate, toMidnight, type Period, type Stamp } from './values';
import type { CalendarZones } from './zones';

/** A written event is one `VEVENT`: a single event, the master of a series, or an override of one occurrence. */
export interface WrittenEvent extends Period {
  line: number;
  uid: string | undefined;
  sequence: number;
  modifiedAt: string;
  summary: string | undefined;
  /** The event is cancelled, or the user declined it. */
  isHidden: boolean;
  isCancelled: boolean;
  isTransparent: boolean;
  repeats: Repeat[];
  excludedRepeats: Repeat[];
  added: Period[];
  excluded: Stamp[];
  /** An override has the original start of the occurrence that it replaces. */
  replaces: Stamp | undefined;
  replacesLater: boolean;
  zones: CalendarZones;
  brokenLines: BrokenLine[];
}

/** Returns undefined for an event whose start cannot be read. `emails` are the user's, in lower case. */
export function readEvent(
  component: Component,
  zones: CalendarZones,
  emails: string[],
): WrittenEvent | undefined {
  const brokenLines = [...component.brokenLines];
  const findValue = (name: string): string | undefined =>
    findProperty(component, name)?.value || undefined;
  const says = (name: string, word: string): boolean => findValue(name)?.toUpperCase() === word;
  /** Reads every property of a name, and notes the lines that hold something unreadable. */
  const readAll = <T>(name: string, parse: (property: Property) => (T | undefined)[]): T[] => {
    const values: T[] = [];
    for (const property of component.properties) {
      if (property.name !== name || property.value === '') continue;
      const parsed = parse(property);
      if (parsed.includes(undefined)) brokenLines.push({ line: property.line, name });
      for (const value of parsed) if (value !== undefined) values.push(value);
    }
    return values;
  };
  const readStamp = (name: string): Stamp | undefined => readAll(name, parsePeriods)[0]?.start;

  const replaces = readStamp('recurrence-id');
  const isCancelled = says('status', 'CANCELLED');
  // An override may leave out its start, and a cancellation needs none.
  let start = readStamp('dtstart') ?? (isCancelled || !findValue('dtstart') ? replaces : undefined);
  if (isCancelled) start ??= { local: 0, isDate: true };
  if (!start) return undefined;
  if (says('x-microsoft-cdo-alldayevent', 'TRUE') && start.local === toMidnight(start.local))
    start = toDate(start);
  const readRepeats = (name: string): Repeat[] =>
    readAll(name, ({ value }) => [parseRule(value)]).map((rule) => new Repeat(rule, start));

  return {
    line: component.line,
    // An override that cannot say what it replaces stands alone, or it would replace its whole series.
    uid: brokenLines.some(({ name }) => name === 'recurrence-id') ? undefined : findValue('uid'),
    sequence: Number(findValue('sequence')) || 0,
    modifiedAt: findValue('last-modified') ?? findValue('dtstamp') ?? '',
    summary: findValue('summary'),
    isHidden:
      isCancelled || component.properties.some((property) => isDeclinedBy(emails, property)),
    isCancelled,
    isTransparent: says('transp', 'TRANSPARENT'),
    start,
    end: readStamp('dtend'),
    length: readAll('duration', ({ value }) => [parseDuration(value)])[0],
    repeats: readRepeats('rrule'),
    excludedRepeats: readRepeats('exrule'),
    added: readAll('rdate', parsePeriods),
    excluded: readAll('exdate', parsePeriods).map((period) => period.start),
    replaces,
    replacesLater:
      findProperty(component, 'recurrence-id')?.parameters.range?.toUpperCase() === 'THISANDFUTURE',
    zones,
    brokenLines,
  };
}

/** Apple names an attendee by an account's address, and gives the email address in a parameter. */
const isDeclinedBy = (emails: string[], { name, parameters, value }: Property): boolean =>
  name === 'attendee' &&
  parameters.partstat?.toUpperCase() === 'DECLINED' &&
  [value, parameters.email ?? ''].some((address) => emails.includes(normalizeEmail(address)));

export const normalizeEmail = (address: string): string =>
  address
    .trim()
    .toLowerCase()
    .replace(/^mailto:/, '');
