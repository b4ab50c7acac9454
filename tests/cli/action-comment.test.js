// The Action's baseline and comment, and the manual's recipes for pull requests, against stand-ins for GitHub and GitLab.

import assert from "node:assert/strict";
import { once } from "node:events";
import { chmodSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import YAML from "yaml";

import { action, bash, use } from "../support/action.js";
import { failing, passing } from "../support/artifacts.js";
import { blocks } from "../support/manual.js";
import { scratch, shellEnvironment } from "../support/testprint.js";

const bot = { login: "github-actions[bot]", type: "Bot" };
const person = { login: "maintainer", type: "User" };
const authors = { "write-token": bot, "fork-token": bot, "personal-token": person };

/** `answer` gives a status, a body and headers. */
async function listen(t, answer) {
  const server = createServer(async (request, response) => {
    const text = Buffer.concat(await request.toArray()).toString();
    const [status, body, headers] = answer(request, new URL(request.url, address), text && JSON.parse(text));
    response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  const address = `http://127.0.0.1:${server.address().port}`;
  return address;
}

/** The comments of pull request 7, as GitHub's REST API documents them. Further pages have another path there too. */
async function github(t, comments = []) {
  const forbidden = [403, { message: "Resource not accessible by integration" }];
  const address = await listen(t, ({ method, headers }, { pathname, searchParams, origin }, body) => {
    const token = headers.authorization?.replace("Bearer ", "");
    const user = authors[token];
    if (!user) return [401, { message: "Bad credentials" }];
    if (pathname === "/user") return user === bot ? forbidden : [200, user];
    const isList = ["/repos/acme/shop/issues/7/comments", "/repositories/1/issues/7/comments"].includes(pathname);
    if (method === "GET" && isList) {
      const [size, page] = [Math.min(searchParams.get("per_page") ?? 30, 100), Number(searchParams.get("page") ?? 1)];
      const last = Math.ceil(comments.length / size);
      const to = (number, name) =>
        `<${origin}/repositories/1/issues/7/comments?per_page=${size}&page=${number}>; rel="${name}"`;
      const links = [
        page > 1 && to(page - 1, "prev"),
        page < last && to(page + 1, "next"),
        page < last && to(last, "last"),
        page > 1 && to(1, "first"),
      ];
      return [
        200,
        comments.slice((page - 1) * size, page * size),
        last > 1 ? { link: links.filter(Boolean).join(", ") } : {},
      ];
    }
    if (token === "fork-token") return forbidden;
    if (method === "POST" && isList)
      return [201, comments[comments.push({ id: 4_000_000_000 + comments.length, user, ...body }) - 1]];
    const found =
      method === "PATCH" && comments.find(({ id }) => pathname === `/repos/acme/shop/issues/comments/${id}`);
    return found ? [200, Object.assign(found, body)] : [404, { message: "Not Found" }];
  });
  const box = scratch(t, {
    "good.xml": passing("sows"),
    "bad.xml": failing("sows"),
    "event.json": '{"pull_request": {"number": 7}}',
    "push.json": '{"ref": "refs/heads/main"}',
  });
  const variables = {
    GITHUB_API_URL: address,
    GITHUB_REPOSITORY: "acme/shop",
    GITHUB_EVENT_PATH: "event.json",
    GITHUB_JOB: "tests",
  };
  const step = (inputs, context, more) =>
    use(box, { comment: "true", ...inputs }, { ...variables, ...more }, { "github.token": "write-token", ...context });
  return { comments, box, step };
}

test("with a baseline, the gate `new` lets an old failure through", async (t) => {
  const box = scratch(t, { "bad.xml": failing("sows"), "good.xml": passing("sows") });
  for (const name of ["bad", "good"]) box.export(`${name}.xml`, "--json", `${name}.json`);
  for (const [baseline, gate, status, result] of [
    ["bad.json", "new", 0, "no-new-failures"],
    ["bad.json", "true", 1, "failed"],
    ["good.json", "new", 1, "failed"],
    ["", "new", 1, "failed"],
  ]) {
    const step = await use(box, { results: "bad.xml", baseline, gate });
    assert.deepEqual([step.status, step.outputs], [status, `result=${result}\n`], step.stderr);
    assert.match(step.summary, baseline === "bad.json" ? /1 still failing/ : /1 new failure/);
  }
});

test("it keeps one comment up to date, among hundreds and beside copies of its mark", async (t) => {
  const { comments, step } = await github(
    t,
    Array.from({ length: 230 }, (_, id) => ({ id, user: person, body: "Fine" })),
  );
  assert.equal((await step({ results: "bad.xml" })).status, 1);
  const own = comments[230];
  assert.match(own.body, /^<!-- testprint \w+ -->\n## ❌[\s\S]*sows/);
  const copy = own.body;
  Object.assign(comments[3], { body: copy });
  Object.assign(comments[4], { user: bot, body: `> ${copy}` });
  const { status, summary } = await step({ results: "good.xml" });
  assert.deepEqual([status, comments.length, comments[3].body, /No new failures/.test(summary)], [0, 231, copy, false]);
  assert.match(own.body, /^<!-- testprint \w+ -->\n## ✅/);

  assert.equal((await step({ results: "none.xml" })).status, 2);
  assert.match(own.body, /❌ testprint could not read/);
});

test("each job of a matrix has a comment of its own, also with a personal token", async (t) => {
  const { comments, step } = await github(t);
  for (const os of ["linux", "macos", "linux"]) {
    await step({ results: "good.xml", token: "personal-token" }, { "toJSON(matrix)": JSON.stringify({ os }) });
  }
  assert.deepEqual(
    comments.map(({ user }) => user),
    [person, person],
  );
});

test("where it cannot comment, the job summary has the comment, and the gate is as it would be", async (t) => {
  const { comments, step } = await github(t);
  for (const [token, variables, warning] of [
    ["fork-token", {}, /^::warning.*fork/m],
    ["revoked-token", {}, /^::warning.*401/m],
    ["write-token", { GITHUB_EVENT_PATH: "push.json" }, /^(?![\s\S]*::warning)/],
  ]) {
    for (const [results, status, said] of [
      ["bad.xml", 1, /1 new failure/],
      ["good.xml", 0, /No new failures/],
    ]) {
      const result = await step({ results, summary: "false" }, { "github.token": token }, variables);
      assert.equal(result.status, status, result.stderr);
      assert.match(result.stdout, warning);
      assert.match(result.summary, said);
      assert.ok(!(result.stdout + result.stderr + result.summary).includes(token));
    }
  }
  assert.deepEqual(comments, []);
});

const [githubRecipe, gitlabRecipe] = blocks("docs/pull-requests.md", "yaml").map(({ code }) => YAML.parse(code));

test("the manual's workflow fetches the exports of the main branch that there are", async (t) => {
  const { box, step } = await github(t);
  const { steps } = githubRecipe.jobs.tests;
  box.export("bad.xml", "--json", "main.json");
  // The second run has no artifact.
  box.write(
    "bin/gh",
    `#!/bin/bash
    if [ "$2" = list ]; then printf '%s\\n' $RUNS; elif [ "$3" = 2 ]; then exit 1; else mkdir -p "$7"; cp main.json "$7"; fi`,
  );
  chmodSync(box.path("bin/gh"), 0o755);
  const inputs = steps.find((one) => one.uses?.includes("/testprint@")).with;
  for (const name of Object.keys(inputs)) assert.ok(name in action.inputs, name);
  for (const [RUNS, status] of [
    ["", 1],
    ["2", 1],
    ["3 2 1", 0],
  ]) {
    box.write("output", "");
    const env = { ...shellEnvironment, PATH: `${box.path("bin")}:${process.env.PATH}`, RUNS, GITHUB_OUTPUT: "output" };
    assert.equal((await bash(steps.find(({ id }) => id === "main").run, { cwd: box.folder, env })).status, 0);
    const baseline = /^baseline=(.*)/.exec(box.text("output"))?.[1] ?? "";
    const used = await step({
      ...inputs,
      comment: `${inputs.comment}`,
      baseline,
      results: "bad.xml",
      "exit-code": "1",
    });
    assert.equal(used.status, status, used.stderr);
  }
});

test("the manual's GitLab job fetches the export of the main branch, also from a pipeline that failed", async (t) => {
  const box = scratch(t, {
    "bad.xml": failing("sows"),
    "bin/npx": "#!/bin/sh\nmkdir -p playwright-report; cp bad.xml playwright-report; exit 1",
  });
  chmodSync(box.path("bin/npx"), 0o755);
  const answers = {};
  const CI_API_V4_URL = await listen(t, ({ headers }, { pathname, searchParams }) => {
    const isMain = !pathname.endsWith("/pipelines") || searchParams.get("ref") === "main";
    const found = headers["private-token"] === "read-token" && isMain && answers[pathname.replace("/projects/5/", "")];
    return found ? [200, found] : [404, { message: "404 Not Found" }];
  });
  const variables = {
    CI_API_V4_URL,
    CI_PROJECT_ID: "5",
    CI_DEFAULT_BRANCH: "main",
    CI_JOB_NAME: "tests",
    READ_API_TOKEN: "read-token",
  };
  const env = { ...shellEnvironment, ...variables, PATH: `${box.path("bin")}:${shellEnvironment.PATH}` };
  const job = async () =>
    (await bash(`rm -rf playwright-report\n${gitlabRecipe.tests.script.join("\n")}`, { cwd: box.folder, env })).status;
  answers.pipelines = [];
  assert.equal(await job(), 1);
  answers.pipelines = [{ id: 40, status: "failed" }];
  answers["pipelines/40/jobs"] = [
    { id: 8, name: "lint" },
    { id: 9, name: "tests" },
  ];
  answers["jobs/9/artifacts/reports/results.json"] = box.text("reports/results.json");
  assert.equal(await job(), 0);
  assert.match(box.text("reports/comment.md"), /1 still failing/);
});
