import { resolve } from 'node:path';
import type { HookEvent } from '../agents/clients/event';
import type { App } from '../app/app';
import { allTasks, briefing, freshnessReport } from '../day/briefing';
import { suggest } from '../fleet/claiming';
import { writeDemoVault } from '../app/demo';
import { readHandoff, type Handoff } from '../changes/own-files';
import { perform } from '../changes/perform';
import { chooseVault } from '../day/context';
import { logbook } from '../day/logbook';
import { review } from '../day/review';
import { actAs } from '../changes/context';
import { undo } from '../changes/undo';
import type { Change, FreshnessReport } from '../core/answers';
import { PAST_EXAMPLES } from '../query';
import { selectDecisive } from '../sources';
import { addActionCommands } from './actions';
import { addAgendaCommand } from './agenda';
import type { AppCommand } from './answer';
import { addChangesCommand } from './changes';
import { addFindingCommands } from './finding';
import { addHookCommand } from './hook';
import { addServerCommand } from './mcp';
import { ownerOption, vaultOption, parseLimit, parseOwner, ttlOption, type Flags } from './options';
import { printBriefing, printChange, printHandoff, printSelection, printTasks } from './print';
import { printLogbook, printReport, printReview } from './print-reports';
import { addSetUpCommands, findAgentsReport, printAgents } from './set-up';

export function addReadingCommands(program: AppCommand): void {
  program.commandsGroup('Reading:');
  program
    .command('list')
    .description('the briefing (the default)')
    .answers(briefing, printBriefing);
  program
    .command('next')
    .description('ranked suggestions, verified')
    .option('--limit <n>', 'how many', parseLimit, 3)
    .option('--where <filter>', 'only tasks that match, from Upcoming and Anytime too')
    .option('--claim <owner>', 'take the best free task for this owner', parseOwner)
    .addOption(ttlOption())
    .answers(suggest, printSelection);
  addAgendaCommand(program);
  addFindingCommands(program);
  program
    .command('tasks')
    .description('every task line in the vault')
    .answers(allTasks, printTasks);
  program
    .command('logbook')
    .description('what was finished and logged, by day, as Markdown')
    .option('--since <when>', `the first day: ${PAST_EXAMPLES}`)
    .option('--until <when>', 'the last day (default: today)')
    .answers(logbook, printLogbook);
  program
    .command('review')
    .description('the daily review')
    .option('--week', 'add the last seven days, and what is waiting, someday or aged')
    .answers(review, printReview);
  program
    .command('doctor')
    .description('the Freshness Report: layout, policies, problems and agents')
    .action(async () => {
      const agents = await findAgentsReport();
      await program
        .answer(
          async (app) => ({ ...(await diagnose(app)), agents }),
          (report, clock) => [...printReport(report, clock), ...printAgents(agents)],
        )
        .catch((error: unknown) => {
          // A folder with no vault is where a user asks why an agent has no briefing.
          if (agents.setUps.length > 0 && !program.opts<Flags>().json)
            process.stdout.write(`${printAgents(agents).slice(1).join('\n')}\n`);
          throw error;
        });
    });
}

async function diagnose(app: App): Promise<FreshnessReport> {
  const report = await freshnessReport(app);
  if (selectDecisive(report.sources).every(({ state }) => state === 'failed')) process.exitCode = 1;
  return report;
}

export function addWritingCommands(program: AppCommand): void {
  program.commandsGroup('Writing:');
  addActionCommands(program);
  program
    .command('undo [receipt]')
    .description('take back that change, or your own latest')
    .addOption(ownerOption())
    .answers(
      (app, receipt: string | undefined, { owner }: { owner?: string }) =>
        undo(actAs(app, owner), receipt),
      printChange,
    );
  addChangesCommand(program);
  program
    .command('demo <dir>')
    .description('write a demo vault, dated around today')
    // The demo is how to get a first vault, so it needs none.
    .hook('preAction', () => void program.setOptionValue('vault', false))
    .answers((app, folder: string): Change => {
      writeDemoVault(folder, app.clock().day);
      return { changed: true, message: `Wrote a demo vault in ${resolve(folder)}`, notices: [] };
    }, printChange);
}

/** Each of these commands loads its code when it runs, so that no other command pays for its schemas. */
export function addAgentCommands(program: AppCommand, event?: HookEvent): void {
  program.commandsGroup('Agents:');
  program
    .command('handoff [text...]')
    .description('write a hand-off entry, or print them')
    .addOption(ownerOption())
    .addOption(vaultOption())
    .action((words: string[], { owner, in: vault }: { owner?: string; in?: string }) => {
      const read = (app: App): Handoff => readHandoff(chooseVault(app, vault));
      if (words.length === 0) return program.answer(read, printHandoff);
      const request = { action: 'handoff', owner, vault, values: { text: words.join(' ') } };
      return program.answer(
        async (app) => ({ ...(await perform(app, request)), ...read(app) }),
        printChange,
      );
    });
  addSetUpCommands(addHookCommand(program, event));
  addServerCommand(program);
}
