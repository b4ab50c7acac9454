// The HTML report, and the Markdown one as a page shows it, in Chromium.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { marked } from "marked";
import { manyRequirements } from "../support/audit.js";
import { launch } from "../support/browser.js";
import * as pdf from "../support/pdf.js";
import { fixture, root, scratch } from "../support/testprint.js";

const example = join(root, "examples/evidence/results.json");
let browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

/** Opens a file. `trouble` collects errors, and requests for anything else. */
async function open(t, file, options) {
  const page = await browser.newPage({ offline: true, ...options });
  t.after(() => page.close());
  const [url, trouble] = [pathToFileURL(file).href, []];
  page.on(
    "request",
    (request) => request.url() !== url && !request.url().startsWith("data:") && trouble.push(request.url()),
  );
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.message));
  await page.goto(url);
  return { page, trouble };
}

function report(t, args, files, options) {
  const work = scratch(t, files);
  work.export(...args, "--html", "r.html");
  return open(t, work.path("r.html"), options).then((opened) => ({ ...opened, work }));
}

test("without scripts it holds everything, asks for nothing and prints", async (t) => {
  const { page, trouble, work } = await report(t, [example], {}, { javaScriptEnabled: false });
  assert.equal(await page.locator("tr[data-tone]:visible").count(), 20);
  assert.equal(await page.locator("search:visible").count(), 0);
  await page.pdf({ path: work.path("print.pdf"), preferCSSPageSize: true });
  const text = pdf.text(work.path("print.pdf"));
  for (const phrase of ["Checkout smoke", "TEAPOT-01", "Shown as total", "Exports the order history", "Page 2 /"])
    assert.ok(text.includes(phrase), phrase);
  assert.ok(pdf.images(work.path("print.pdf")).length >= 4);
  assert.deepEqual(trouble, []);
});

test("requirements are filtered and searched across the pieces of their table", async (t) => {
  const { list, junit } = manyRequirements(400, 2);
  const { page, trouble } = await report(t, ["j.xml", "--requirements", "r.csv"], { "j.xml": junit, "r.csv": list });
  const [bar, tests] = [page.locator("search.entries"), page.getByPlaceholder("Search tests")];
  const shown = () => page.locator("search.entries ~ .table tbody tr:not([hidden])").count();
  assert.ok((await page.locator("search.entries ~ .table").count()) > 1);
  await bar.locator("button.b").click();
  assert.deepEqual([await shown(), await bar.locator("output").textContent()], [12, "4 shown"]);
  await bar.locator("input").fill("ORDER 300");
  assert.equal(await shown(), 3);
  await page.locator("a", { hasText: /^SRS-400$/ }).click();
  assert.deepEqual([await shown(), await page.locator(".entry:target").isVisible()], [1200, true]);
  await tests.fill("srs-399");
  assert.equal(await shown(), 3);
  assert.deepEqual(trouble, []);
});

test("filters, search and the lightbox", async (t) => {
  const { page, trouble } = await report(t, [example]);
  const shown = () => page.locator("tr[data-tone]:visible").count();
  await page.getByRole("button", { name: "Failed 2" }).click();
  assert.equal(await shown(), 2);
  await page.getByRole("button", { name: "Skipped 2" }).click();
  assert.equal(await shown(), 4);
  await page.getByRole("searchbox", { name: "Search tests" }).fill("SIGN account");
  assert.deepEqual([await shown(), await page.locator("section:visible").count()], [1, 0]);

  await page.reload();
  await page.getByRole("link", { name: "Lists all 48 products" }).click();
  await page.getByRole("img", { name: "The whole catalogue page" }).press("Enter");
  assert.equal(await page.locator("dialog[open] img").evaluate((image) => image.naturalHeight), 5197);
  await page.keyboard.press("Escape");
  assert.equal(await page.locator("dialog[open]").count(), 0);
  assert.deepEqual(trouble, []);
});

test("steps fold and attempts are tabs, and printing opens both", async (t) => {
  const inner = (title, status) => ({ title: `Do ${title}`, status, steps: [{ title: `Check ${title}`, status }] });
  const run = {
    name: "digs",
    status: "failed",
    failure: { message: "Hit a stone" },
    steps: [inner("soil", "PASS"), inner("stone", "FAIL")],
    attempts: [{ status: "broken", failure: { message: "No spade" } }],
  };
  const { page, trouble, work } = await report(t, ["a.json"], { "a.json": JSON.stringify({ name: "a", runs: [run] }) });
  const chapter = page.locator(".chapter");
  const visible = (...texts) => Promise.all(texts.map((text) => chapter.getByText(text).isVisible()));
  assert.deepEqual(await visible("Check soil", "Check stone", "No spade"), [false, true, false]);
  await page.pdf({ path: work.path("print.pdf") });
  assert.match(pdf.text(work.path("print.pdf")), /Check soil.*Check stone.*Attempt 1.*No spade/s);

  await chapter.getByText("Do soil").click();
  assert.deepEqual(await visible("Check soil"), [true]);
  await page.getByRole("tab", { name: "Attempt 2 FAILED", selected: true }).press("ArrowLeft");
  assert.deepEqual(await visible("Check stone", "No spade"), [false, true]);
  assert.deepEqual(trouble, []);
});

test("an image that is shown twice is stored once, and drawn both times", async (t) => {
  const image = readFileSync(fixture("images/rgb.png"));
  const attaching = (name) => `<testcase name="${name}"><system-out>[[ATTACHMENT|${name}.png]]</system-out></testcase>`;
  const xml = `<testsuite>${attaching("a")}${attaching("b")}</testsuite>`;
  const { page, work } = await report(
    t,
    ["a.xml"],
    { "a.xml": xml, "a.png": image, "b.png": image },
    { javaScriptEnabled: false },
  );
  assert.equal(work.text("r.html").split(image.toString("base64")).length, 2);
  const { PNG } = await import("pngjs");
  for (const name of ["a.png", "b.png"]) {
    const { data, width } = PNG.sync.read(await page.getByRole("img", { name }).screenshot());
    assert.deepEqual([...data.subarray((width * 20 + 20) * 4).subarray(0, 3)], [255, 0, 0]);
  }
});

const markup =
  "</style></title></pre><img src=x onerror=alert(1)><script>alert(1)</script>\"'`` ``` | **b** [l](https://example.com/l) ![i](x) @team #12 &amp;";
const hostile = JSON.stringify({
  name: markup,
  environment: markup,
  buildUrl: "javascript:alert(1)",
  runs: [
    {
      name: markup,
      status: "failed",
      suite: [markup],
      failure: {
        message: `# ${markup}`,
        trace: `\`\`\`\n${markup}\n\`\`\`\n<img src=x>`,
        expected: markup,
        actual: "x",
        suggestion: { text: `1. a\n${markup}` },
      },
      steps: [{ title: markup, status: "FAIL", attachments: [{ name: markup, path: `${markup}.png` }] }],
      links: [{ kind: markup, url: "javascript:alert(1)" }, { url: "https://example.com/ok" }],
      variables: [{ name: markup, value: markup }],
      narrative: {
        markdown:
          "<script>alert(1)</script>\n\n<img src=x> ![remote](https://example.com/ok) [bad](javascript:alert(1)) [bad](&#106;avascript:x) @team",
      },
    },
  ],
});

async function assertOnlyText(page) {
  assert.equal(
    await page.locator("body :is(img, script:not(body > script:last-of-type), style, [onerror])").count(),
    0,
  );
  assert.ok((await page.locator("body").textContent()).replaceAll("\u2060", "").includes(markup));
  const links = await page.locator("a").evaluateAll((links) => links.map((link) => link.getAttribute("href")));
  assert.deepEqual(
    links.filter((link) => !/^(#t\d+$|https:\/\/example\.com\/)/.test(link)),
    [],
  );
}

for (const args of [[], ["--test", "team"]]) {
  test(`users' text stays text in HTML and Markdown ${args.join(" ")}`, async (t) => {
    const { page, trouble, work } = await report(t, ["a.json", "--markdown", "r.md", ...args], { "a.json": hostile });
    await assertOnlyText(page);

    work.write("md.html", `<meta charset="utf-8">${marked(work.text("r.md"))}`);
    const markdown = await open(t, work.path("md.html"));
    await assertOnlyText(markdown.page);
    assert.equal(await markdown.page.locator("h1, ol").count(), 0);
    await markdown.page.locator("pre").evaluateAll((blocks) => blocks.map((block) => block.remove()));
    assert.doesNotMatch(await markdown.page.locator("body").textContent(), /@team|#12/);
    assert.deepEqual([...trouble, ...markdown.trouble], []);
  });
}

test("Markdown puts failures first and fits a comment", (t) => {
  const cases = Array.from(
    { length: 3000 },
    (_, n) =>
      `<testcase name="case ${n}">${n % 3 === 2 ? `<failure>${"at line\n".repeat(99)}</failure>` : ""}</testcase>`,
  );
  const { stdout } = scratch(t, { "a.xml": `<testsuite>${cases.join("")}</testsuite>` }).export(
    "a.xml",
    "--markdown",
    "-",
  );
  assert.ok(Buffer.byteLength(stdout) < 65_536);
  assert.match(stdout, /\*\*3,000\*\*.*Failures \(1,000\)\n\n#### .* case 2\n.*The rest is left out/s);
});
