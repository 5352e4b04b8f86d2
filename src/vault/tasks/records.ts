import {
  DEFAULT_QUERY_SETTINGS,
  querySettingsSchema,
  recordOfEntry,
  Searchable,
  type TaskRecord,
} from '../../query';
import type { VaultContents } from './read-contents';
import type { Files } from '../files/files';
import type { Note } from '../notes/notes';
import { isSameList } from '../files/same';
import { pluginSettings, TASKS_PLUGIN } from '../settings/config/obsidian';
import type { NoteTasks } from './tasks';

/** The records of each parsed note, kept between requests for as long as that parse is. */
export class Records {
  private readonly schema = querySettingsSchema();
  private byNote = new WeakMap<Note, TaskRecord[]>();
  private last: { fingerprint: string; notes: Note[]; searchable: Searchable } | undefined;

  of(files: Files, contents: VaultContents, tasks: NoteTasks): Searchable {
    const settings = pluginSettings(files, TASKS_PLUGIN, this.schema) ?? DEFAULT_QUERY_SETTINGS;
    const fingerprint = JSON.stringify([settings, contents.settings]);
    const { notes } = contents;
    if (fingerprint !== this.last?.fingerprint) this.byNote = new WeakMap();
    else if (isSameList(notes, this.last.notes)) return this.last.searchable;

    const records: TaskRecord[] = [];
    for (const note of notes) {
      let known = this.byNote.get(note);
      if (!known) {
        known = note.entries.map((entry) => recordOfEntry(entry, tasks.of(note, entry), settings));
        this.byNote.set(note, known);
      }
      for (const record of known) records.push(record);
    }
    this.last = { fingerprint, notes, searchable: new Searchable(records, settings) };
    return this.last.searchable;
  }
}
