import { getOrMake } from '../../core/collections';
import {
  DEFAULT_QUERY_SETTINGS,
  querySettingsSchema,
  makeEntryRecord,
  Searchable,
  type QuerySettings,
  type TaskRecord,
} from '../../query';
import type { Note } from '../notes/note';
import type { VaultScan } from '../notes/scan';
import { pluginSettings, TASKS_PLUGIN } from '../settings/config/obsidian';
import type { VaultContents } from './contents';
import type { TaskCache } from './tasks';

/** Returns a vault's tasks as a query sees them. An edit makes only its own note's records again. */
export function getSearchable(
  { files, cache }: VaultScan,
  { notes, tasks }: VaultContents,
): Searchable {
  const settings = pluginSettings(files, TASKS_PLUGIN, cache.keep(querySettingsSchema));
  const records = cache.keep(
    makeRecordCache,
    tasks,
    JSON.stringify(settings ?? DEFAULT_QUERY_SETTINGS),
  );
  return cache.keep(makeSearchable, notes, records);
}

interface RecordCache {
  tasks: TaskCache;
  settings: QuerySettings;
  byNote: WeakMap<Note, TaskRecord[]>;
}

/** The settings come as JSON, since each read parses them into a new object. */
const makeRecordCache = (tasks: TaskCache, json: string): RecordCache => ({
  tasks,
  settings: JSON.parse(json) as QuerySettings,
  byNote: new WeakMap(),
});

function makeSearchable(notes: Note[], { tasks, settings, byNote }: RecordCache): Searchable {
  const records: TaskRecord[] = [];
  const makeRecords = (note: Note): TaskRecord[] =>
    note.entries.map((entry) => makeEntryRecord(entry, tasks.get(note, entry), settings));
  for (const note of notes)
    for (const record of getOrMake(byNote, note, makeRecords)) records.push(record);
  return new Searchable(records, settings);
}
