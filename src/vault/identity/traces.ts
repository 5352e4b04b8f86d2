// A claim outlasts edits that change its task's id, so it keeps a description of the task.
import * as z from 'zod';
import { groupBy, preferring } from '../../core/collections';
import { digest } from '../../disk/digest';
import type { Entry } from '../../markdown/tasks/entry';
import { withoutTags } from '../../markdown/fields/facts';
import { readTrait, TRAITS } from '../../markdown/tasks/namesakes';
import type { Note, NoteEntry } from '../notes/note';

const MOST_RIVALS = 200;

/** A trace goes to a shared store, so all that comes from a note's text is hashed. */
const Trace = z.object({
  path: z.string(),
  name: z.string(),
  sharedId: z.string().optional(),
  traits: z.array(z.string()),
  /** The task had this position among the lines with its title and all of its traits, which numbered `among`. */
  position: z.number(),
  among: z.number().optional(),
  /** The rivals are the namesakes that the task had, which must never inherit its claim. */
  rivals: z.array(z.string()),
});
type Trace = z.infer<typeof Trace>;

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

export function writeTrace({ note, entry }: NoteEntry): string {
  const name = withoutTags(entry.name);
  const namesakes = groupBy(
    note.entries.filter((other) => withoutTags(other.name) === name),
    hashWhole,
  );
  const equals = namesakes.get(hashWhole(entry)) ?? [entry];
  namesakes.delete(hashWhole(entry));
  const trace: Trace = {
    path: note.path.normalize(),
    name: hash(name),
    sharedId: entry.sharedId && hash(entry.sharedId),
    traits: hashTraits(entry),
    position: equals.indexOf(entry),
    among: equals.length,
    rivals: [...namesakes.keys()].slice(-MOST_RIVALS),
  };
  return JSON.stringify(trace);
}

export const readTrace = (text: string | undefined): Trace | undefined =>
  text === undefined ? undefined : Trace.safeParse(JSON.parse(text)).data;

/** Finds a task by its 🆔 in any note, or else by its title and traits in the note that it was in. */
export function searchByTrace(
  trace: Trace,
  note: Note | undefined,
  notes: Note[],
): Match | undefined {
  const twins = listLines(trace.sharedId ? notes : []).filter(
    ({ entry: { sharedId } }) => sharedId !== undefined && hash(sharedId) === trace.sharedId,
  );
  const [twin] = preferring(twins, (each) => each.note === note);
  return twin ? { lines: [twin], isSure: true } : note && searchNote(note, trace);
}

export const listLines = (notes: Note[]): NoteEntry[] =>
  notes.flatMap((note) => note.entries.map((entry) => ({ note, entry })));

function searchNote(note: Note, trace: Trace): Match | undefined {
  const { position, among = position + 1 } = trace;
  const namesakes = listLines([note]).filter(
    ({ entry }) => hash(withoutTags(entry.name)) === trace.name,
  );
  const rivals = new Set(trace.rivals);
  const found = namesakes.filter(({ entry }) => !rivals.has(hashWhole(entry)));
  const closest = trace.traits.reduce(
    (lines, trait, index) => preferring(lines, ({ entry }) => hashTraits(entry)[index] === trait),
    found,
  );
  const likeliest = closest[position] ?? closest[0];
  if (!likeliest) return undefined;

  const traits = hashTraits(likeliest.entry);
  const hasMoved = TRAITS.some(
    (trait, index) => trait !== 'dates' && traits[index] !== trace.traits[index],
  );
  const present = new Set(namesakes.map(({ entry }) => hashWhole(entry)));
  // The line may be a rival that was edited, if one is missing, or a newcomer, if it stands elsewhere.
  const isSure =
    closest.length === among &&
    trace.rivals.every((rival) => present.has(rival)) &&
    (!hasMoved || namesakes.length === 1);
  return { lines: isSure ? [likeliest] : found, isSure, likeliest };
}
