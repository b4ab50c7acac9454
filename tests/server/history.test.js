// `publish` against the main branch, and the history in the API and in the app, on SQLite and on D1.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "../support/browser.js";
import { commitOf, days, junit, labelsOf, mainOn, namesOf, pullRequest, writeHistory } from "../support/history.js";
import { visitServer } from "../support/hosted.js";
import { eachHost, runId } from "../support/hosts.js";
import { long } from "../support/skips.js";
import { scratch } from "../support/testprint.js";
import { inspector, screens } from "../support/views.js";

const browser = await launch();
after(() => browser.close());

const query = (day, more) =>
  `${new URLSearchParams({ name: "Checkout", branch: "main", commit: commitOf(day), ...more })}`;

eachHost((server) => {
  let ofMain;
  let ofBranch;

  test("executions that are published at once are all in the history, which takes few calls", async () => {
    ofMain = await Promise.all(days.map((day) => server.post(mainOn(day), query(day))));
    let suite;
    const ofSuite = await server.logged(async () => {
      suite = await server.json(`/api/executions/${ofMain[11]}/history`);
    });
    assert.deepEqual(
      suite.executions.map(({ id }) => id),
      ofMain,
    );
    assert.deepEqual([suite.flakiest, suite.failing, suite.slower].map(namesOf), [
      ["shows the stock"],
      ["applies a voucher", "sends the invoice"],
      ["searches the catalogue"],
    ]);
    let history;
    const ofTest = await server.logged(async () => {
      history = await server.json(`/api/runs/${runId(ofMain[11], 2)}/history`);
    });
    assert.deepEqual(
      history.runs.map((run) => run.runId),
      ofMain.map((id) => runId(id, 2)),
    );
    assert.deepEqual([history.failingSince.commit, history.runs[0].durationMs], [commitOf(8), 400]);
    assert.ok(ofSuite.calls <= 10 && ofTest.calls <= 10, `${ofSuite.calls} ${ofTest.calls}`);
  });

  test("publish prints the changes, gates on them and writes the comment, as export does", async (t) => {
    const box = scratch(t, { "same.xml": mainOn(12), "other.xml": junit(13, { other: "" }) });
    writeHistory(box);
    const publish = (file, ...args) => server.tryToPublish([box.path(file), ...labelsOf(13, "fix-cart"), ...args]);
    const { status, stdout } = await publish("pr.xml", "--gate=new", "--comment", box.path("comment.md"));
    [ofBranch] = stdout.match(/exec_\w+/);
    assert.equal(status, 1);
    assert.match(
      stdout,
      /^1 new failure, 1 still failing.*\nCompared with main, 12 Oct.*\n {2}new {2}adds to the cart: expected/m,
    );
    const local = ["pr.xml", ...labelsOf(13, "fix-cart"), "--baseline", "main", "--base-url", server.url];
    assert.equal(box.text("comment.md"), box.export(...local, "--comment", "-").stdout);
    assert.deepEqual(await server.json(`/api/executions/${ofBranch}/changes`), box.data(...local).changes);
    box.export(...local, "--pdf", "pr.pdf");
    assert.ok(box.bytes("pr.pdf").equals(await server.bytes(`/api/executions/${ofBranch}/report.pdf?baseline=main`)));

    box.write("known.toml", 'known-issues = [{ test = "adds to the cart", link = "x" }]');
    for (const [args, wanted] of [
      [["pr.xml"], 0],
      [["pr.xml", "--gate=new"], 1],
      [["pr.xml", "--gate=new", "--config", box.path("known.toml")], 0],
      [["same.xml", "--gate=new", "--exit-code", "1"], 0],
      [["same.xml", "--gate=new", "--exit-code", "137"], 3],
      [["same.xml", "--gate"], 1],
      [["same.xml", "--comment", box.path("same.xml")], 2],
      [["same.xml", "--gate=new", "--key", "9", "--job", "first", "--jobs", "2"], 3],
      [["other.xml", "--gate=new", "--key", "9", "--job", "second", "--finish"], 0],
    ]) {
      const result = await publish(...args);
      assert.equal(result.status, wanted, `${args}\n${result.stdout}${result.stderr}`);
    }
  });

  test("the start of a failure is found beyond the executions that are shown", async () => {
    const ids = [];
    for (let day = 1; day <= 56; day++) {
      ids.push(await server.post(junit(day, { long: day > 3 ? "<failure/>" : "" }), query(day, { name: "Long" })));
    }
    const { runs, failingSince, lastPass } = await server.json(`/api/runs/${runId(ids[55], 1)}/history`);
    assert.deepEqual([runs.length, lastPass.runId, failingSince.runId], [50, runId(ids[2], 1), runId(ids[3], 1)]);
    assert.equal((await server.json("/api/cleanup", { method: "POST" })).historiesAdded, 0);
  });

  for (const [screen, options] of Object.entries(screens)) {
    const isQuick = screen === "light" && server.host === "serve";
    test(
      `the app leads from the changes to a test's and the suite's history: ${screen}`,
      isQuick ? {} : long,
      async (t) => {
        const id = await server.post(pullRequest, query(13, { branch: "fix-cart", build: "2" }));
        const app = await visitServer(t, browser, server, { key: server.admin, address: `#/suites/${id}`, ...options });
        const { page, report } = app;
        const { check, faults } = await inspector(page, `hosted-${screen}`);
        await app.rows.filter({ hasText: "adds to the cart" }).getByText("NEW FAILURE").waitFor();
        await check("compared");
        await app.link(/^1 new failure, 1 still failing/).click();
        await report.getByText("4.80 s, up from 1.10 s").waitFor();
        await check("changes");
        assert.match(`${(await app.export("Comment", "Export with changes")).bytes}`, /1 new failure/);

        await report.getByRole("link", { name: "applies a voucher" }).click();
        await report.getByText(/Failing since 8 Oct 2026/).waitFor();
        await check("run-with-history");
        await app.button("History").click();
        await report.getByText('test = "Checkout > applies a voucher"').waitFor();
        await check("test-history");
        await report.getByRole("link", { name: /^7 Oct 2026 \(commit/ }).click();
        await report.getByText("Passed in all 7 executions.").waitFor();
        assert.ok(page.url().endsWith(runId(ofMain[6], 2)));

        await page.goto(`${server.url}/#/suites/${ofMain[11]}/history`);
        await report.getByText("6.20 s, up from 1.50 s").waitFor();
        await check("suite-history");
        await report.getByText('test = "Checkout > shows the stock"').scrollIntoViewIfNeeded();
        await check("suite-history-tests");
        assert.deepEqual(faults, []);
      },
    );
  }

  test("a deleted execution leaves the history", async () => {
    await server.json(`/api/executions/${ofMain[7]}`, { method: "DELETE" });
    const { runs, failingSince } = await server.json(`/api/runs/${runId(ofMain[11], 2)}/history`);
    assert.deepEqual([runs.length, failingSince.commit], [11, commitOf(9)]);
  });
});
