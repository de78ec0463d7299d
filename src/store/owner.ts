import { readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { codeOf } from '../errors.js';

/** Names this process so that another can tell whether it still lives. */
export function thisProcess(): string {
  return nameOf(process.pid);
}

/** A process on another machine counts as gone: a store is not meant to be shared over a network. */
export function isAlive(owner: string): boolean {
  const pid = Number.parseInt(owner, 10);
  if (!(pid > 0)) return false;
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (codeOf(error) !== 'EPERM') return false;
  }
  return nameOf(pid) === owner;
}

function nameOf(pid: number): string {
  return `${pid} ${startOf(pid)} ${hostname()}`;
}

/** On Linux, the start time tells a process from a later one with the same id. */
function startOf(pid: number): string {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return fields[0] === 'Z' ? 'ended' : (fields[19] ?? '');
  } catch {
    return '';
  }
}
