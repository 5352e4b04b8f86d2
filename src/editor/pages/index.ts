import { loadChanges } from './changes/load';
import type { Page } from './panel';
import { loadPlan } from './plan/load';
import { loadReport } from './report/load';
import { loadDailyReview, loadWeeklyReview } from './review/load';

const PLAN_STYLES = ['frame', 'rows', 'day', 'week', 'narrow'].map((name) => `plan/${name}.css`);

export const PAGES: Page[] = [
  { command: 'plan', title: 'Plan', folder: 'plan', stylesheets: PLAN_STYLES, load: loadPlan },
  { command: 'dailyReview', title: 'Daily Review', folder: 'review', load: loadDailyReview },
  { command: 'weeklyReview', title: 'Weekly Review', folder: 'review', load: loadWeeklyReview },
  { command: 'freshnessReport', title: 'Freshness Report', folder: 'report', load: loadReport },
  { command: 'recentChanges', title: 'Recent Changes', folder: 'changes', load: loadChanges },
];
