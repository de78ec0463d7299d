import colours from 'picocolors';
import type { WrittenGameBooks } from '../../games/book.js';
import type { GameFigures, GamesReport } from '../../games/play/figures.js';
import type { Game, GameResult } from '../../games/play/review.js';
import type { PlayedGames } from '../../games/play.js';
import type { ProposedGameDomains } from '../../games/propose.js';
import type { ScoredGames } from '../../games/score.js';
import type { SolvedTask } from '../../games/solve.js';
import { formatMean, signed } from '../../report/words/games.js';
import { mean } from '../../stats/sums.js';
import { count, formatRate, plain, table } from '../format.js';

const SHOWN_MISTAKES = 3;

export function describePlayedGames(played: PlayedGames): string[] {
  const { model, games, planned, flawedTasks } = played;
  return describeGames(model, played, [
    ...(games < planned ? [`Only ${games} of ${count(planned, 'game')} have been played.`] : []),
    ...(flawedTasks > 0 ? [`Left out: ${count(flawedTasks, 'flawed task')}.`] : []),
  ]);
}

export function describeScoredGames(scored: ScoredGames): string[] {
  const { disputedVerdicts: disputed } = scored;
  const warnings = disputed > 0 ? [`The replies do not bear out ${count(disputed, 'recorded verdict')}.`] : [];
  return describeGames('The recorded player', scored, warnings);
}

export function describeGames(player: string, report: GamesReport, warnings: readonly string[] = []): string[] {
  const { endings, success, relativeActionsIn, recovered, tokensPerGame } = report;
  const { won, wrong, truncated, failed } = endings;
  const ungraded =
    truncated + failed > 0 ? [`Left out of every rate: ${truncated} truncated and ${failed} failed games.`] : [];
  const caveats = [...warnings, ...ungraded].map((warning) => colours.yellow(warning));
  if (success.n === 0) return ['', 'No game was played to its end.', ...caveats];
  const figures = [
    ['Success', formatRate(success)],
    ['Losses', `${wrong} wrong, ${count(report.parseErrors, 'parse error')}, ${endings['out-of-steps']} out of steps`],
    ['Parse errors', formatRate(report.parseErrorRate)],
    ['Wins by a lucky guess', formatRate(report.luckyWins)],
    ['Games without a mistake', formatRate(report.optimalGames)],
    ['Actions over the optimum', formatMean(relativeActionsIn.all, signed)],
    ['  in proven wins', formatMean(relativeActionsIn.provenWins, signed)],
    ...(tokensPerGame?.value ? [['Tokens a game', formatMean(tokensPerGame, (tokens) => tokens.toFixed(0))]] : []),
    ...(recovered.moves > 0
      ? [
          [
            'Lost by the published reader',
            `${count(recovered.moves, 'readable move')}, ${recovered.wins} of them winning`,
          ],
        ]
      : []),
  ];
  const mistakes = report.results.filter(({ firstMistake }) => firstMistake);
  return [
    '',
    colours.bold(`${plain(player)} won ${won} of ${count(success.n, 'game')}.`),
    ...caveats,
    '',
    ...table(figures),
    ...breakdown(
      'Domain',
      report.byDomain.map((group) => [group.domain, group]),
    ),
    ...breakdown(
      'Difficulty',
      report.byDifficulty.map((group) => [group.difficulty, group]),
    ),
    ...(mistakes.length > 0 ? ['', `${colours.bold('First mistakes')} (--json has all ${mistakes.length})`] : []),
    ...mistakes
      .slice(0, SHOWN_MISTAKES)
      .map((game) => plain(`  ${game.domain}, task ${game.seed}: ${describeMistake(game)}`)),
  ];
}

/** For a person who has just played it. */
export function describeGame(game: Game): string[] {
  const { ending, isLucky, validTruths, actionsTaken, expectedActions, optimalMoves } = game;
  const verdict =
    ending === 'won' ? `Right${isLucky ? ', but it was a guess' : ''}.` : `It was ${validTruths.join(' or ')}.`;
  const taken = `${verdict} You took ${count(actionsTaken, 'action')}.`;
  if (expectedActions === null) return [taken];
  const optimal = `An optimal player expects ${expectedActions.toFixed(2)}, and here plays: ${optimalMoves.map(({ name }) => name).join(' > ')}`;
  return [taken, optimal, describeMistake(game)];
}

export function describeSolutions(tasks: readonly SolvedTask[]): string[] {
  const names = ['optimal', 'greedy', 'inOrder'] as const;
  const rows = tasks.map(({ seed, players, flaws }) => [
    String(seed),
    ...names.map((name) =>
      players ? `${players[name].expected.toFixed(3)} (${players[name].taken ?? '?'})` : 'refused',
    ),
    flaws.join(', '),
  ]);
  const solved = tasks.flatMap(({ players }) => players ?? []);
  const means = names.map((name) => mean(solved.map((players) => players[name].expected)).toFixed(3));
  return [
    "Expected actions, and in brackets those taken with the task's own observations:",
    ...table([
      ['Seed', 'Optimal', 'Greedy', 'In order', 'Flaws'],
      ...rows,
      ...(solved.length > 0 ? [['Mean', ...means]] : []),
    ]),
  ];
}

export function describeBooks({ count: books, path, revised, replaced }: WrittenGameBooks): string[] {
  return [
    `Wrote ${count(books, 'book')} to ${path}. ${books - replaced.length} passed the check, ${revised} of them after a revision.`,
    ...replaced.map(({ seed, complaints }) => plain(`  The template stands in for book ${seed}. ${complaints[0]}`)),
  ];
}

export function describeProposals({ domains }: ProposedGameDomains): string[] {
  return domains.flatMap(({ topic, path, rounds, complaints }) => [
    plain(`${topic}: ${path === null ? 'rejected' : `written to ${path}`} after ${count(rounds, 'round')}.`),
    ...complaints.slice(0, 5).map((complaint) => `  ${plain(complaint)}`),
  ]);
}

function describeMistake({ firstMistake }: GameResult): string {
  if (!firstMistake) return 'Every move was optimal.';
  return `Move ${firstMistake.step} was ${firstMistake.played}; optimal: ${firstMistake.best.join(' or ')}`;
}

function breakdown(heading: string, groups: readonly [string, GameFigures][]): string[] {
  if (groups.length < 2) return [];
  const rows = groups.map(([name, { success, relativeActionsIn }]) => [
    name,
    formatRate(success),
    formatMean(relativeActionsIn.all, signed),
  ]);
  return ['', ...table([[heading, 'Success', 'Actions over the optimum'], ...rows])];
}
