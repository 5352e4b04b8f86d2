// This file reads a calendar's lines into components. ical.js parses one line at a time, since given
// the whole text it gives up at the first line that is broken.
import ICAL from 'ical.js';
import { getOrMake } from '../../../core/collections';
import { Refusal } from '../../../core/refusal';

export interface Property {
  /** The names of a property and of its parameters are in lower case. */
  name: string;
  parameters: Partial<Record<string, string>>;
  /** This is what the `VALUE` parameter says, in lower case. */
  type: string;
  value: string;
  line: number;
}

type Parsed = Pick<Property, 'parameters' | 'type' | 'value'>;

export interface BrokenLine {
  line: number;
  /** A line that begins like a property has that property's name. */
  name?: string;
}

export interface Component {
  name: string;
  line: number;
  properties: Property[];
  children: Component[];
  brokenLines: BrokenLine[];
}

/** Only these are parsed. Most of a feed is descriptions and attendees, which an agenda does not show. */
const WANTED = new Set(
  `uid sequence last-modified dtstamp summary status transp dtstart dtend duration rrule exrule rdate
   exdate recurrence-id x-microsoft-cdo-alldayevent x-wr-timezone tzid tzoffsetfrom tzoffsetto`.split(
    /\s+/,
  ),
);

/** These are never inside another, so one that begins ends the one that was left open. */
const OUTERMOST = new Set(['vevent', 'vtimezone', 'vtodo', 'vjournal', 'vfreebusy']);

/** The time that ical.js takes over a line grows with the square of its parameters. */
const MOST_PARAMETERS = 100;

const TEXT = { defaultType: 'text' };

/** With this design ical.js unescapes text, and leaves dates as written, whose forms it is too strict about. */
const DESIGN = {
  name: 'ical',
  value: { text: (ICAL.design.icalendar.value as { text: unknown }).text },
  param: {},
  property: { summary: TEXT, tzid: TEXT, 'x-wr-timezone': TEXT },
  propertyGroups: false,
};

const refuseCutShort = (): Refusal =>
  new Refusal('malformed', 'The calendar is cut short: it stops before END:VCALENDAR.');

function explainOtherText(text: string): string {
  if (!/\S/.test(text)) return 'That is not a calendar: it is empty.';
  // Google exports calendars in this form.
  if (text.startsWith('PK\u0003\u0004'))
    return 'That is a zip archive, and not a calendar. Unpack it, and use an .ics file from it.';
  if (text.slice(0, 6).includes('B\0E\0'))
    return 'That is UTF-16 with no byte-order mark. Save it as UTF-8.';
  const kind = /^\s*</.test(text) ? 'a web page, and not a calendar' : 'not a calendar';
  return `That is ${kind}: it does not start with BEGIN:VCALENDAR.`;
}

/**
 * Reads each `VCALENDAR` of a text. An event goes to `takeEvent` as it ends and is not kept, since
 * holding every line of a large feed takes longer than reading it.
 */
export function readCalendars(
  text: string,
  takeEvent: (event: Component, calendar: Component) => void,
): Component[] {
  if (!/^\s*BEGIN:VCALENDAR/i.test(text)) throw new Refusal('malformed', explainOtherText(text));
  const parseProperty = buildPropertyParser();
  const calendars: Component[] = [];
  const open: Component[] = [];
  const close = (component: Component): void => {
    const [calendar] = open;
    if (calendar && component.name === 'vevent') takeEvent(component, calendar);
  };
  const abandonFrom = (depth: number): void => {
    for (const component of open.splice(depth)) {
      (open[1] ?? open[0])?.brokenLines.push({ line: component.line });
      close(component);
    }
  };
  const begin = (name: string, line: number): void => {
    if (name === 'vcalendar' && open.length > 0) throw refuseCutShort();
    if (OUTERMOST.has(name)) abandonFrom(1);
    if (name !== 'vcalendar' && open.length === 0) begin('vcalendar', line);
    const component = { name, line, properties: [], children: [], brokenLines: [] };
    if (name !== 'vevent') (open.at(-1)?.children ?? calendars).push(component);
    open.push(component);
  };
  const end = (name: string, line: number): void => {
    const depth = [open.length - 1, 1, 0].find((each) => open[each]?.name === name);
    if (depth === undefined) return void open.at(-1)?.brokenLines.push({ line });
    abandonFrom(depth + 1);
    open.splice(depth).forEach(close);
  };

  forEachLine(text, (content, line) => {
    const name = /^[\w.-]+(?=[:;])/.exec(content)?.[0].toLowerCase();
    const component = open.at(-1);
    if (name === 'begin' || name === 'end') {
      const value = content.slice(content.indexOf(':') + 1);
      (name === 'begin' ? begin : end)(value.trim().toLowerCase(), line);
    } else if (name === undefined) component?.brokenLines.push({ line });
    // Of the attendees, only one who may have declined matters.
    else if (name === 'attendee' ? /declined/i.test(content) : WANTED.has(name)) {
      const property = parseProperty(content, name, line);
      if (property) component?.properties.push(property);
      else component?.brokenLines.push({ line, name });
    }
  });
  if (open.length > 0) throw refuseCutShort();
  return calendars;
}

/** Joins folded lines, and gives each the number of its first part. */
function forEachLine(text: string, visit: (content: string, line: number) => void): void {
  let [content, first, line] = ['', 0, 0];
  for (const part of text.split(/\r\n|\n|\r/)) {
    line++;
    if (part === '') continue;
    if (part.startsWith(' ') || part.startsWith('\t')) content += part.slice(1);
    else {
      if (content.trim()) visit(content.trimStart(), first);
      content = part;
      first = line;
    }
  }
  if (content.trim()) visit(content.trimStart(), first);
}

/** Builds the function that parses a line. A feed has few different heads, so each is parsed only once. */
function buildPropertyParser(): (
  content: string,
  name: string,
  line: number,
) => Property | undefined {
  const heads = new Map<string, Parsed | undefined>();
  return (content, name, line) => {
    const head = content.slice(0, content.indexOf(':') + 1);
    // A quoted parameter may hold a colon, and a value with an escape needs parsing itself.
    const isPlain = head !== '' && !head.includes('"') && !content.includes('\\');
    const parsed = isPlain ? getOrMake(heads, head, parseLine) : parseLine(content);
    if (!parsed) return undefined;
    const value = (isPlain ? content.slice(head.length) : parsed.value).trim();
    return { name, parameters: parsed.parameters, type: parsed.type, value, line };
  };
}

function parseLine(content: string): Parsed | undefined {
  const hasParameters = /^[^:;]*;/.test(content);
  if (hasParameters && content.split('=', MOST_PARAMETERS + 1).length > MOST_PARAMETERS)
    return undefined;
  try {
    const parsed: unknown = ICAL.parse.property(content, DESIGN);
    const [, parameters, type, value] = parsed as [string, Property['parameters'], string, string];
    return { parameters, type, value };
  } catch {
    return undefined;
  }
}

export const findProperty = (component: Component, name: string): Property | undefined =>
  component.properties.find((property) => property.name === name);
