import type { App } from '../app/app';
import type { ActivityEvent } from '../core/answers';
import { listActivity } from '../fleet/activity';
import { releaseClaim, type Release, type Released } from '../fleet/releasing';
import { renewClaim } from '../fleet/renewing';
import { retryTask } from '../fleet/retrying';
import { readFleetState, type FleetState } from '../fleet/fleet-state';
import type { Clock } from '../core/clock';
import { momentInWords } from '../core/words';
import { printId } from '../sources';
import { PAST_EXAMPLES } from '../query';
import { failureInWords, setbackInWords } from '../sources/words';
import type { AppCommand } from './answer';
import { parseOwner, parseSeconds, ttlOption } from './options';
import { claimInWords, printChange } from './print';
import { printNote } from './print-agents';
import { block, inVault, printTimedTitle, printTitle, sanitize, styled } from './style';

export function addClaimCommands(program: AppCommand): void {
  program.commandsGroup('Claims:');
  program
    .command('claims')
    .description('who holds what, and what is stuck')
    .answers(listClaims, printClaims);
  program
    .command('renew <id>')
    .description('extend a claim')
    .requiredOption('--owner <owner>', 'who holds it', parseOwner)
    .addOption(ttlOption())
    .answers(
      (app, id: string, { owner, ttl }: { owner: string; ttl: number }) =>
        renewClaim(app, id, owner, ttl),
      printClaims,
    );
  program
    .command('release <id>')
    .description('give a claimed task back')
    .requiredOption('--owner <owner>', 'who holds it', parseOwner)
    .option('--failed <reason>', 'the task rests, and is parked at its third failure')
    .option(
      '--retry-in <seconds>',
      'how long it rests (default: 10 minutes, then an hour)',
      parseSeconds(0),
    )
    .answers(
      (app, id: string, { owner, ...release }: Release & { owner: string }) =>
        releaseClaim(app, id, owner, release),
      printRelease,
    );
  program
    .command('retry <id>')
    .description('free a resting or parked task or an answered issue, and forget its failures')
    .answers(retryTask, printChange);
  program
    .command('activity')
    .description('what agents did in the last 7 days, newest first')
    .option('--since <when>', `a time in ISO form, or a day: ${PAST_EXAMPLES}`)
    .answers(
      async (app, { since }: { since?: string }) => ({ events: await listActivity(app, since) }),
      printActivity,
    );
}

type ListedClaims = Pick<FleetState, 'claims'> &
  Partial<FleetState> & { notices?: string[] | undefined };

async function listClaims(app: App): Promise<ListedClaims> {
  const { claims, stuck } = await readFleetState(app);
  const lost = app.claims.redisUse.explainLostAddress();
  const notices = lost ? [`Only local claims are listed. ${lost}`] : undefined;
  return { claims, stuck: stuck.length > 0 ? stuck : undefined, notices };
}

function printClaims({ claims, stuck = [], notices = [] }: ListedClaims, clock: Clock): string[] {
  const held = claims.map((claim) => {
    const about = [
      claim.since && `since ${momentInWords(claim.since, clock)}`,
      claim.title && printTitle(claim.title),
      claim.lost && '(its task cannot be found)',
    ];
    return sanitize([claimInWords(claim, clock), ...about].filter(Boolean).join('  '));
  });
  const failed = stuck.flatMap((task) => [
    sanitize(
      `${printId(task.id)}  ${inVault(task.vault, printTimedTitle(task))}  ${setbackInWords(task, clock) ?? ''}`,
    ),
    ...(task.failures ?? []).map((failure) => `  ${styled('dim', failureInWords(failure, clock))}`),
  ]);
  return [
    ...(held.length > 0 ? held : ['No task is claimed.']),
    ...block('Stuck', failed),
    ...notices.map((notice) => sanitize(notice)),
  ];
}

function printRelease(result: Released, clock: Clock): string[] {
  const setback = setbackInWords(result, clock);
  return [
    result.released ? `Released${setback ? `, and ${setback}` : ''}.` : 'Nobody holds that task.',
  ];
}

function printActivity({ events }: { events: ActivityEvent[] }, clock: Clock): string[] {
  if (events.length === 0) return ['Nothing has happened.'];
  return events.flatMap(({ at, what, id, vault, title, owner, reason, note }) => [
    [
      styled('dim', momentInWords(at, clock)),
      what.padEnd(8),
      styled('dim', printId(id)),
      inVault(vault, printTitle(title)),
      styled('dim', [owner, reason].filter(Boolean).join(': ')),
    ].join('  '),
    ...printNote(note),
  ]);
}
