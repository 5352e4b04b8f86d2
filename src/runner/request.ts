// This file has what a run is asked to do, and what it tells of its progress.
import type { Task } from '../core/task';
import type { CommandLine } from './program';

export interface WorkRequest {
  where: string;
  /** At most this many commands run at once. */
  agents: number;
  /** Each claim lasts this many seconds, and is renewed. */
  ttl: number;
  /** A task that failed rests for this many seconds. */
  retryIn?: number | undefined;
  /** A command that runs for longer than this many seconds is stopped, and has failed. */
  timeout?: number | undefined;
  command: CommandLine;
}

/** An outcome says what became of one claim. */
export type Outcome =
  | { what: 'finished'; note?: string | undefined }
  | { what: 'failed'; reason: string; lines: string[]; isParked: boolean }
  /** The command gave the task back itself, or could not be given it. */
  | { what: 'released'; reason: string }
  /** The task was taken from the command, or the run was interrupted. No failure is counted. */
  | { what: 'stopped'; reason: string }
  /** The command has ended, and what came of it could not be written. */
  | { what: 'unrecorded'; reason: string };

export type Progress =
  | ((Outcome | { what: 'started'; log: string }) & { task: Task })
  /** A tick had more to say, such as that it added the task's next instance. */
  | { what: 'notice'; task: Task; reason: string }
  | { what: 'waiting'; omitted: Record<string, number> }
  /** The `key` stays the same when the problem's line moves, as it does below each new note. */
  | { what: 'problem'; message: string; key?: string };

/** Each list has titles. Scripts read these fields, so add to them, and never rename one. */
export interface WorkReport {
  finished: string[];
  parked: string[];
  blocked: string[];
  /** The list is there only if what came of a command could not be written. */
  unrecorded?: string[] | undefined;
}
