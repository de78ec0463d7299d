import { expect, test } from 'vitest';
import { readSaved } from '../../../test/support/documents.js';

const ARTICLE = `<h1>The Po</h1>
<p>The Po rises on Monte&nbsp;Viso<sup><a href="#note">[1]</a></sup> and crosses the plain of northern Italy.
<h2 id="social-history">Social history</h2>
<p>Rice has been grown along it since the 15th century.<br><br>Floods are common.</p>
<pre>flow = 1540</pre><script>document.write("<p>Scripted.</p>")</script><p hidden>Hidden.</p>
<div class="share-bar">Share this.</div>`;

const LINES = [
  'The Po: The Po rises on Monte Viso and crosses the plain of northern Italy.',
  'The Po > Social history: Rice has been grown along it since the 15th century.',
  'The Po > Social history: Floods are common.',
];

test.each([
  ['<main>', `<p>We use cookies.</p><nav>Home</nav><main>${ARTICLE}</main><p>All rights reserved.</p>`],
  ['<article>', `<header><h1>River Weekly</h1></header><article>${ARTICLE}</article><aside><p>Buy a boat.</p></aside>`],
  [
    'classes',
    `<div id="header">Log in.</div><div class="has-sidebar"><div class="sidebar">About us.</div>${ARTICLE}</div>`,
  ],
  [
    'a table',
    `<table><tr><td><a href="/">Home</a><br><a href="/a">About</a><td>${ARTICLE}</table><footer>2020.</footer>`,
  ],
])('finds the content of a page laid out with %s', async (_, body) => {
  expect((await readSaved('po.html', `<html><title>The Po | River Weekly</title><body>${body}`)).lines).toEqual(LINES);
});

test('keeps every article of a page that lists several', async () => {
  const page = '<title>News</title><article><p>The Po is low.</p></article><article><p>The Don is high.</p></article>';
  expect((await readSaved('a.html', page)).lines).toEqual(['News: The Po is low.', 'News: The Don is high.']);
});

test('refuses markup that is nested too deeply', async () => {
  await expect(readSaved('a.html', '<div>'.repeat(100_000))).rejects.toThrow(
    'a.html: it is nested more than 500 levels',
  );
});
