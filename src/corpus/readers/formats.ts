import { basename, extname } from 'node:path';
import { PACKED_NAME } from '../../files/bytes.js';
import { isParquet } from '../../files/records.js';

export type Format = 'text' | 'markdown' | 'html' | 'pdf' | 'docx' | 'rows' | 'wiki export' | 'extractor output';

const EXTENSIONS: Record<Format, string[]> = {
  text: ['txt', 'text'],
  markdown: ['md', 'markdown', 'mdown', 'mkd', 'mdx', 'qmd', 'rmd'],
  html: ['html', 'htm', 'xhtml'],
  pdf: ['pdf'],
  docx: ['docx'],
  rows: ['jsonl', 'ndjson', 'json', 'csv', 'tsv', 'tab', 'parquet'],
  'wiki export': ['xml'],
  'extractor output': [],
};

/** The format that a file's name promises. WikiExtractor's files, and the parts of a Wikipedia dump, have no usual ending. */
export function formatByName(path: string): Format | undefined {
  const name = basename(path).replace(PACKED_NAME, '').toLowerCase();
  if (/^wiki_\d+$/.test(name)) return 'rows';
  const extension = extname(name)
    .slice(1)
    .replace(/^xml-p.*/, 'xml');
  return (Object.keys(EXTENSIONS) as Format[]).find((format) => EXTENSIONS[format].includes(extension));
}

/** The format that a file's first bytes show, and failing that its name. Nothing, if no reader fits. */
export function findFormat(path: string, start: Buffer): Format | undefined {
  // Enough decoding to see ASCII marks in UTF-16, and past a byte-order mark.
  const text = start
    .toString('latin1')
    .replaceAll('\0', '')
    .replace(/^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*/, '');
  const named = formatByName(path);
  if (text.startsWith('%PDF-')) return 'pdf';
  if (text.startsWith('PK\x03\x04')) return 'docx';
  if (isParquet(start)) return 'rows';
  if (/^(<[?!][^>]*>\s*)*<mediawiki\b/.test(text)) return 'wiki export';
  if (/^<doc [^\n]*title=/.test(text)) return 'extractor output';
  if (named === 'markdown') return named;
  if (/^(<[?!][^>]*>\s*)*<(!doctype html|html)\b/i.test(text)) return 'html';
  if (named === 'wiki export' || /^(<\?xml|\{\\rtf|%!PS)/.test(text)) return named === 'html' ? named : undefined;
  if (named !== undefined && named !== 'text') return named;
  // Excel saves a tab-separated table as "Unicode Text", with the ending .txt.
  return /^(\[\s*)?\{\s*"|^([\w ]{0,30}\t)+(text|content|body)\b|^(text|content|body)\t/i.test(text) ? 'rows' : 'text';
}
