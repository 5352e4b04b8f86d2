import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import type { App } from '../app/app';
import { allTasks, briefing, freshnessReport } from '../day/briefing';
import { suggest, type SuggestRequest } from '../fleet/claiming';
import { hasSource } from '../app/connections';
import { writeDemoVault } from '../app/demo';
import { readHandoff } from '../changes/own-files';
import { perform } from '../changes/perform';
import { chooseVault } from '../day/context';
import { logbook, type Period } from '../day/logbook';
import { review } from '../day/review';
import { actAs } from '../changes/context';
import { undo } from '../changes/undo';
import type { Change, FreshnessReport } from '../core/answers';
import { Refusal } from '../core/refusal';
import { PAST_EXAMPLES } from '../query';
import { addActionCommands } from './actions';
import { answer, withApp } from './answer';
import { addChangesCommand } from './changes';
import { addFindingCommands } from './finding';
import {
  connectionsFor,
  ownerOption,
  vaultOption,
  parseLimit,
  parseOwner,
  ttlOption,
  type Flags,
} from './options';
import { printBriefing, printChange, printHandoff, printSelection, printTasks } from './print';
import { printLogbook, printReport, printReview } from './print-reports';

export function addReadingCommands(program: Command): void {
  program.commandsGroup('Reading:');
  program
    .command('list')
    .description('the briefing (the default)')
    .action(() => answer(program, briefing, printBriefing));
  program
    .command('next')
    .description('ranked suggestions, verified')
    .option('--limit <n>', 'how many', parseLimit, 3)
    .option('--where <filter>', 'only tasks that match, from Anytime too')
    .option('--claim <owner>', 'take the best free task for this owner', parseOwner)
    .addOption(ttlOption())
    .action((options: SuggestRequest) =>
      answer(program, (app) => suggest(app, options), printSelection),
    );
  addFindingCommands(program);
  program
    .command('tasks')
    .description('every task line in the vault')
    .action(() => answer(program, allTasks, printTasks));
  program
    .command('logbook')
    .description('what was finished and logged, by day, as Markdown')
    .option('--since <when>', `the first day: ${PAST_EXAMPLES}`)
    .option('--until <when>', 'the last day (default: today)')
    .action((period: Period) => answer(program, (app) => logbook(app, period), printLogbook));
  program
    .command('review')
    .description('the daily review')
    .option('--week', 'add the last seven days, and what is waiting, someday or aged')
    .action((options: { week?: boolean }) =>
      answer(program, (app) => review(app, options), printReview),
    );
  program
    .command('doctor')
    .description('the Freshness Report: layout, policies and problems')
    .action(() => answer(program, diagnose, printReport));
}

async function diagnose(app: App): Promise<FreshnessReport> {
  const report = await freshnessReport(app);
  if (report.sources.every(({ state }) => state === 'failed')) process.exitCode = 1;
  return report;
}

export function addWritingCommands(program: Command): void {
  const write = (job: (app: App) => Change | Promise<Change>): Promise<void> =>
    answer(program, job, printChange);
  program.commandsGroup('Writing:');
  addActionCommands(program);
  program
    .command('undo [receipt]')
    .description('take back that change, or your own latest')
    .addOption(ownerOption())
    .action((receipt: string | undefined, { owner }: { owner?: string }) =>
      write((app) => undo(actAs(app, owner), receipt)),
    );
  addChangesCommand(program);
  program
    .command('demo <dir>')
    .description('write a demo vault, dated around today')
    .action((folder: string) => {
      // The demo is how to get a first vault, so it needs none.
      program.setOptionValue('vault', false);
      return write((app) => {
        writeDemoVault(folder, app.clock().day);
        return { changed: true, message: `Wrote a demo vault in ${resolve(folder)}`, notices: [] };
      });
    });
}

/** Each loads its code when it runs, which spares every other command the making of its schemas. */
export function addAgentCommands(program: Command): void {
  program.commandsGroup('Agents:');
  program
    .command('handoff [text...]')
    .description('write a hand-off entry, or print them')
    .addOption(ownerOption())
    .addOption(vaultOption())
    .action((text: string[], { owner, in: vault }: { owner?: string; in?: string }) =>
      text.length === 0
        ? answer(program, (app) => readHandoff(chooseVault(app, vault)), printHandoff)
        : answer(
            program,
            async (app) => ({
              ...(await perform(app, {
                action: 'handoff',
                owner,
                vault,
                values: { text: text.join(' ') },
              })),
              ...readHandoff(chooseVault(app, vault)),
            }),
            printChange,
          ),
    );
  const hook = program
    .command('hook')
    .description("the prompt hook; 'hook install' adds it to Claude Code")
    // The hooks that release 0.2 installed from the editor hold this flag.
    .addOption(new Option('--follow-editor').hideHelp())
    .option('--env <name=value>', 'set a variable, where no shell can', (pair) => {
      const [name = '', ...value] = pair.split('=');
      process.env[name] = value.join('=');
    })
    .action(async () => {
      const flags = program.opts<Flags>();
      const connections = connectionsFor(flags);
      if (!hasSource(connections))
        throw new Refusal(
          'This hook names no vault or other source. Run Set Up Agents in the editor, or "freshlist hook install", in the vault that agents should see.',
        );
      const { runHook } = await import('../agents/hooks/hook');
      const text = await runHook(connections, flags.now ?? Date.now(), __filename, process.stdin);
      // A read that is still running is too late to be printed, and must not delay the prompt.
      process.stdout.write(text, () => process.exit(0));
    });
  hook
    .command('install')
    .description("merge the prompt hook into Claude Code's settings")
    .option('--settings <file>', 'default: ~/.claude/settings.json')
    .action(async ({ settings }: { settings?: string }) => {
      const { claudeSettingsFile, installHook } = await import('../agents/hooks/install');
      const file = resolve(settings ?? claudeSettingsFile());
      await answer(program, (app) => installHook(app.connections, __filename, file), printChange);
    });
  program
    .command('mcp')
    .description('the MCP server, on standard input and output')
    .option('--read-only', 'offer no tool that writes or claims')
    .action(async ({ readOnly: isReadOnly = false }: { readOnly?: boolean }) => {
      const { serveMcp } = await import('../agents/mcp/server');
      await withApp(program, (app) => serveMcp(app, isReadOnly), { isReadOnly });
    });
}
