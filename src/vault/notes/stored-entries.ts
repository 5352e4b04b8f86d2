// How the index holds the entries of one note.
import type { Day } from '../../core/day';
import { makeEntry, type Entry } from '../../markdown/tasks/entry';
import type { Facts } from '../../markdown/fields/facts';
import type { Place } from '../../markdown/tasks/place';

// Lists of values, since they are read twice as fast as objects. JSON has no `undefined`, so 0 stands for it.
type EntryRow = [
  block: string,
  /** Where the title is in the block, or else the title. */
  title: [start: number, length: number] | string,
  status: Entry['status'],
  doneOn: Day | 0,
  due: Day | 0,
  place: number,
  line: number,
  start: number,
  end: number,
  contentStart: number,
  blockEnd: number,
  /** Whatever else differs from a plain checkbox. */
  rest?: Partial<Entry>,
];

export type PackedEntries = [rows: EntryRow[], places: Place[]];

export function packEntries(entries: Entry[]): PackedEntries {
  const places = new Map<Place, number>();
  const rows = entries.map((entry) => {
    const place = places.get(entry.place) ?? places.size;
    places.set(entry.place, place);
    return toEntryRow(entry, place);
  });
  return [rows, [...places.keys()]];
}

export const unpackEntries = ([rows, places]: PackedEntries): Entry[] =>
  rows.map((row) => fromEntryRow(row, places));

/** What the columns leave out is found by comparing, so that a new field of an entry cannot be lost. */
function toEntryRow(entry: Entry, place: number): EntryRow {
  const { block, title, status, doneOn, due, item } = entry;
  const at = block.indexOf(title);
  const row: EntryRow = [
    block,
    at < 0 ? title : [at, title.length],
    status,
    doneOn ?? 0,
    due ?? 0,
    place,
    item.line,
    item.start,
    item.end,
    item.contentStart,
    item.blockEnd,
  ];
  const plain = { ...fromEntryRow(row, []), item, place: entry.place, id: entry.id };
  const rest = (Object.keys(entry) as (keyof Entry)[]).filter((key) => entry[key] !== plain[key]);
  if (rest.length > 0) row[11] = Object.fromEntries(rest.map((key) => [key, entry[key] ?? null]));
  return row;
}

function fromEntryRow(row: EntryRow, places: Place[]): Entry {
  const { 0: block, 1: span, 2: status, 3: doneOn, 4: due, 5: place, 11: rest } = row;
  const title = typeof span === 'string' ? span : block.slice(span[0], span[0] + span[1]);
  const facts = {
    title,
    status,
    doneOn: doneOn === 0 ? undefined : doneOn,
    due: due === 0 ? undefined : due,
  } as Facts;
  const item = {
    line: row[6],
    start: row[7],
    end: row[8],
    contentStart: row[9],
    blockEnd: row[10],
  };
  const entry = makeEntry(facts, 'task', title, block, item);
  entry.style = 'checkbox';
  entry.place = places[place] ?? entry.place;
  for (const key in rest) Reflect.set(entry, key, rest[key as keyof Entry] ?? undefined);
  return entry;
}
