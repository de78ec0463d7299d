import { expect, test } from 'vitest';
import { DATA, describeWithData } from '../support/real-data.js';
import { scratch } from '../support/scratch.js';
import { topicErrorsFound } from '../support/topic-subject.js';

describeWithData('a subject that fails on one topic', () => {
  test('is found out by both searches, even with the lexical embedder', async () => {
    const trial = { data: DATA, home: scratch(), topic: 'Arts', budget: 600, seed: 0, embedder: 'lexical' };
    const random = await topicErrorsFound({ ...trial, strategy: 'random' });
    expect(random).toBeGreaterThan(10);
    expect(await topicErrorsFound({ ...trial, strategy: 'guided' })).toBeGreaterThan(2 * random);
    expect(await topicErrorsFound({ ...trial, strategy: 'sea' })).toBeGreaterThan(1.5 * random);
  });
});
