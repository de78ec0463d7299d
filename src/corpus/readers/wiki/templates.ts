import { HOLE, raise } from '../outline.js';

/** Templates that show a note, a sound or nothing, so that their sentence is whole without them. */
const SILENT = new RegExp(
  `^(${[
    '(sfn|efn|harv|cite|citation|ref|note|rp$|r$|#tag:ref|inflation-fn|fn$|anchor|clear|toc|defaultsort|use |pp-|-$).*',
    'cn|fact|clarify|when|who|whom|which|where|why|how|vague|full|dubious|dead link|update.*|according to whom|by whom',
    '.*(needed|inline|verification|source\\??|evidence)',
    '(ipac?-|pronun|respell|audio|flagicon|infobox|short description).*',
  ].join('|')})$`,
);

const SIGNS: Record<string, string> = {
  "'": "'",
  "'s": "'s",
  '!': '|',
  '=': '=',
  nbsp: ' ',
  spaces: ' ',
  thinsp: ' ',
  ndash: '–',
  mdash: '—',
  mdashb: '—',
  snd: ' – ',
  snds: ' – ',
  spnd: ' – ',
  'spaced ndash': ' – ',
  '·': ' · ',
};

const UNITS: Record<string, string> = {
  C: '°C',
  F: '°F',
  km2: 'km²',
  m2: 'm²',
  m3: 'm³',
  km3: 'km³',
  sqmi: 'sq mi',
  sqft: 'sq ft',
  cuft: 'cu ft',
  acre: 'acres',
  kn: 'knots',
};
const PLAIN_UNIT = /^(°[CF]|[kcm]?m|mi|nmi|ft|in|yd|ha|k?g|t|lb|oz|mph|km\/h|(ft|m|km)\/s|[kMG]W|hp|K|AU|ly)$/;
const RANGE = /^(-|–|to|and|or|by|x)(\(-\))?$/;

/** What a template shows, from the text between its braces. One that is not known leaves a hole. */
export function expandTemplate(inside: string): string {
  const [head = '', ...parts] = inside.split(/\|(?![^[\]]{0,300}\]\])/).map((part) => part.trim());
  const name = head.toLowerCase().replaceAll('_', ' ');
  const values = parts.map((part) => part.replace(/^\d=/, '')).filter((part) => !/^[\w -]+=/.test(part));
  const [first = '', second, third] = values;
  if (Object.hasOwn(SIGNS, name)) return SIGNS[name]!;
  if (SILENT.test(name)) return '';
  if (name.startsWith('formatnum:')) return head.slice('formatnum:'.length).trim();
  if (/^(nowrap|nobr|small|smaller|big|large|em|strong|var|mvar|sc|smallcaps|abbr|flag|flagcountry|sic)$/.test(name))
    return first;
  if (/^(lang|rtl-lang|transl|transliteration)$/.test(name)) return values.at(-1) ?? HOLE;
  if (name === 'nihongo') return first || HOLE;
  if (name === 'convert' || name === 'cvt') return measure(values);
  if (name === 'as of')
    return /^\d{4}$/.test(first) ? `${parts.some((part) => part.startsWith('lc=')) ? 'as' : 'As'} of ${first}` : HOLE;
  if (name === 'circa' || name === 'c.') return `c. ${first}`;
  if (name === 'us$') return `US$${first}`;
  if (name === 'e') return `×10${raise(first)}`;
  if (name === 'chem') return values.join('');
  if (name === 'frac' || name === 'sfrac')
    return third ? `${first} ${second}/${third}` : second ? `${first}/${second}` : `1/${first}`;
  if (/^(uss|hms|ss)$/.test(name)) return `${name.toUpperCase()} ${first}`;
  if (/^(birth|death|start|end) date( and age)?$/.test(name)) return date(values);
  return HOLE;
}

/** `{{convert|5|to|7|km|mi}}` in the unit that the author gave. */
function measure(values: readonly string[]): string {
  const length = RANGE.test(values[1] ?? '') ? 3 : 1;
  const unit = values[length] ?? '';
  const shown = Object.hasOwn(UNITS, unit) ? UNITS[unit] : PLAIN_UNIT.test(unit) ? unit : undefined;
  if (!shown) return HOLE;
  const amount = values
    .slice(0, length)
    .join(' ')
    .replace('(-)', '')
    .replace(/ [-–] /, '–');
  const inches = unit === 'ft' && values[length + 2] === 'in' ? ` ${values[length + 1]} in` : '';
  return `${amount} ${shown}${inches}`;
}

function date([year, month, day]: readonly string[]): string {
  const moment = new Date(Date.UTC(2000, Number(month) - 1));
  if (Number.isNaN(moment.getTime()) || !day) return HOLE;
  return `${Number(day)} ${moment.toLocaleString('en', { month: 'long', timeZone: 'UTC' })} ${year}`;
}
