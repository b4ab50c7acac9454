// The npm package as a user gets it: packed, installed outside the checkout, and used in Node, TypeScript and Vite.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import * as vite from "vite";
import { failing, pack, shop } from "../support/artifacts.js";
import { launch } from "../support/browser.js";
import { signingDesk } from "../support/signing.js";
import { serve } from "../support/site.js";
import { long } from "../support/skips.js";
import { now, root, scratch } from "../support/testprint.js";

const project = scratch({ after }, { "package.json": '{ "type": "module" }', "a.xml": failing("注文 Größe") });

function run(program, ...args) {
  const result = spawnSync(program, args, {
    cwd: project.folder,
    encoding: "utf8",
    env: { ...process.env, TZ: "UTC" },
  });
  assert.equal(result.status, 0, result.stdout + result.stderr);
  return result.stdout;
}

function node(code) {
  project.write("script.js", `import * as testprint from "testprint";\nconst now = "${now}";\n${code}`);
  return run(process.execPath, "--expose-gc", "script.js");
}

const [{ filename }] = JSON.parse(run("npm", "pack", "--json", join(root, "wasm")));
run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${filename}`);

test("files can be ignored, and the zone of their times named", () => {
  const printed = node(`
    const files = [
      { path: "out/a.xml", data: '<testsuite timestamp="2026-10-01T10:00:00"><testcase name="a"/></testsuite>' },
      { path: "out/b.log", data: "##teamcity[testFailed name=b]" },
    ];
    for (const options of [{}, { ignore: ["*.log"], inputTz: "Europe/Berlin" }]) {
      const { status, startedAt, zoneAssumed } = (await testprint.read(files, options)).summary;
      console.log(status, startedAt, zoneAssumed);
    }`);
  assert.equal(printed, "error 2026-10-01T10:00:00.000Z true\npassed 2026-10-01T08:00:00.000Z false\n");
});

test("Node writes the CLI's bytes for a folder, and for a release", () => {
  node(`
    import { writeFileSync } from "node:fs";
    const [old, current] = [await testprint.read(${JSON.stringify(shop("v1.0.0"))}), await testprint.read([${JSON.stringify(shop("v1.1.0"))}])];
    for (const format of ["pdf", "json"]) writeFileSync("own." + format, (await current.export(format, { now })).bytes);
    const release = testprint.releaseReport([old, current], { release: "v1.1.0" });
    writeFileSync("own.release", (await release.export("json", { now })).bytes);`);
  project.export(shop("v1.0.0"), "--json", "old.json");
  project.export(pack(project, shop("v1.1.0"), "tar"), "--pdf", "cli.pdf", "--json", "cli.json");
  project.run(["release", "--release", "v1.1.0", "old.json", "cli.json", "--json", "cli.release"]);
  for (const kind of ["pdf", "json", "release"])
    assert.ok(project.bytes(`own.${kind}`).equals(project.bytes(`cli.${kind}`)), kind);
});

test("Node signs a PDF, and finds what the command finds", () => {
  const desk = signingDesk();
  desk.openssl("pkey", "-in", "approver.key", "-aes256", "-passout", "pass:right", "-out", "locked.key");
  const { placement, findings, errors } = JSON.parse(
    node(`
    import { readFileSync, writeFileSync } from "node:fs";
    process.chdir(${JSON.stringify(desk.folder)});
    const options = { key: "locked.key", cert: readFileSync("approver.pem"), password: "right", meaning: "approved" };
    const { bytes, placement } = await testprint.sign("report.pdf", options);
    writeFileSync("signed.pdf", bytes);
    const errors = [];
    for (const attempt of [
      () => testprint.sign("report.pdf", { ...options, password: "wrong" }),
      () => testprint.sign("report.pdf", { ...options, cert: "reviewer.pem" }),
      () => testprint.sign("report.pdf", { ...options, meaning: "liked" }),
      () => testprint.sign("report.pdf", { ...options, tz: "Mars/Base" }),
      () => testprint.sign("report.pdf", { ...options, key: readFileSync("approver.key", "utf8") }),
      () => testprint.sign("report.pdf"),
      () => testprint.verify(bytes.subarray(0, 99)),
      () => testprint.verify(bytes, { require: ["liked"] }),
      () => testprint.verify(bytes, { trust: "missing.pem" }),
    ]) await attempt().catch(({ code, file, message }) => errors.push([code, file, message.includes("BEGIN")].join()));
    const findings = await testprint.verify(new Blob([bytes]), { trust: ["root.pem"], require: ["reviewed"] });
    console.log(JSON.stringify({ placement, findings, errors }));`),
  );
  assert.deepEqual(placement, { kind: "line", field: "approved-1", label: "Approved by (Quality manager)" });
  const { exit, text, ...expected } = desk.verify("signed.pdf", "--require", "reviewed");
  assert.deepEqual([findings, findings.status], [expected, "incomplete"]);
  const invalid = "invalid-option,";
  const codes = ["password,locked.key", "refused,locked.key", ...Array(4).fill(invalid), "malformed,pdf", invalid];
  assert.deepEqual(
    errors,
    [...codes, "io,missing.pem"].map((code) => `${code},false`),
  );
});

test("Node signs the line that is asked for", () => {
  const desk = signingDesk();
  const found = node(`
    process.chdir(${JSON.stringify(desk.folder)});
    const options = { key: "reviewer.key", cert: "reviewer.pem", meaning: "reviewed" };
    const { bytes, placement } = await testprint.sign("report.pdf", { ...options, line: "safety" });
    const again = await testprint.sign(bytes, options).catch(({ message }) => message);
    console.log(placement.field, again);`);
  assert.match(found, /^reviewed-2 .*has already signed as “reviewed”/);
});

test("the README's example runs", () => {
  const [, code] = /```js\n(.*?)```/s.exec(readFileSync(project.path("node_modules/testprint/README.md"), "utf8"));
  project.write("test-results/junit.xml", failing("a"));
  project.write("readme.js", code);
  assert.equal(run(process.execPath, "readme.js"), "failed 0\n");
  assert.match(project.text("report.pdf"), /^%PDF/);
});

test("errors have stable codes", () => {
  const faults = node(`
    const good = await testprint.read("a.xml");
    const attempts = [
      () => testprint.read({ path: "b.xml", data: "<testsuite>\\n<testcase>" }),
      () => testprint.read("missing.xml"),
      () => testprint.read([]),
      () => testprint.read(7),
      () => testprint.read("a.xml", { settings: "colour = 1" }),
      () => good.export("docx"),
      () => good.export("pdf", { tz: "Mars/Base" }),
      () => good.export("json", { test: "nothing" }),
      () => testprint.releaseReport([good], { release: "v9" }).export("json"),
    ];
    for (const attempt of attempts) {
      await attempt().catch((error) => console.log(error instanceof testprint.TestprintError, error.code, error.line));
    }`);
  const codes = ["malformed 2", "io null", "no-results null", "invalid-option null", "invalid-settings 1"];
  codes.push("invalid-option null", "invalid-option null", "no-such-test null", "no-such-release null");
  assert.deepEqual(
    faults.trim().split("\n"),
    codes.map((code) => `true ${code}`),
  );
});

test("a call that is cut short gets a new instance, in which earlier executions go on working", () => {
  const printed = node(`
    let instances = 0;
    WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
      construct(Real, args) {
        instances += 1;
        return new Real(...args);
      },
    });
    const [kept, dropped] = [await testprint.read("a.xml"), [await testprint.read("a.xml")]];
    const pdf = async () => Buffer.from((await kept.export("pdf", { now })).bytes);
    const before = await pdf();
    const onProgress = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
    const { code } = await testprint.read("a.xml", { onProgress }).catch((error) => error);
    // This one lies in the old instance, and must not be freed in the new one.
    dropped.pop();
    const total = kept.tests().total;
    gc();
    await new Promise((resume) => setTimeout(resume, 20));
    console.log(code, instances, total, before.equals(await pdf()));`);
  assert.equal(printed, "internal 1 1 true\n");
});

test("memory is freed without a call", long, () => {
  const [early, late] = JSON.parse(
    node(`
    const data = Buffer.from('<testsuite><testcase name="a"><system-out>' + "0 ".repeat(500_000) + "</system-out></testcase></testsuite>");
    const sizes = [];
    for (let round = 1; round <= 24; round += 1) {
      await testprint.read({ path: "a.xml", data });
      gc();
      if (round === 4 || round === 24) sizes.push(process.memoryUsage().external);
    }
    console.log(JSON.stringify(sizes));`),
  );
  assert.ok(late - early < 8e6, `${early} bytes grew to ${late}`);
});

test("the types accept right use and refuse wrong use", () => {
  project.write(
    "typed.ts",
    `import { type ErrorCode, read, sign, verify } from "testprint";
    const execution = await read({ path: "a.xml", data: "" }, { labels: { release: "v1" } });
    export const failed: number = execution.summary.counts.failed;
    export const steps: number = (await execution.data()).runs[0].steps.length;
    export const code: ErrorCode = "malformed";
    const { bytes } = await sign("a.pdf", { key: "a.p12", meaning: "approved" });
    export const isValid: boolean = (await verify(bytes, { trust: "ca.pem" })).status === "valid";
    // @ts-expect-error
    await verify(bytes, { require: ["liked"] });
    // @ts-expect-error
    await execution.export("docx");
    // @ts-expect-error
    await execution.export("pdf", { evidence: "some" });`,
  );
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  assert.equal(run(join(root, "node_modules/.bin/tsc"), ...flags, "typed.ts"), "");
});

test("a Vite project finds the modules and the fonts, built and in development", long, async (t) => {
  project.write("index.html", '<script type="module" src="/main.js"></script>');
  project.write(
    "main.js",
    `import { read } from "testprint";
    const [now, file] = ["${now}", new File([${JSON.stringify(project.text("a.xml"))}], "a.xml")];
    globalThis.pdf = read(file, { now }).then((execution) => execution.export("pdf", { now, tz: "UTC" }));`,
  );
  project.export("a.xml", "--pdf", "a.pdf");
  const config = { root: project.folder, configFile: false, logLevel: "error" };
  await vite.build(config);
  const development = await (await vite.createServer({ ...config, server: { host: "127.0.0.1", port: 0 } })).listen();
  const [site, browser] = await Promise.all([serve(project.path("dist")), launch()]);
  t.after(() => Promise.all([browser.close(), site.close(), development.close()]));
  for (const url of [site.url, development.resolvedUrls.local[0]]) {
    const page = await browser.newPage();
    await page.goto(url);
    const bytes = await page.evaluate(async () => [...(await pdf).bytes]);
    assert.ok(Buffer.from(bytes).equals(project.bytes("a.pdf")), url);
  }
});

test("a sheet of manual results is read where it is named", () => {
  const manual = (name) => JSON.stringify(join(root, "examples/manual", name));
  node(`
    import { writeFileSync } from "node:fs";
    const report = await testprint.read([${manual("results.xlsx")}, ${manual("screenshots")}]);
    writeFileSync("own.manual", (await report.export("json", { now })).bytes);`);
  project.export(join(root, "examples/manual/results.xlsx"), "--json", "cli.manual");
  assert.ok(project.bytes("own.manual").equals(project.bytes("cli.manual")));
});
