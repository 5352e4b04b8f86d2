import type { HookGroup, Server } from './command';
import type { Blanks } from './json-edits';
import type { Place } from './places';

/** Entries are what one file is to hold. The groups of hooks are by event. */
export interface Entries {
  groups?: Record<string, HookGroup> | undefined;
  server?: Server | undefined;
}

/** Findings are what a file holds that concerns Freshlist. */
export interface Findings {
  hooks: { event: string; command: unknown }[];
  /** This server has Freshlist's name, whoever wrote it. */
  server: unknown;
  /** The user has told the client to run no hook at all. */
  areHooksOff?: boolean;
}

/** A format edits one kind of settings file. Each method throws if the text does not parse. A missing file has an empty text. */
export interface Format {
  /** This is the shortest text that the client takes for a file with no settings. */
  emptyText: string;
  read(text: string, place: Place): Findings;
  /** A server that the user has registered under Freshlist's name is left as it is. */
  add(text: string, place: Place, entries: Entries): { text: string; blanks: Blanks };
  /** Returns an empty text if the file held nothing else. */
  remove(text: string, place: Place, blanks: Blanks): string;
}
