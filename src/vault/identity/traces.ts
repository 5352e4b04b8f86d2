// A claim outlasts edits that change its task's id, so it keeps a description of the task.
import * as z from 'zod';
import { groupBy, preferring } from '../../core/collections';
import { digest } from '../../disk/digest';
import type { Entry } from '../../markdown/tasks/entry';
import { withoutTags } from '../../markdown/fields/facts';
import { readTrait, TRAITS } from '../../markdown/tasks/namesakes';
import type { Note, NoteEntry } from '../notes/notes';

const MOST_RIVALS = 200;

/** It goes to a shared store, so all that comes from a note's text is hashed. */
const Trace = z.object({
  path: z.string(),
  name: z.string(),
  sharedId: z.string().optional(),
  traits: z.array(z.string()),
  /** Its position among the lines that had its title and all of its traits, and their number. */
  position: z.number(),
  among: z.number().optional(),
  /** The namesakes that it had, which must never inherit its claim. */
  rivals: z.array(z.string()),
});
type Trace = z.infer<typeof Trace>;

const hash = (text: string): string => digest(text.normalize(), 10);
const traitsOf = (entry: Entry): string[] => TRAITS.map((trait) => hash(readTrait(entry, trait)));
const signatureOf = (entry: Entry): string =>
  hash([entry.name, ...TRAITS.map((trait) => readTrait(entry, trait))].join('\n'));

export interface Search {
  found: NoteEntry[];
  /** Whether the one line that was found is known to be the task, so that a write may land on it. */
  isSure: boolean;
  /** The line that a claim stays on while that is not known. */
  likeliest?: NoteEntry;
}

export function traceOf({ note, entry }: NoteEntry): string {
  const name = withoutTags(entry.name);
  const namesakes = groupBy(
    note.entries.filter((other) => withoutTags(other.name) === name),
    signatureOf,
  );
  const equals = namesakes.get(signatureOf(entry)) ?? [entry];
  namesakes.delete(signatureOf(entry));
  const trace: Trace = {
    path: note.path.normalize(),
    name: hash(name),
    sharedId: entry.sharedId && hash(entry.sharedId),
    traits: traitsOf(entry),
    position: equals.indexOf(entry),
    among: equals.length,
    rivals: [...namesakes.keys()].slice(-MOST_RIVALS),
  };
  return JSON.stringify(trace);
}

/** The note that a claimed task was in, and a search for the task by its description. */
export function readTrace(
  text: string,
  notes: Note[],
): { note?: Note; search(): Search | undefined } | undefined {
  const trace = Trace.safeParse(JSON.parse(text)).data;
  if (!trace) return undefined;
  const note = notes.find(({ path }) => path === trace.path || path.normalize() === trace.path);
  const search = (): Search | undefined => {
    const twins = trace.sharedId
      ? linesIn(
          notes,
          ({ sharedId }) => sharedId !== undefined && hash(sharedId) === trace.sharedId,
        )
      : [];
    const [twin] = preferring(twins, (each) => each.note === note);
    return twin ? { found: [twin], isSure: true } : note && searchNote(note, trace);
  };
  return { note, search };
}

const linesIn = (notes: Note[], fits: (entry: Entry) => boolean): NoteEntry[] =>
  notes.flatMap((note) => note.entries.filter(fits).map((entry) => ({ note, entry })));

function searchNote(note: Note, trace: Trace): Search | undefined {
  const { position, among = position + 1 } = trace;
  const namesakes = linesIn([note], ({ name }) => hash(withoutTags(name)) === trace.name);
  const rivals = new Set(trace.rivals);
  const found = namesakes.filter(({ entry }) => !rivals.has(signatureOf(entry)));
  const closest = trace.traits.reduce(
    (lines, trait, index) => preferring(lines, ({ entry }) => traitsOf(entry)[index] === trait),
    found,
  );
  const likeliest = closest[position] ?? closest[0];
  if (!likeliest) return undefined;

  const traits = traitsOf(likeliest.entry);
  const hasMoved = TRAITS.some(
    (trait, index) => trait !== 'dates' && traits[index] !== trace.traits[index],
  );
  const present = new Set(namesakes.map(({ entry }) => signatureOf(entry)));
  // The line may be a rival that was edited, if one is missing, or a newcomer, if it stands elsewhere.
  const isSure =
    closest.length === among &&
    trace.rivals.every((rival) => present.has(rival)) &&
    (!hasMoved || namesakes.length === 1);
  return { found: isSure ? [likeliest] : found, isSure, likeliest };
}
