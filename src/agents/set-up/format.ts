import type { HookGroup, Server } from './command';
import type { Blanks } from './json-edits';
import type { Place } from './places';

/** Entries are what one file is to hold. The groups of hooks are by event. */
export interface Entries {
  groups?: Record<string, HookGroup> | undefined;
  server?: Server | undefined;
}

/** A format edits one kind of settings file. Each method throws if the text does not parse. A missing file has an empty text. */
export interface Format {
  /** Finds Freshlist's own hooks, and the server that has its name, whoever wrote that. */
  read(
    text: string,
    place: Place,
  ): { hooks: { event: string; command: unknown }[]; server: unknown };
  /** A server that the user has registered under Freshlist's name is left as it is. */
  add(text: string, place: Place, entries: Entries): { text: string; blanks: Blanks };
  /** Returns an empty text if the file held nothing else. */
  remove(text: string, place: Place, blanks: Blanks): string;
}
