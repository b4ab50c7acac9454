// The rows whose input a real runner writes, and whose peer is that runner's own report tool. Each input is made once,
// and kept beside the runner's installation.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { install } from "../runners/install.js";
import { chromiumPath } from "../support/browser.js";
import * as pdf from "../support/pdf.js";
import { binary } from "../support/testprint.js";
import { program } from "./measure.js";

const robot = () => install("robot-7.5.1", { pip: ["robotframework==7.5.1"] });
const playwright = () => install("playwright-1.66.1", { npm: ["@playwright/test@1.66.1"] });
const repeat = (count, write) => Array.from({ length: count }, (_, index) => write(index)).join("\n");

/** Runs `command` among `files` unless that was done before, and gives the folder. */
function recorded({ home, env }, name, files, command) {
  const [folder, draft] = [join(home, name), join(home, `${name}.draft`)];
  if (!existsSync(folder)) {
    rmSync(draft, { recursive: true, force: true });
    mkdirSync(draft);
    // Playwright writes its reports beside the nearest one.
    writeFileSync(join(draft, "package.json"), "{}");
    for (const [path, text] of Object.entries(files)) writeFileSync(join(draft, path), text);
    spawnSync("sh", ["-c", command], { cwd: draft, env, stdio: "ignore" });
    renameSync(draft, folder);
  }
  return folder;
}

const toHtml = (input) =>
  program("testprint", [binary, "export", input, "--html", "out.html"], "out.html", (file) =>
    assert.equal(readFileSync(file, "utf8").match(/<tr data-tone/g).length, 5000),
  );

function robotTests() {
  const test = (index) => `Order ${index}
    [Tags]    smoke    SRS-${index % 300}
    \${total} =    Evaluate    ${index} * 3
    Log    The total is \${total}
    Check The Total    \${total}    ${index % 50 ? index * 3 : -1}
    Should Contain    Thank you for order ${index}    order
    Length Should Be    radish    6`;
  const keyword = `Check The Total
    [Arguments]    \${actual}    \${expected}
    Should Be Equal As Integers    \${actual}    \${expected}`;
  const suite = (number) =>
    `*** Test Cases ***\n${repeat(100, (index) => test(number * 100 + index))}\n*** Keywords ***\n${keyword}`;
  const files = Object.fromEntries(Array.from({ length: 50 }, (_, number) => [`shop_${number}.robot`, suite(number)]));
  const runner = robot();
  const output = join(recorded(runner, "5000-tests", files, "robot --log NONE --report NONE ."), "output.xml");
  const rebot = [join(runner.home, "venv/bin/rebot"), "--nostatusrc", "--outputdir", "peer", output];
  return [
    toHtml(output),
    program("rebot", rebot, "peer", (folder) => assert.ok(statSync(join(folder, "log.html")).size > 1e6)),
  ];
}

function blob() {
  const spec = (number) => `const { test, expect } = require("@playwright/test");
for (let order = ${number * 100}; order < ${number * 100 + 100}; order++) test("places order " + order, async () => {
  for (const part of ["cart", "address", "payment", "review", "receipt"]) {
    await test.step("Check the " + part, async () => expect(order % 200 === 7 && part === "receipt").toBe(false));
  }
});`;
  const files = Object.fromEntries(Array.from({ length: 50 }, (_, number) => [`shop-${number}.spec.js`, spec(number)]));
  const runner = playwright();
  cpSync(join(recorded(runner, "5000-tests", files, "playwright test --reporter blob"), "blob-report"), "blobs", {
    recursive: true,
  });
  // merge-reports unpacks into the folder that it is given.
  cpSync("blobs", "own", { recursive: true });
  const merge = [join(runner.home, "node_modules/.bin/playwright"), "merge-reports", "--reporter", "html", "blobs"];
  const check = (folder) => assert.ok(statSync(join(folder, "index.html")).size > 1e6);
  return [toHtml("own"), program("playwright merge-reports", merge, "playwright-report", check)];
}

/** Each test has six actions, and its number in the page, so that no two tests share a frame. */
function traces(count) {
  const files = {
    "shop.html": readFileSync(join(import.meta.dirname, "../formats/playwright/shop.html"), "utf8").replace(
      "</header>",
      "<span><script>document.write(location.search)</script></span></header>",
    ),
    "playwright.config.js": `module.exports = { fullyParallel: true, workers: 2, reporter: [["html", { open: "never" }]],
  use: { trace: "on", launchOptions: { executablePath: ${JSON.stringify(chromiumPath())}, args: ["--disable-gpu", "--disable-quic"] } } };`,
    "shop.spec.js": `const { test, expect } = require("@playwright/test");
for (let order = 0; order < ${count}; order++) test("places order " + order, async ({ page }) => {
  await page.route("**/*", (route) => route.fulfill({ path: "shop.html" }));
  await page.goto("https://seeds.example/?order=" + order);
  await page.getByLabel("Email").fill("buyer@seeds.example");
  await page.getByLabel("Second factor").fill("marigold");
  for (const name of ["Continue", "Add radish", "Place order"]) await page.getByRole("button", { name }).click();
  await expect(page.getByText("Thank you")).toBeVisible();
});`,
  };
  const report = join(recorded(playwright(), `${count}-traces`, files, "playwright test"), "playwright-report");
  const check = (file) => assert.ok(pdf.images(file).length > 3 * count);
  return [program("testprint", [binary, "export", report, "--pdf", "out.pdf"], "out.pdf", check)];
}

export const rows = {
  "5,000 Robot tests to HTML": robotTests,
  "A blob of 5,000 tests to HTML": blob,
  "20 traces to PDF": () => traces(20),
  "200 traces to PDF": () => traces(200),
};
