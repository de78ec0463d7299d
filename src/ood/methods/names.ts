import { z } from 'zod';
import type { Variant } from './volatility.js';

type Order = '' | '-1' | '-2' | '-3' | '-4' | '-5';
export type VolatilityMethod = `${'tv' | 'tv-full' | 'tv-quartic'}${Order}`;

const OTHER_METHODS = ['msp', 'perplexity', 'mc-dropout', 'input-embedding', 'output-embedding', 'combined'] as const;

/** A way to score an input. A higher score means further from the distribution. */
export type OodMethod = VolatilityMethod | (typeof OTHER_METHODS)[number];

const VARIANTS = { tv: 'diagonal', 'tv-full': 'full', 'tv-quartic': 'quartic' } as const;

export const VOLATILITY_METHODS = new Map<OodMethod, { variant: Variant; order: number }>(
  Object.entries(VARIANTS).flatMap(([stem, variant]) =>
    [0, 1, 2, 3, 4, 5].map((order) => [(order === 0 ? stem : `${stem}-${order}`) as OodMethod, { variant, order }]),
  ),
);

export const ALL_METHODS: readonly OodMethod[] = [...VOLATILITY_METHODS.keys(), ...OTHER_METHODS];

/** What is compared unless the user names others: all but the smoothed forms of TV's two variants. */
export const USUAL_METHODS = ALL_METHODS.filter((method) => !/^tv-(full|quartic)-/.test(method));

/** Fixed before any test set was scored. docs/ood.md gives the evidence. */
export const DEFAULT_METHOD: OodMethod = 'combined';

export const EXPECTED_METHOD = `expected tv, tv-full or tv-quartic, with an order as in tv-3 or without, or ${OTHER_METHODS.join(', ')}`;

export const methodOption = z.enum(ALL_METHODS, EXPECTED_METHOD);
