// The HTML report, opened from a file in Chromium. CHROMIUM names another than the one on PATH.
import assert from 'node:assert/strict';
import { execSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const { BUILD, CHROMIUM, SCREENSHOTS } = process.env;
const ROOT = path.dirname(path.dirname(path.dirname(process.argv[1])));
const HOSTILE = '</script><!--<script><img src=x onerror="document.title=1">&amp;';
const PHONE = { viewport: { width: 360, height: 740 } };

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'judge-browser-'));
const browser = await chromium.launch({
    executablePath: CHROMIUM ?? execSync('command -v chromium', { encoding: 'utf8' }).trim(),
});
after(async () => {
    await browser.close();
    fs.rmSync(folder, { recursive: true });
});

function put(name, text) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
}

function judge(status, report, ...words) {
    const env = { ...process.env, XDG_CACHE_HOME: `${ROOT}/build/test-cache`, GITHUB_ACTIONS: '' };
    const run = spawnSync(`${BUILD}/judge`, [...words, '--html', report], { cwd: folder, env, encoding: 'utf8' });
    assert.equal(run.status, status, run.stdout + run.stderr);
}

/** A test on a fresh page, which may neither report an error nor ask for another file. */
function onPage(name, report, body, options = {}) {
    test(name, async () => {
        const page = await browser.newPage({ offline: true, viewport: { width: 1200, height: 800 }, ...options });
        const url = pathToFileURL(path.join(folder, report)).href;
        const troubles = [];
        page.on('pageerror', (error) => troubles.push(error.message));
        page.on('console', (message) => troubles.push(message.text()));
        page.on('request', (request) => request.url() === url || troubles.push(request.url()));
        await page.goto(url);
        assert.deepEqual(troubles, []);
        await body(page);
        if (SCREENSHOTS) await page.screenshot({ path: path.join(SCREENSHOTS, `${name.replace(/\W+/g, '-')}.png`) });
        assert.deepEqual(troubles, []);
        await page.close();
    });
}

const texts = (page, selector) => page.locator(selector).allTextContents();
const cell = (page, row, column) => page.locator('.grid tbody tr').nth(row).locator('.cell').nth(column);
const pane = (title) => `dialog [aria-label="${title}"]`;
const overflows = (page, selector) => page.locator(selector).evaluate((e) => e.scrollWidth > e.clientWidth);

for (const [i, count] of [1, 3, 500].entries()) {
    put(`count/${i + 1}.in`, `${count}\n${'x'.repeat(count)}\n`);
    put(`count/${i + 1}.ans`, Array.from({ length: count }, (_, n) => `line ${n + 1}\n`).join(''));
}
put('right.py', 'for n in range(int(input())): print("line", n + 1)\n');
put('wrong.py', 'import sys\nprint("debugging", file=sys.stderr)\n' +
    'for n in range(int(input())): print("line", "oops" if n == 299 else n + 1)\n');
put('<b>.py', `import sys\nprint(${JSON.stringify(HOSTILE)})\nsys.stderr.buffer.write(b"\\xff\\0<i>")\n`);
judge(1, 'run.html', 'run', 'count', '-s', 'right.py', '-s', 'wrong.py', '-s', '<b>.py');
judge(0, 'verify.html', 'verify', `${ROOT}/problems/factors`, `${ROOT}/problems/guess`);
put('class.html', execSync(`${BUILD}/tests/browser/class_report`, { maxBuffer: 1 << 28 }));

onPage('the grid has a row for each solution and a cell for each case', 'run.html', async (page) => {
    assert.deepEqual(await texts(page, 'h1'), ['FAILED 2 of 3 solutions not as expected']);
    assert.deepEqual(await texts(page, '.grid tbody th'), ['right.py', 'wrong.py', '<b>.py']);
    assert.equal((await texts(page, '.cell')).join(''), '✓✓✓✓✓WWWW');
    await page.getByLabel('Failures only').check();
    assert.deepEqual(await texts(page, '.grid tbody th'), ['wrong.py', '<b>.py']);
});

onPage('a cell shows the data around the first difference, side by side', 'run.html', async (page) => {
    await cell(page, 1, 2).click();
    assert.equal((await texts(page, `${pane('Input')} code`))[0], '500');
    assert.deepEqual(await texts(page, `${pane('Expected')} [data-number="300"].differs mark`), ['300']);
    assert.deepEqual(await texts(page, `${pane('Received')} [data-number="300"].differs mark`), ['oops']);
    assert.deepEqual(await texts(page, `${pane('Standard error')} code`), ['debugging']);
    assert.match((await texts(page, '.message'))[0], /^line 300/);
    const [expected, received] = await Promise.all(['Expected', 'Received'].map((t) => page.locator(pane(t)).boundingBox()));
    assert.ok(expected.y === received.y && expected.x < received.x);
});

onPage('names and output stay text', 'run.html', async (page) => {
    await cell(page, 2, 0).click();
    assert.deepEqual(await texts(page, `${pane('Received')} code`), [HOSTILE]);
    assert.deepEqual(await texts(page, `${pane('Standard error')} code`), ['\\xff\\x00<i>']);
    assert.equal(await page.locator('img, b, i').count(), 0);
    assert.match(await page.title(), /^judge: FAILED/);
});

onPage('the keyboard reaches every cell, and comes back from it', 'run.html', async (page) => {
    for (let tabs = 0; tabs < 12 && !(await page.locator('.cell:focus').count()); tabs++) await page.keyboard.press('Tab');
    for (const key of ['ArrowUp', 'End', 'ArrowLeft', 'Enter']) await page.keyboard.press(key);
    assert.deepEqual(await texts(page, 'dialog h2'), ['right.py on 2']);
    await page.keyboard.press('ArrowLeft');
    assert.deepEqual(await texts(page, 'dialog h2'), ['right.py on 1']);
    await page.keyboard.press('Escape');
    await cell(page, 0, 0).and(page.locator(':focus')).waitFor();
});

onPage('plots put each case below its limit, and in the order of size', 'run.html', async (page) => {
    assert.deepEqual(await texts(page, 'text.limit'), ['limit 2 s', 'limit 256 MiB']);
    const numbers = (selector, name) => page.locator(selector).evaluateAll((all, n) => all.map((e) => Number(e.getAttribute(n))), name);
    const [limit] = await numbers('text.limit', 'y');
    assert.equal((await numbers('figure:first-child rect', 'y')).filter((y) => y > limit).length, 3);
    const [small, middle, large] = await numbers('circle', 'cx');
    assert.ok(small < middle && middle < large);
    await page.locator('circle').last().click();
    assert.deepEqual(await texts(page, 'dialog h2'), ['wrong.py on 3']);
});

onPage('expected failures pass, and findings and other problems are at hand', 'verify.html', async (page) => {
    assert.match((await texts(page, 'h1'))[0], /^PASSED/);
    assert.ok((await page.locator('.cell.v-WA.passed').count()) > 0);
    assert.equal(await page.locator('.cell.failed').count(), 0);
    assert.ok((await texts(page, '.findings li')).some((text) => text.includes('got the expected verdict')));
    await page.locator('.tabs button').last().click();
    assert.ok((await texts(page, '.grid tbody th')).some((name) => name.startsWith('halves.c')));
});

onPage('a class has sortable scores, their distribution and its hardest cases', 'class.html', async (page) => {
    const best = async () => (await texts(page, '.scores tbody tr:first-child > *')).join('|');
    await page.getByRole('button', { name: 'Total' }).click();
    assert.equal(await best(), '학생 0|100|100');
    await page.getByRole('button', { name: 'Total' }).click();
    assert.equal(await best(), '학생 499|0|0');
    assert.deepEqual((await texts(page, '.bin')).map((text) => Number(text.split(': ')[1])), [1, 0, 0, 0, 0, 89, 100, 100, 100, 110]);
    assert.deepEqual(await texts(page, '.hardest li:first-child > *'), ['secret/100', '', '489 of 499']);
    await page.locator('.scores tbody button').first().click();
    assert.deepEqual(await texts(page, '.cell:focus'), ['nothing was handed in']);
    for (const key of ['ArrowUp', 'End', 'Enter']) await page.keyboard.press(key);
    assert.deepEqual(await texts(page, '.message'), ['student 498 is wrong on case 100']);
    assert.deepEqual(await texts(page, 'mark'), ['49899', '49900']);
});

onPage('500 students by 100 cases open with a page of the grid', 'class.html', async (page) => {
    const [milliseconds] = await page.evaluate(() => performance.getEntriesByType('navigation').map((n) => n.duration));
    console.log(`500 students by 100 cases opened in ${Math.round(milliseconds)} ms`);
    assert.equal(await page.locator('.cell').count(), 2500);
    await page.getByLabel('Next students').click();
    assert.equal((await texts(page, '.grid tbody th'))[0], '학생 25');
    await page.getByLabel('Filter by name').fill('생 123');
    assert.deepEqual(await texts(page, '.grid tbody th'), ['학생 123']);
});

onPage('dark mode is dark', 'class.html', async (page) => {
    const [paper, ink] = await page.evaluate(() => ['backgroundColor', 'color'].map((name) =>
        Number(getComputedStyle(document.body)[name].match(/\d+/)[0])));
    assert.ok(paper < 40 && ink > 200);
}, { colorScheme: 'dark' });

for (const report of ['verify.html', 'class.html']) {
    onPage(`${report} fits a phone`, report, async (page) => assert.ok(!(await overflows(page, 'html'))), PHONE);
}

onPage('a case fits a phone', 'run.html', async (page) => {
    await cell(page, 1, 2).click();
    assert.ok(!(await overflows(page, 'dialog')));
}, PHONE);
