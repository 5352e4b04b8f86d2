import type { HookGroup, Server } from './command';
import type { Blanks } from './json-edits';
import type { ClientFile } from './client-files';

/** One file is to hold these entries. The key of each group of hooks is its event. */
export interface WantedEntries {
  groups?: Record<string, HookGroup> | undefined;
  server?: Server | undefined;
}

/** A file holds these entries that concern Freshlist. */
export interface FoundEntries {
  hooks: { event: string; command: unknown }[];
  /** This server has Freshlist's name, whoever wrote it. */
  server: unknown;
  /** The user has told the client to run no hook at all. */
  areHooksOff?: boolean;
}

/** A format edits one kind of settings file. Each method throws if the text does not parse. A missing file has an empty text. */
export interface SettingsFormat {
  /** This is the shortest text that the client takes for a file with no settings. */
  emptyText: string;
  read(text: string, clientFile: ClientFile): FoundEntries;
  /** A server that the user has registered under Freshlist's name is left as it is. */
  add(
    text: string,
    clientFile: ClientFile,
    entries: WantedEntries,
  ): { text: string; blanks: Blanks };
  /** Returns an empty text if the file held nothing else. */
  remove(text: string, clientFile: ClientFile, blanks: Blanks): string;
}
