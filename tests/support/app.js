// The built app in Chromium, with the clock and the zone that the CLI has in tests.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { now } from "./testprint.js";

export const zone = "Asia/Tokyo";

/** Opens `url` in a profile of its own. The test `t` fails on an uncaught error or a breach of the page's policy. */
export async function visit(t, browser, url, options = {}) {
  const context = await browser.newContext({
    timezoneId: zone,
    viewport: { width: 1440, height: 900 },
    serviceWorkers: "block",
    ...options,
  });
  context.setDefaultTimeout(90_000);
  const faults = [];
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await context.addInitScript((time) => {
    globalThis.Date = new Proxy(Date, { construct: (Real, args) => new Real(...(args.length > 0 ? args : [time])) });
  }, now);
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
  await page.goto(url);

  const button = (name) => page.getByRole("button", { name, exact: typeof name === "string" });
  const rows = page.getByRole("list", { name: "Tests", exact: true }).getByRole("link");
  const self = {
    page,
    context,
    button,
    rows,
    report: page.getByRole("article"),
    pickFiles: (...paths) => page.setInputFiles("#pick-files", paths),
    pickFolder: (path) => page.setInputFiles("#pick-folder", path),
    /** Drops files and folders from the disk, as a file manager does. */
    async drop(...files) {
      const session = await context.newCDPSession(page);
      for (const type of ["dragEnter", "dragOver", "drop"]) {
        await session.send("Input.dispatchDragEvent", {
          type,
          x: 300,
          y: 300,
          data: { items: [], files, dragOperationsMask: 1 },
        });
      }
    },
    /** Waits until the app shows an execution, and has no work left. */
    idle: () => page.locator("body:has(.execution):not(:has(.working))").waitFor(),
    /** Waits until the foot of the list says `text`, and gives the titles in view. */
    async listed(text) {
      await page.getByRole("status").getByText(text, { exact: true }).waitFor();
      return rows.locator("strong").allTextContents();
    },
    async openRun(title) {
      await rows.filter({ hasText: title }).first().click();
      await self.report.getByRole("heading", { name: title }).first().waitFor();
    },
    /** Gives the file that `action` downloads. */
    async saved(action) {
      const [download] = await Promise.all([page.waitForEvent("download"), action()]);
      const path = await download.path();
      return { name: download.suggestedFilename(), path, bytes: readFileSync(path), download };
    },
    async choose(menu, item) {
      await button(menu).click();
      await page
        .getByRole("menuitem", { name: new RegExp(`^${item}`, "i") })
        .first()
        .click();
    },
    export: (format, menu = "Export") => self.saved(() => self.choose(menu, format)),
  };
  return self;
}

/** Asserts that each of `formats`, from `menu`, is what `testprint` writes with `args`. */
export async function assertSameAsCli(app, work, args, formats, menu) {
  const result = work.run([...args, "--tz", zone, ...formats.flatMap((format) => [`--${format}`, `cli/${format}`])]);
  assert.equal(result.status, 0, result.stderr);
  for (const format of formats) {
    assert.ok((await app.export(format, menu)).bytes.equals(work.bytes(`cli/${format}`)), `${format} differs`);
  }
}

/** JUnit with `count` tests in suites of 100, of which every fiftieth fails. */
export function manyTests(count) {
  const failure = (at) => `<failure message="expected ${at} but was 0">at check (src/module${at % 97}.js:12)</failure>`;
  const one = (at) =>
    `<testcase classname="shop.module${Math.floor(at / 100)}.Checks" name="handles order ${at} as agreed" time="0.${at % 1000}">${at % 50 === 49 ? failure(at) : ""}</testcase>\n`;
  const suite = (_, number) =>
    `<testsuite name="suite ${number}">${Array.from({ length: 100 }, (_, at) => one(number * 100 + at)).join("")}</testsuite>`;
  return `<testsuites>${Array.from({ length: count / 100 }, suite).join("")}</testsuites>`;
}
