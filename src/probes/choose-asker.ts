import { type Model, withCapability } from '../models/model.js';
import type { Asker } from './asker.js';
import { likelihoodAsker } from './likelihood.js';

/** The best way to ask this model. */
export function chooseAsker(model: Model): Asker {
  return likelihoodAsker(withCapability(model, 'score', 'asked by likelihood'));
}
