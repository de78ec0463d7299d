import { execFileSync } from 'node:child_process';

function living() {
  const lines = execFileSync('ps', ['-ww', '-A', '-o', 'pid=,ppid=,stat=,args='], { encoding: 'utf8' })
    .trim()
    .split('\n');
  return lines
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith('Z'))
    .map(([pid, parent, , ...command]) => ({ pid: Number(pid), parent: Number(parent), command: command.join(' ') }));
}

export function childrenOf(parent: number, command: string): number[] {
  return living()
    .filter((one) => one.parent === parent && one.command.includes(command))
    .map(({ pid }) => pid);
}

export function isRunning(pid: number): boolean {
  return living().some((one) => one.pid === pid);
}
