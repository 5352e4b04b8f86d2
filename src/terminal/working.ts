// This file connects a run to the terminal: its signals, its progress and its report.
import { closeSync } from 'node:fs';
import { constants } from 'node:os';
import type { App } from '../app/app';
import { ignoreFailure } from '../core/failures';
import { momentInWords, count, countsInWords } from '../core/words';
import type { CommandLine } from '../runner/program';
import type { Progress, WorkReport, WorkRequest } from '../runner/request';
import { Run } from '../runner/run';
import { Watchdog } from '../runner/watchdog';
import { block, inVault, printName, printTimedTitle, printTitle, sanitize } from './style';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** The first signal asks the commands to end, the second kills them, and this one ends the runner. */
const LAST_SIGNAL = 3;
/** A launcher such as npm passes on the Ctrl-C that the runner also gets itself, so signals this close count as one. */
const ECHO_MS = 200;
/** Progress that its reader has not taken is kept up to this size. */
const MOST_UNREAD = 1024 * 1024;
const LONGEST_TITLE = 100;
const MOST_REMEMBERED_PROBLEMS = 1000;

export async function work(
  app: App,
  request: WorkRequest,
  launchWatchdog: CommandLine,
  isJson: boolean,
): Promise<void> {
  const printer = new ProgressPrinter(app);
  const tell = (progress: Progress): void => printer.print(progress);
  const watchdog = new Watchdog(launchWatchdog, (message) => tell({ what: 'problem', message }));
  const run = new Run({ app, request, watchdog, tell });
  const received: number[] = [];
  const interrupt = (signal: NodeJS.Signals): void => {
    if (Date.now() - (received.at(-1) ?? 0) < ECHO_MS) return;
    process.exitCode = 128 + constants.signals[signal];
    if (signal === 'SIGHUP') process.once('exit', closeStreams);
    if (received.push(Date.now()) === LAST_SIGNAL) process.exit();
    if (received.length === 1) printer.write('Stopping. A second Ctrl-C kills the commands.');
    run.interrupt();
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  const report = await run.work().finally(async () => {
    await watchdog.close();
    for (const signal of SIGNALS) process.off(signal, interrupt);
  });
  if (report.parked.length > 0 || report.unrecorded) process.exitCode ??= 1;
  // After an interruption the counts are old, and include the run's own claims.
  const omitted = received.length > 0 ? {} : run.omitted;
  const lines = isJson
    ? [JSON.stringify(report, null, 2)]
    : printReport(report, run.failed, omitted);
  process.stdout.write(`${lines.join('\n')}\n`);
}

/** Node aborts at its exit if it cannot reset a terminal that has been closed, and leaves closed streams alone. */
function closeStreams(): void {
  for (const stream of [0, 1, 2]) ignoreFailure(() => closeSync(stream));
}

/** Progress goes to standard error, so that standard output has only the report. */
class ProgressPrinter {
  /** A problem is met again at every read, and is printed once. */
  private readonly problems = new Set<string>();
  private previous = '';
  private dropped = 0;

  constructor(private readonly app: App) {}

  print(progress: Progress): void {
    if (progress.what === 'problem') {
      if (this.problems.size > MOST_REMEMBERED_PROBLEMS) this.problems.clear();
      const { message, key = message } = progress;
      if (this.problems.has(key)) return;
      this.problems.add(key);
    }
    const text = printProgress(progress).join('\n');
    if (progress.what === 'waiting' && text === this.previous) return;
    this.previous = text;
    this.write(`${momentInWords(new Date().toISOString(), this.app.clock())}  ${text}`);
  }

  write(text: string): void {
    if (process.stderr.writableLength > MOST_UNREAD) {
      this.dropped++;
      return;
    }
    if (this.dropped > 0)
      process.stderr.write(`Left out ${count(this.dropped, 'line')}, which nothing was reading.\n`);
    this.dropped = 0;
    process.stderr.write(`${text}\n`);
  }
}

function printProgress(progress: Progress): string[] {
  const line = (what: string, text: string): string => `${what.padEnd(10)}  ${text}`;
  if (progress.what === 'problem') return [line('problem', sanitize(progress.message))];
  if (progress.what === 'waiting')
    return [line('waiting', countsInWords(progress.omitted) || 'for a source that is down')];
  const title = inVault(progress.task.vault, printTimedTitle(progress.task, LONGEST_TITLE));
  if (progress.what === 'started')
    return [line('started', `${title}  > ${printName(progress.log)}`)];
  if (progress.what === 'finished')
    return [line('finished', progress.note ? `${title}: ${printName(progress.note)}` : title)];
  const text = `${title}: ${printName(progress.reason)}`;
  if (progress.what !== 'failed') return [line(progress.what, text)];
  const { lines, reason, isParked } = progress;
  const shown = lines.length === 1 && lines[0] === reason ? [] : lines;
  return [
    line(isParked ? 'parked' : 'failed', text),
    ...shown.map((each) => `    | ${printName(each)}`),
  ];
}

function printReport(
  report: WorkReport,
  failed: string[],
  omitted: Record<string, number>,
): string[] {
  const { finished, parked, blocked, unrecorded = [] } = report;
  const list = (heading: string, titles: string[]): string[] =>
    block(
      heading,
      titles.map((title) => printTitle(title)),
    );
  const passedOver = countsInWords(omitted);
  return [
    `Finished ${count(finished.length, 'task')}.${passedOver && ` Passed over: ${passedOver}.`}`,
    ...list('Finished', finished),
    ...list('Failed, and left for the next run', failed),
    ...list('Parked', parked),
    ...list('Blocked', blocked),
    ...list('Not recorded', unrecorded),
  ];
}
