import { expect, test } from 'vitest';
import { Random } from '../stats/random.js';
import { ErrorModel } from './error-model.js';

test('one answer moves the prediction as Bayes’ rule says', () => {
  const model = new ErrorModel({ feature: 0.25, noise: 0.5 });
  const point = model.point({ features: { rare: 2 } });
  // The prior's variance at this point is 1 + 2² × 0.25 = 2, so the gain is 2 / 2.5.
  model.observe(point, 1);
  expect(model.predict(point)).toBeCloseTo(0.5 + 0.8 * 0.5, 12);
  expect(model.uncertainty(point)).toBeCloseTo(Math.sqrt(2 * 0.2), 12);
});

test('it learns a direction of the embedding, and stays unsure of one that it has not seen', () => {
  const [model, random] = [new ErrorModel(), new Random(0)];
  const along = (axis: number) => model.point({ vector: Float32Array.from([0, 1, 2], (at) => Number(at === axis)) });
  for (let answer = 0; answer < 200; answer++) {
    model.observe(along(answer % 2), Number(random.next() < (answer % 2 ? 0.9 : 0.1)));
  }
  expect(model.predict(along(1)) - model.predict(along(0))).toBeGreaterThan(0.6);
  expect(model.uncertainty(along(2))).toBeGreaterThan(3 * model.uncertainty(along(0)));
});

test('the order of the answers does not matter, whenever a name or the embedding is first seen', () => {
  const random = new Random(1);
  const answers = Array.from({ length: 30 }, (_, at) => ({
    features: { [`name ${at % 7}`]: random.next() },
    vector: at < 5 ? undefined : Float32Array.from({ length: 6 }, () => random.int(3) - 1),
    error: random.next(),
  }));
  const [forwards, backwards] = [answers, answers.toReversed()].map((order) => {
    const model = new ErrorModel();
    for (const answer of order) model.observe(model.point(answer), answer.error);
    const point = model.point(answers[11]);
    return [model.predict(point), model.uncertainty(point)];
  });
  expect(forwards).toEqual(backwards.map((value) => expect.closeTo(value, 10)));
});
