import { expect, test } from 'vitest';
import { readSaved } from '../../../test/support/documents.js';

test('keeps the title path, and leaves out front matter, code, comments and link syntax', async () => {
  const markdown = `---
title: "Leave: rules &amp; forms"
tags: [broken
---
<!-- Ask Ann. -->
## Annual leave {#annual}

Staff earn **four** hours
in each [pay period]({% page "/pay" %}).[^1] ![chart](data:image/png;base64,AAAA)

\`\`\`sh
request --leave
\`\`\`

{% comment %}Old rule.{% endcomment %}
{% include "footer.html" %}

### Carry-over

At most 240 hours carry over, as [[Policy|the policy]] says. Ask in {% channel "leave" %} first. Use \`form-71\`.

- [Home](/)
- [Next](/next)

[^1]: A footnote.
`;
  expect((await readSaved('leave.md', markdown)).lines).toEqual([
    'Leave: rules & forms > Annual leave: Staff earn four hours in each pay period.',
    'Leave: rules & forms > Annual leave > Carry-over: At most 240 hours carry over, as the policy says. Use form-71.',
  ]);
});

test.each([
  ['a heading', '# Rivers\n\nThe Po is short.', 'Rivers'],
  ['TOML front matter', '+++\ntitle = "Rivers"\n+++\nThe Po is short.', 'Rivers'],
  ['a title with a bare colon', '---\nTitle: Rivers: a list\n---\nThe Po is short.', 'Rivers: a list'],
  ['the name of the file', '---\n\nThe Po is short.\n\n---\n', 'small rivers'],
])('takes the title from %s', async (_, markdown, title) => {
  expect((await readSaved('small-rivers.md', markdown)).lines).toEqual([`${title}: The Po is short.`]);
});

test('names the columns in each row of a table, and repeats the lead-in of a long list', async () => {
  const item = 'word '.repeat(100).trim();
  const markdown = `| River | Length |\n|-|-|\n| Po | 652 km |\n| Don | 10<sup>3</sup> km |\n\nRead on. The steps are:\n\n1. ${item}\n2. ${item}`;
  expect((await readSaved('a.md', markdown)).lines).toEqual([
    'a: River: Po; Length: 652 km\nRiver: Don; Length: 10³ km',
    `a: Read on. The steps are:\n${item}`,
    `a: The steps are:\n${item}`,
  ]);
});

test('drops references and contents, but not prose that only has such a heading', async () => {
  const prose =
    'We call two former managers of each candidate before an offer is made, and we ask them both the same five questions.';
  const markdown = `# Hiring
## Contents
- Interviews
### Interviews
There are three.
## Notes
Lunch is free.
## References
${prose}

Smith, J. (2001). Hiring well. Leeds.
### Books
- A guide to interviews`;
  expect((await readSaved('a.md', markdown)).lines).toEqual([
    'Hiring > Interviews: There are three.',
    'Hiring > Notes: Lunch is free.',
    `Hiring > References: ${prose}`,
  ]);
});

test('keeps the text of call-outs', async () => {
  const markdown =
    '> [!NOTE]\n> One.\n\n:::tip\nTwo.\n:::\n\n!!! warning "Careful"\n    Three.\n\n{% alert "info" %}\nFour.\n{% endalert %}';
  expect((await readSaved('a.md', markdown)).lines).toEqual(['a: One.', 'a: Two.', 'a: Three.', 'a: Four.']);
});
