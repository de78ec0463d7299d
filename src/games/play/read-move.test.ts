import { expect, it } from 'vitest';
import { readPublished, recoverMove } from './read-move.js';

const NAMES = ['Chest CT Scan', 'Chest X-Ray', 'Hepatitis B', 'Hepatitis C', 'A1'];
const PLACEHOLDER = ['$', '{truth_name}'].join('');

it.each([
  ['<ANSWER>Hepatitis C</ANSWER> or <ANSWER> Hepatitis B </ANSWER>', 'Hepatitis B'],
  [`<ANSWER> ${PLACEHOLDER.replace('truth_name', 'Chest X-Ray')}`, 'Chest X-Ray'],
  ['Hepatitis B', 'Hepatitis B'],
  ['<ANSWER>hepatitis b</ANSWER>', undefined],
])('reads %j as published', (reply, move) => {
  expect(readPublished(reply, NAMES)).toBe(move);
});

it.each([
  ["<answer>**'hepatitis b'**</answer>", 'Hepatitis B'],
  ['So.\n\nANSWER> chest_x_ray </ANSWER>', 'Chest X-Ray'],
  ['<think><ANSWER>Hepatitis B</ANSWER></think>The answer is Hepatitis C.', 'Hepatitis C'],
  ['<ANSWER>Chest CT</ANSWER>', 'Chest CT Scan'],
  ['<ANSWER>a1</ANSWER>', 'A1'],
  ['<ANSWER>Hepatitis</ANSWER>', undefined],
  ['<ANSWER>Hepatitis B or Hepatitis C</ANSWER>', undefined],
  ['<ANSWER>not Hepatitis B</ANSWER>', undefined],
  [`That rules out Hepatitis B. <ANSWER> ${PLACEHOLDER} </ANSWER>`, undefined],
  ['That rules out Hepatitis B.', undefined],
])('recovers from %j what it clearly says', (reply, move) => {
  expect(recoverMove(reply, NAMES)).toBe(move);
});
