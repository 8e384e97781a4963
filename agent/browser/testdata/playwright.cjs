// A plain Playwright walk. Each line of input is {url, pages}, where a page is a
// list of steps; it answers with how the interview ended.
const { chromium } = require('playwright-core');
const readline = require('node:readline');

(async () => {
  const browser = await chromium.launch({ executablePath: process.argv[2], args: ['--disable-gpu', '--disable-quic'] });
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const { url, pages } = JSON.parse(line);
    const context = await browser.newContext();
    const page = await context.newPage();
    await page.goto(url);
    for (const steps of pages) {
      for (const { selector, action, value } of steps ?? []) {
        if (action === 'check') await page.check(selector);
        else if (action === 'select') await page.selectOption(selector, { label: value });
        else await page.fill(selector, value);
      }
      await page.click('#btn_continue');
    }
    const end = await page.getAttribute('.exit-message', 'data-end');
    await context.close();
    console.log(end);
  }
  await browser.close();
})();
