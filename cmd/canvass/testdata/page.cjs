// Opens a page in Chromium, then runs each line of its input as a Playwright
// step and answers "ok" or the failure. A page error, a dialog or a request to
// another origin fails the next step.
const { chromium } = require("playwright-core");
const readline = require("node:readline");

(async () => {
  const [executablePath, url] = process.argv.slice(2);
  const browser = await chromium.launch({ executablePath, args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] });
  const page = await browser.newPage({ viewport: { width: 1200, height: 720 } });
  const faults = [];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", error => faults.push(error.message));
  page.on("dialog", dialog => faults.push("a dialog opened") && dialog.dismiss());
  page.on("request", request => request.url().startsWith(url) || faults.push("requested " + request.url()));
  await page.goto(url);
  const steps = {
    page,
    see: text => page.getByText(text).filter({ visible: true }).first().waitFor(),
    type: text => page.keyboard.type(text),
    shot: name => process.env.CANVASS_SHOTS && page.screenshot({ path: `${process.env.CANVASS_SHOTS}/${name}.png` }),
  };
  for await (const line of readline.createInterface({ input: process.stdin })) {
    try {
      await new Function(...Object.keys(steps), "return " + line)(...Object.values(steps));
    } catch (error) {
      faults.push(error.message);
    }
    console.log(faults.length > 0 ? JSON.stringify(faults) : "ok");
  }
  await browser.close();
})();
