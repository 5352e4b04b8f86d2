// This file gives notes' texts in the form that an agent gets them.
import type { Day } from '../../core/day';
import { Refusal } from '../../core/refusal';
import { findParts, readParts } from '../../markdown/notes/parts';
import { getNoteText } from '../notes/note';
import type { VaultScan } from '../notes/scan';
import type { DailyOutline } from './daily-outline';

const LARGEST_BODY = 128 * 1024;
/** A page gives up this many bytes to end with a whole line, since the guard counts only whole lines as read. */
const PAGE_SLACK = 4 * 1024;
const LINE_FEED = 0x0a;

/** A body is a note's text as an agent gets it, since an agent could not be relied on to read a path afresh. */
export interface Body {
  content: string;
  truncated: boolean;
  totalBytes: number;
  error?: string;
}

/** A page is a body that may start further on. The next page starts at `nextOffset`, if there is one. */
export interface BodyPage extends Body {
  nextOffset: number | undefined;
}

/** A shown note pairs a body, which may be only a part, with the text that it was taken from. */
export interface ShownNote {
  vault?: string | undefined;
  path: string;
  body: Body;
  wholeText: string;
}

/** para-vault-mcp gives the texts of today's and the previous daily note under these names. */
export interface DailyBodies {
  previousDailyNotePath?: string | undefined;
  dailyNoteBody?: Body | undefined;
  previousDailyNoteBody?: Body | undefined;
  /** These are for the record of what was seen, and are no part of an answer. */
  shown: ShownNote[];
}

/** In a journal, each body is one day's section. */
export async function readDailyBodies(
  scan: VaultScan,
  { path, exists, previous, journalDays }: DailyOutline,
  wanted = { today: true, previous: true },
): Promise<DailyBodies> {
  const shown: ShownNote[] = [];
  const readBody = async (path: string, journalDay: Day | undefined): Promise<Body> => {
    const note = await scan.read(path, (await scan.daily()).days.get(path));
    if (note instanceof Refusal) return { ...toBody(''), error: note.message };
    const wholeText = getNoteText(note);
    const body = toBody(
      readParts(wholeText, findParts(wholeText, { journalDay, headings: [] }).parts),
    );
    shown.push({ vault: scan.label, path, body, wholeText });
    return body;
  };
  return {
    previousDailyNotePath: previous,
    dailyNoteBody: wanted.today && exists ? await readBody(path, journalDays?.today) : undefined,
    previousDailyNoteBody:
      wanted.previous && previous ? await readBody(previous, journalDays?.previous) : undefined,
    shown,
  };
}

export function toBody(text: string): Body {
  const { content, truncated, totalBytes } = toPage(text, 0, 0);
  return { content, truncated, totalBytes };
}

/** Cuts a page out of a text, after a line or else between characters. The offset counts bytes of UTF-8, as `totalBytes` does. */
export function toPage(text: string, offset: number, slack = PAGE_SLACK): BodyPage {
  const bytes = Buffer.from(text);
  const totalBytes = bytes.length;
  if (offset > totalBytes)
    throw new Refusal('invalid', `The offset is past the end: the text has ${totalBytes} bytes.`);
  // UTF-8 continues a character with bytes of the form 10xxxxxx.
  const findCharacter = (at: number): number =>
    ((bytes[at] ?? 0) & 0xc0) === 0x80 ? findCharacter(at - 1) : at;
  const start = findCharacter(offset);
  const limit = findCharacter(Math.min(totalBytes, start + LARGEST_BODY));
  const truncated = limit < totalBytes;
  const lineEnd = bytes.lastIndexOf(LINE_FEED, limit - 1) + 1;
  const end = truncated && limit - lineEnd <= slack ? lineEnd : limit;
  const content = bytes.toString('utf8', start, end);
  return { content, truncated, totalBytes, nextOffset: truncated ? end : undefined };
}
