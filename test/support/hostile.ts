/** Text that would act if it were ever read as markup, a template or a formula. */
export const HOSTILE = [
  '</script><img src=x onerror=alert(1)>',
  '{{7*7}} {% if %} {# note #}',
  '=1+1',
  '<!--<script> &amp; &lbrace; $& "quoted", \u2028',
  'file://probes.txt',
];

/** Benchmark rows with such text at the start of the question and of the right option. */
export const HOSTILE_ROWS = HOSTILE.map((text) => ({
  question: `${text} is followed by what?`,
  options: [`${text} one`, 'two', 'three', 'four'],
  answer: 'A',
}));
