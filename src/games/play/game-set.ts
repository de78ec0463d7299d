import { LimitReached } from '../../errors.js';
import { fullLoad, type Model } from '../../models/model.js';
import { breathe } from '../../progress.js';
import type { Run } from '../../runs/run.js';
import { Random } from '../../stats/random.js';
import { sum } from '../../stats/sums.js';
import { defineNotes } from '../../store/notes.js';
import type { Store } from '../../store/store.js';
import { MAX_STEPS } from '../options.js';
import { taskLine } from '../task.js';
import { figuresOf, type GameFigures } from './figures.js';
import { Match, type MatchRules } from './match.js';
import type { PlayableTask } from './playable-tasks.js';
import { type ActiveGame, modelPlayer, type PlayerSettings } from './players.js';
import { type Game, review } from './review.js';

export interface GameSetSettings extends Partial<PlayerSettings & MatchRules> {
  repeats?: number;
  /** The most moves that the model is asked for. */
  budget?: number;
}

export interface GameSet extends GameSetSettings {
  /** Tells apart the sets of games within one run, such as "before" and "after". */
  label: string;
  model: Model;
  entries: readonly PlayableTask[];
}

interface PlannedGame {
  key: string;
  entry: PlayableTask;
  repeat: number;
}

const GAMES_AT_ONCE = 64;
/** Repeats at temperature 0 would be one game played again. */
const REPEAT_TEMPERATURE = 0.7;

/** By task and repeat, in a set for each label. */
const gameNotes = defineNotes<Game>('game');

/** Has a model play every task, and keeps the games in the run. Those that the run holds already are not played again. */
export async function playGameSet(run: Run, gameSet: GameSet): Promise<GameFigures> {
  const { label, model, entries, repeats = 1, budget = Number.POSITIVE_INFINITY, maxReplyTokens } = gameSet;
  const { maxSteps = MAX_STEPS, strict = false, format = 'auto' } = gameSet;
  const temperature = gameSet.temperature ?? (repeats > 1 ? REPEAT_TEMPERATURE : 0);
  const player = modelPlayer(model, { format, temperature, maxReplyTokens });
  run.pin(
    `A domain, task or book of the games (${label})`,
    entries.map(({ puzzle, book }) => [taskLine(puzzle.task), puzzle.rules, book]),
  );

  const notes = gameNotes(run.store, run.id, label);
  const finished = new Map([...notes.all()].filter(([, game]) => game.ending !== 'failed'));
  const progress = { phase: 'Playing games', done: finished.size, total: entries.length * repeats };
  // A local model's move may depend on its batch, so finished games run through again, from the cache, to keep those.
  const isReplayed = model.isLocal && !run.isFromOtherRelease && finished.size < progress.total;
  const skipped = isReplayed ? new Map<string, Game>() : finished;
  const waiting = plannedGames(entries, repeats, run.seed)
    .filter(({ key }) => !skipped.has(key))
    .reverse();
  let movesLeft =
    budget - sum([...skipped.values()].map(({ moves, unread }) => moves.length + Number(unread !== undefined)));

  /** Plays up to `width` games in step, and starts a new one whenever one ends. */
  async function playInStep(width: number): Promise<void> {
    let active: (ActiveGame & PlannedGame)[] = [];
    // A budget that cut games off would keep only the short ones, so a game begins only if it can probably end.
    const isAffordable = ({ entry }: PlannedGame): boolean =>
      active.length === 0 || movesLeft >= (active.length + 1) * (entry.puzzle.task.actions.length + 1);
    while (active.length + waiting.length > 0) {
      while (active.length < width && waiting.length > 0 && isAffordable(waiting.at(-1)!)) {
        const planned = waiting.pop()!;
        const match = new Match(planned.entry.puzzle, { maxSteps, strict });
        active.push({
          ...planned,
          match,
          book: planned.entry.book,
          seed: new Random(run.seed, planned.key).int(2 ** 31),
        });
      }
      if (movesLeft <= 0) throw new LimitReached(`The budget of ${budget} moves is spent.`);
      const movers = active.slice(0, movesLeft);
      movesLeft -= movers.length;
      await player(movers, { signal: run.signal, onNotice: run.onNotice });
      for (const { key, entry, repeat, match } of active.filter(
        (game) => game.match.ending && !finished.has(game.key),
      )) {
        notes.set(key, review(match, entry.id, repeat));
        run.onProgress({ ...progress, done: ++progress.done });
      }
      active = active.filter(({ match }) => !match.ending);
      await breathe(run.signal);
    }
  }

  run.onProgress({ ...progress });
  // A hosted model's games do not wait for each other, unless a budget must fall on the same move every time.
  const load = gameSet.budget === undefined ? fullLoad(model) : model.batchSize;
  const atOnce = model.isLocal ? load : Math.max(GAMES_AT_ONCE, load);
  const width = gameSet.budget === undefined ? model.batchSize : atOnce;
  const batches = Array.from({ length: Math.ceil(atOnce / width) }, () => playInStep(width));
  try {
    await Promise.all(batches);
  } finally {
    // After a failure no new game begins, and the replies that are on their way are kept.
    waiting.length = 0;
    await Promise.allSettled(batches);
  }
  return figuresOf(storedGames(run.store, run.id, label));
}

/** The finished games of a run under a label, by task and repeat. */
export function storedGames(store: Store, run: string, label: string): Game[] {
  const order = new Intl.Collator('en', { numeric: true });
  return [...gameNotes(store, run, label).all().values()].sort(
    (a, b) => order.compare(a.task, b.task) || a.repeat - b.repeat,
  );
}

/** Each task once before any twice, in random order, so that a run that stops early is still a fair sample. */
function plannedGames(entries: readonly PlayableTask[], repeats: number, seed: number): PlannedGame[] {
  const shuffled = new Random(seed, 'games').shuffle(entries);
  const rounds = Array.from({ length: repeats }, (_, repeat) => repeat);
  return rounds.flatMap((repeat) => shuffled.map((entry) => ({ key: `${entry.id}/${repeat}`, entry, repeat })));
}
