// `npm run bench -- <name> [arguments]` runs one benchmark. docs/benchmarks.md says what each measures.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';

const names = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith('.ts') && file !== 'run.ts')
  .map((file) => file.slice(0, -'.ts'.length));
const [name, ...rest] = process.argv.slice(2);

if (name !== undefined && names.includes(name)) {
  console.log(`${name}: Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0]?.model}`);
  const benchmark: { default(args: string[]): Promise<void> } = await import(`./${name}.js`);
  await benchmark.default(rest);
} else {
  console.log(`Name a benchmark, as in "npm run bench -- ${names[0]}". There are: ${names.join(', ')}.`);
  process.exitCode = name === undefined ? 0 : 2;
}
