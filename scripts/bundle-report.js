// Bundles the code and the styles that every report carries, with the licences of the libraries in it.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

const OUT = 'dist/report/browser';

const { metafile } = await build({
  entryPoints: ['src/report/browser/main.ts', 'src/report/browser/style.css'],
  outdir: OUT,
  bundle: true,
  minify: true,
  target: 'es2023',
  metafile: true,
});

const bundled = Object.entries(metafile.outputs[`${OUT}/main.js`].inputs).filter(
  ([, input]) => input.bytesInOutput > 0,
);
const packages = new Set(bundled.flatMap(([path]) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
const notices = [...packages].sort().map((folder) => {
  const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  if (!licence) throw new Error(`${name} has no licence file, so it cannot be bundled.`);
  return `${name} ${version}\n\n${readFileSync(join(folder, licence), 'utf8').trim()}`;
});
// A browser hashes the script with its line ends normalised, and the page's policy must name the same hash.
const banner = `/*! This page includes these libraries.\n\n${notices.join('\n\n---\n\n').replaceAll('\r', '')}\n*/\n`;
writeFileSync(`${OUT}/main.js`, banner + readFileSync(`${OUT}/main.js`, 'utf8'));
