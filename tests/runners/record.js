// Runs real test runners through their mishaps, and keeps their result files, exit status and counts in `recorded`.
// Usage: ./task record [RUNNER[/CASE]...]. runners.js says how to add a runner.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { constants, homedir, hostname, tmpdir, userInfo } from "node:os";
import { dirname, join, relative } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { unzip, zipOf } from "../support/zip.js";
import { install } from "./install.js";
import { recorded, runners } from "./runners.js";

const deadline = 120_000;
const largestAsset = 4_000;

const wanted = process.argv.length > 2 ? process.argv.slice(2) : runners.map((runner) => runner.id);
for (const [id, only] of wanted.map((word) => word.split("/"))) {
  const runner = runners.find((runner) => runner.id === id);
  assert(runner, `no runner ${id}: choose from ${runners.map((runner) => runner.id).join(", ")}`);
  await record(runner, only);
}

async function record(runner, only) {
  const { home, env } = install(runner.id, runner.needs);
  Object.assign(env, await runner.start?.());
  const version = shell(runner.version, { env }).match(/\d+(\.\d+)+/)[0];
  const manifest = join(recorded, runner.id, "manifest.json");
  const cases = only ? JSON.parse(fs.readFileSync(manifest, "utf8")).cases : {};
  fs.rmSync(join(recorded, runner.id, only ?? ""), { recursive: true, force: true });
  for (const suite of runner.cases.filter(({ id }) => !only || id === only)) {
    cases[suite.id] = await recordCase(runner, suite, home, env);
    console.log(`${runner.id}/${suite.id}`, JSON.stringify(cases[suite.id]));
  }
  const lines = runner.cases.map(({ id }) => `    "${id}": ${JSON.stringify(cases[id])}`);
  write(manifest, `{\n  "version": "${version}",\n  "cases": {\n${lines.join(",\n")}\n  }\n}\n`);
}

async function recordCase(runner, suite, home, env) {
  const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "record-")));
  const project = join(scratch, "demo");
  const keep = (folder, path) => move(project, path, join(recorded, runner.id, suite.id, folder), home);
  try {
    fs.mkdirSync(project);
    const files = { ...runner.base, [runner.file]: suite.source, ...suite.files };
    for (const [path, text] of Object.entries(files)) if (text != null) write(join(project, path), `${text.trim()}\n`);
    if (runner.needs.npm) fs.symlinkSync(join(home, "node_modules"), join(project, "node_modules"));
    if (runner.build) shell(runner.build, { cwd: project, env });
    const run = (command) => runTests(`${command} ${suite.args ?? ""}`, project, env);

    const { status, output } = await run(runner.command);
    write(join(home, "logs", `${suite.id}.log`), output);
    for (const { id, path, command } of runner.reporters) if (!command) keep(id, path);
    for (const path of suite.rest ?? []) keep("rest", path);
    for (const { id, path, command } of runner.reporters.filter((reporter) => reporter.command)) {
      assert.equal((await run(command)).status, status, `${suite.id} ends otherwise with the reporter ${id}`);
      keep(id, path);
    }
    return { status, counts: runner.counts(output) ?? null };
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

/** Gives the exit status as a shell reports it, and the console's output. */
async function runTests(command, cwd, env) {
  const running = join(cwd, "running");
  fs.rmSync(running, { force: true });
  const watcher = fs.watch(cwd, () => {
    if (!fs.existsSync(running)) return;
    watcher.close();
    process.kill(-child.pid, "SIGINT");
  });
  // A process group of its own lets the signal reach every worker, as a terminal's Ctrl-C does.
  const child = spawn("sh", ["-c", `exec 2>&1; exec ${command}`], {
    cwd,
    env,
    detached: true,
    stdio: ["ignore", "pipe", 2],
  });
  const chunks = [];
  child.stdout.on("data", (chunk) => chunks.push(chunk));
  try {
    const [code, signal] = await once(child, "close", { signal: AbortSignal.timeout(deadline) });
    return {
      status: code ?? 128 + constants.signals[signal],
      output: stripVTControlCharacters(Buffer.concat(chunks).toString()),
    };
  } catch (cause) {
    process.kill(-child.pid, "SIGKILL");
    throw new Error(`${command} did not end:\n${Buffer.concat(chunks)}`, { cause });
  } finally {
    watcher.close();
  }
}

/** Moves the files that the glob `path` finds, or that are below it, out of the project. */
function move(project, path, destination, home) {
  for (const entry of fs.globSync([path, `${path}/**/{*,.*}`], { cwd: project, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const file = join(entry.parentPath, entry.name);
    // Latin-1 keeps every byte as it is, also in a file that is not valid UTF-8.
    const clean = (text) => neutral(text, project, home);
    const text = clean(withCleanZips(withoutAssets(file, fs.readFileSync(file, "latin1")), clean));
    write(join(destination, relative(project, file)), Buffer.from(text, "latin1"));
    fs.rmSync(file);
  }
}

/** A report's scripts, styles and images are large and other people's work, so stubs stand for them. Its data stays. */
function withoutAssets(file, text) {
  if (/\.(js|css|png|gif|svg|ttf)$/.test(file)) return "stub\n";
  if (!file.endsWith(".html")) return text;
  return text.replace(/(<(script|style)\b[^>]*>)(.*?)(<\/\2>)/gs, (whole, open, _, body, close) =>
    body.length > largestAsset ? `${open}/* stub */${close}` : whole,
  );
}

/** Applies `clean` to the entries of a zip, or of the zip that a page holds in base64. */
function withCleanZips(text, clean) {
  const repack = (zip, encoding) => {
    const entries = Object.entries(unzip(Buffer.from(zip, encoding)));
    const cleaned = entries.map(([name, bytes]) => [name, Buffer.from(clean(bytes.toString("latin1")), "latin1")]);
    return zipOf(Object.fromEntries(cleaned)).toString(encoding);
  };
  if (text.startsWith("PK\x03\x04")) return repack(text, "latin1");
  return text.replace(/(?<=data:application\/zip;base64,)[\w+/=]{20,}/, (zip) => repack(zip, "base64"));
}

function neutral(text, project, home) {
  // A host or user may be named like a common word, so only a whole value is replaced.
  const names = new RegExp(`(?<=[">])(${hostname()}|${userInfo().username})(?="(?!:)|<)`, "g");
  const paths = [
    [project, "/builds/demo"],
    [dirname(project), "/builds"],
    [home, "/builds/demo"],
    [dirname(dirname(process.execPath)), "/usr/local"],
    [`${homedir()}/`, "/home/ci/"],
    [`"${homedir()}"`, '"/home/ci"'],
  ];
  const inJson = (path) => path.replaceAll("/", "\\/");
  return paths
    .reduce((text, [from, to]) => text.replaceAll(from, to).replaceAll(inJson(from), inJson(to)), text)
    .replace(names, "ci");
}

function shell(command, options) {
  return execFileSync("sh", ["-c", command], { encoding: "utf8", stdio: "pipe", ...options });
}

function write(path, content) {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, content);
}
