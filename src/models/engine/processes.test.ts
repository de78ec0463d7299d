import { expect, it } from 'vitest';
import { engineOptions } from '../settings.js';
import { shareDevices } from './processes.js';

const FOUR_GPUS = { device: 'cuda', gpus: 4, hasBackend: true };

it.each([
  [2, 'auto', ['cuda:0', 'cuda:1']],
  [4, 'cuda', ['cuda:0', 'cuda:1', 'cuda:2', 'cuda:3']],
  [2, 'cuda:3,cuda:1', ['cuda:3', 'cuda:1']],
  [2, 'cuda:0,cuda:1,cuda:2,cuda:3', ['cuda:0,cuda:1', 'cuda:2,cuda:3']],
])('gives each of %i processes its share of --device %s', (count, wanted, expected) => {
  expect(shareDevices(count, wanted, FOUR_GPUS)).toEqual(expected);
});

it.each([
  [8, 'auto', FOUR_GPUS, /needs 8 GPUs.*this machine has 4/],
  [2, 'cuda:1', FOUR_GPUS, /--device names 1/],
  [2, 'cuda:0,cuda:1,cuda:2', FOUR_GPUS, /--device names 3/],
  [2, 'auto', { device: 'mps', gpus: 0, hasBackend: false }, /cannot join processes on mps/],
])('refuses %i processes on --device %s', (count, wanted, sharing, reason) => {
  expect(() => shareDevices(count, wanted, sharing)).toThrow(reason);
});

it('takes several devices only if they are different GPUs', () => {
  const devices = ['cuda', 'cuda:0,cuda:1', 'cuda:0,cuda:0', 'cpu,cuda:0', 'cuda,cuda:1', 'cuda:0,'];
  expect(devices.filter((device) => engineOptions.safeParse({ device }).success)).toEqual(['cuda', 'cuda:0,cuda:1']);
});
