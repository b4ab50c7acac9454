const spec = (source) => `const { test, expect } = require("@playwright/test");\n${source}`;
const config = (settings = "") => ({
  "playwright.config.js": `module.exports = {
  workers: 1,
  reporter: [
    ["list"],
    ["html", { open: "never" }],
    ["blob"],
    ["json", { outputFile: "results.json" }],
    ["junit", { outputFile: "junit.xml" }],
    ["junit", { outputFile: "junit-with-retries.xml", includeRetries: true }],
    ["allure-playwright"],
    ["playwright-ctrf-json-reporter"],
  ],
  ${settings}
};`,
});

export const base = { ...config(), "first.spec.js": spec('test("passes", () => {});') };
export const file = "second.spec.js";

const failure = 'test("fails", () => expect(1).toBe(2));';
const flaky = spec('test("flaky", ({}, info) => expect(info.retry).toBe(1));');
const hangs = 'test("hangs", () => new Promise(() => {}));';
const throws = '() => { throw new Error("no database"); }';
const hook = (name) => spec(`test.${name}(${throws});\ntest("query", () => {});\ntest("update", () => {});`);
const globalHook = (name) => ({
  files: { ...config(`${name}: "./hook.js"`), "hook.js": `module.exports = ${throws};` },
});

export const cases = {
  passing: {
    source: spec('test.describe("group", () => { test("nested", () => {}); test.skip("skipped", () => {}); });'),
    rest: ["test-results"],
  },
  projects: { files: config('projects: [{ name: "desktop" }, { name: "phone" }]') },
  failure: { source: spec(failure), rest: ["test-results"] },
  setup: hook("beforeEach"),
  teardown: hook("afterEach"),
  "suite-setup": hook("beforeAll"),
  "suite-teardown": hook("afterAll"),
  "global-setup": globalHook("globalSetup"),
  "global-teardown": globalHook("globalTeardown"),
  "worker-teardown": spec(`
const withDatabase = test.extend({
  database: [async ({}, use) => { await use(1); throw new Error("still locked"); }, { scope: "worker" }],
});
withDatabase("query", ({ database }) => {});`),
  "failed-dependency": {
    source: spec(failure),
    files: config(`projects: [
      { name: "setup", testMatch: /second/ },
      { name: "main", testMatch: /first/, dependencies: ["setup"] },
    ]`),
  },
  "load-error": 'require("./missing");',
  crash: spec('test("crashes", () => process.kill(process.pid, "SIGKILL"));'),
  timeout: spec(`test.describe.configure({ timeout: 200 });\n${hangs}`),
  "global-timeout": { source: spec(hangs), args: "--global-timeout 10000" },
  interrupt: spec(`
test("waits", () => new Promise(() => require("fs").writeFileSync("running", "")));
test("later", () => {});`),
  "retry-passes": { source: flaky, args: "--retries 1" },
  "retry-fails": { source: spec(failure), args: "--retries 1" },
  "fail-on-flaky": { source: flaky, args: "--retries 1 --fail-on-flaky-tests" },
  todo: spec('test.fixme("later", () => {});'),
  "expected-failure": spec('test.fail("known", () => expect(1).toBe(2));'),
  "unexpected-pass": spec('test.fail("fixed", () => {});'),
  "soft-assertion": spec('test("soft", () => expect.soft(1).toBe(2));'),
  "caught-step": spec(`test("recovers", () => test.step("tries", ${throws}).catch(() => {}));`),
  bail: { source: spec(`${failure}\ntest("later", () => {});`), args: "-x" },
  "forbid-only": { source: spec('test.only("focused", () => {});'), args: "--forbid-only" },
  "no-tests": { args: "--grep nothing" },
};
