// A claim outlasts edits that change its task's id, so it keeps a description of the task.
import * as z from 'zod';
import { groupBy, preferring } from '../../core/collections';
import { once } from '../../core/once';
import { digest } from '../../disk/digest';
import type { Entry } from '../../markdown/tasks/entry';
import { withoutTags } from '../../markdown/fields/facts';
import { readTrait, TRAITS } from '../../markdown/tasks/namesakes';
import { toKey } from '../../markdown/task-files/read';
import type { Note, NoteEntry } from '../notes/note';
import {
  describeSurroundings,
  findRewording,
  listLookalikes,
  mergeLookalikes,
  Surroundings,
} from './rewordings';
import { keepsEveryWord, Titles } from './title-words';

const MOST_RIVALS = 200;
/** A trace keeps the task's first wording, and this many of the latest before the present one. */
const MOST_LATER_WORDINGS = 3;
/** A trace may lack an edit that seems this much older than it, since files' times are coarse and the note was read first. */
const UNSEEN_EDIT_MS = 5000;

/** A wording describes a task under one title. It goes to a shared store, so all that comes from a note's text is hashed. */
const Wording = z.object({
  path: z.string(),
  name: z.string(),
  sharedId: z.string().optional(),
  traits: z.array(z.string()),
  /** The task had this position among the lines with its title and all of its traits, which numbered `among`. */
  position: z.number(),
  among: z.number().optional(),
  /** The rivals are the namesakes that the task had, which must never inherit its claim. */
  rivals: z.array(z.string()),
  around: Surroundings.optional(),
  /** The wording was first seen in the vault's copy at this folder, and at this time. */
  folder: z.string().optional(),
  seenAt: z.number().optional(),
});
type Wording = z.infer<typeof Wording>;

/** Another copy of the vault may still have one of the earlier wordings, of which the newest is first. */
const Trace = Wording.extend({ earlier: z.array(Wording).default([]) });
export type Trace = z.infer<typeof Trace>;

const hash = (text: string): string => digest(text.normalize(), 10);
const hashTraits = (entry: Entry): string[] => TRAITS.map((trait) => hash(readTrait(entry, trait)));
const hashWhole = (entry: Entry): string =>
  hash([entry.name, ...TRAITS.map((trait) => readTrait(entry, trait))].join('\n'));

/** A match holds the lines that a task may be. */
export interface Match {
  lines: NoteEntry[];
  /** A write may land only on a line that is known to be the task. */
  isSure: boolean;
  /** A claim stays on the likeliest line while its task is not known. */
  likeliest?: NoteEntry;
}

export const readTrace = (text: string | undefined): Trace | undefined =>
  text === undefined ? undefined : Trace.safeParse(JSON.parse(text)).data;

/** A tracer writes and follows traces in the notes of one scan. */
export class Tracer {
  private readonly byPath = once(() => groupBy(this.notes, ({ path }) => path.normalize()));
  private readonly folder = once(() => hash(this.root));
  private readonly titles = new Titles();

  constructor(
    private readonly notes: Note[],
    private readonly root: string,
  ) {}

  /** A trace may come from a machine that spells the path's accents in another way. */
  findNote(path: string | undefined): Note | undefined {
    const notes = path === undefined ? [] : (this.byPath().get(path.normalize()) ?? []);
    return preferring(notes, (note) => note.path === path)[0];
  }

  /** Says whether the trace was written in this copy of the vault. */
  isOwn({ folder }: Wording): boolean {
    return folder === this.folder();
  }

  /** Describes a line, and keeps what the task's trace has known until now. */
  describe({ note, entry }: NoteEntry, old?: Trace): Trace {
    const now = describeNamesakes({ note, entry });
    const around = describeSurroundings(entry, note, this.notes, this.titles);
    const known = old ? listWordings(old) : [];
    const same = known.find((each) => isSameWording(each, now));
    around.lookalikes = mergeLookalikes(around.lookalikes, same?.around?.lookalikes ?? []);
    const earlier = known.filter((each) => each !== same);
    earlier.splice(MOST_LATER_WORDINGS, earlier.length - MOST_LATER_WORDINGS - 1);
    return { ...now, around, folder: this.folder(), seenAt: same?.seenAt ?? Date.now(), earlier };
  }

  /**
   * Brings a trace up to date with the line that its task is now, if it has one here. Only the copy
   * that wrote a trace may point it at another line, since a line elsewhere may only look like the task.
   */
  update(trace: Trace, line: NoteEntry | undefined): Trace {
    const { around, seenAt = 0 } = trace;
    if (line && this.isOwn(trace)) {
      const isUntouched =
        line.note.modifiedAt < seenAt - UNSEEN_EDIT_MS &&
        isSameWording(trace, describeNamesakes(line));
      return isUntouched ? trace : this.describe(line, trace);
    }
    const others = this.findNote(trace.path)?.entries.filter((entry) => entry !== line?.entry);
    if (!around || !others) return trace;
    const found = listLookalikes(around.title, others, this.titles);
    return {
      ...trace,
      around: { ...around, lookalikes: mergeLookalikes(found, around.lookalikes) },
    };
  }

  /** Finds a task by the newest of its wordings that fits a line. */
  search(trace: Trace, isStrict = false): Match | undefined {
    for (const wording of listWordings(trace)) {
      const match = this.byWording(wording, isStrict);
      if (match) return match;
    }
    return undefined;
  }

  /** Finds a task by its 🆔 in any note, or else in the note that it was in, by its title or a rewording of that. */
  private byWording(wording: Wording, isStrict: boolean): Match | undefined {
    const note = this.findNote(wording.path);
    const twins = listLines(wording.sharedId ? this.notes : []).filter(
      (line) => hashSharedId(line) === wording.sharedId,
    );
    const [twin] = preferring(twins, (each) => each.note === note);
    if (twin) return { lines: [twin], isSure: true };
    if (!note) return undefined;
    const namesakes = listLines([note]).filter(({ entry: { name, nameWithTimes } }) =>
      [name, nameWithTimes].some((each) => each && hash(withoutTags(each)) === wording.name),
    );
    const byTitle = pickNamesake(namesakes, wording);
    const isOneGone = namesakes.length < (wording.among ?? 1) + wording.rivals.length;
    return (!byTitle?.isSure && isOneGone && this.byRewording(note, wording, isStrict)) || byTitle;
  }

  private byRewording(note: Note, wording: Wording, isStrict: boolean): Match | undefined {
    const { around, traits, sharedId, seenAt = 0 } = wording;
    // A note in another copy that has not been written since has no new line.
    if (!around || (!this.isOwn(wording) && note.modifiedAt < seenAt)) return undefined;
    const heading = traits[TRAITS.indexOf('heading')];
    const isUnderOldHeading = ({ place }: Entry): boolean => hash(place.heading) === heading;
    const found = findRewording(around, note.entries, isUnderOldHeading, this.titles);
    // A line with a 🆔 of its own is another task.
    if (!found || (sharedId && found.entry.sharedId)) return undefined;
    if (isStrict && !keepsEveryWord(around.title, this.titles.read(found.entry))) return undefined;
    const line = { note, entry: found.entry };
    return { lines: [line], isSure: found.isSure, likeliest: line };
  }
}

const listWordings = ({ earlier, ...latest }: Trace): Wording[] => [latest, ...earlier];

const isSameWording = (a: Wording, b: Wording): boolean => a.path === b.path && a.name === b.name;

/**
 * A task file's own id serves as a line's 🆔 does, since tools rename and move the file. A key that
 * is only the file's name could be another folder's task.
 */
function hashSharedId({
  note,
  entry: { kind, name, sharedId, extras },
}: NoteEntry): string | undefined {
  const key = kind === 'file' ? extras?.key : undefined;
  return key && key !== toKey(note.path) ? hash(`${key} ${name}`) : sharedId && hash(sharedId);
}

export function describeNamesakes({ note, entry }: NoteEntry): Wording {
  const name = withoutTags(entry.name);
  const namesakes = groupBy(
    note.entries.filter((other) => withoutTags(other.name) === name),
    hashWhole,
  );
  const equals = namesakes.get(hashWhole(entry)) ?? [entry];
  namesakes.delete(hashWhole(entry));
  return {
    path: note.path.normalize(),
    name: hash(name),
    sharedId: hashSharedId({ note, entry }),
    traits: hashTraits(entry),
    position: equals.indexOf(entry),
    among: equals.length,
    rivals: [...namesakes.keys()].slice(-MOST_RIVALS),
  };
}

export const listLines = (notes: Note[]): NoteEntry[] =>
  notes.flatMap((note) => note.entries.map((entry) => ({ note, entry })));

function pickNamesake(namesakes: NoteEntry[], wording: Wording): Match | undefined {
  const { position, among = position + 1 } = wording;
  const rivals = new Set(wording.rivals);
  const found = namesakes.filter(({ entry }) => !rivals.has(hashWhole(entry)));
  const closest = wording.traits.reduce(
    (lines, trait, index) => preferring(lines, ({ entry }) => hashTraits(entry)[index] === trait),
    found,
  );
  const likeliest = closest[position] ?? closest[0];
  if (!likeliest) return undefined;

  const traits = hashTraits(likeliest.entry);
  const hasMoved = TRAITS.some(
    (trait, index) => trait !== 'dates' && traits[index] !== wording.traits[index],
  );
  const present = new Set(namesakes.map(({ entry }) => hashWhole(entry)));
  // The line may be a rival that was edited, if one is missing, or a newcomer, if it stands elsewhere.
  const isSure =
    closest.length === among &&
    wording.rivals.every((rival) => present.has(rival)) &&
    (!hasMoved || namesakes.length === 1);
  return { lines: isSure ? [likeliest] : found, isSure, likeliest };
}
