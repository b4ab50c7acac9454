// An execution that several jobs add to is green only when all of them were, and says what it waits for.

import assert from "node:assert/strict";
import { test } from "node:test";

import { failing, passing, warnings } from "../support/artifacts.js";
import { eachHost, runId } from "../support/hosts.js";
import { root, scratch } from "../support/testprint.js";

eachHost((server) => {
  const record = (id) => server.json(`/api/executions/${id}`);
  const list = async (query) => (await server.json(`/api/executions?${query}`)).items;
  const open = async (json) => (await server.json("/api/executions/open", { json })).id;
  const shard = (id, name, body) => server.json(`/api/executions/${id}/shards/${name}`, { method: "PUT", body });
  const finish = (id) => server.json(`/api/executions/${id}/finish`, { method: "POST" });
  const recommendation = async (release, query = "") =>
    (await server.json(`/api/releases/${release}/report?${query}`)).recommendation;

  test("while jobs are missing nothing is all green, and it says how many have come", async () => {
    const id = await open({ key: "waits", jobs: 3, labels: { name: "Waits" } });
    assert.equal((await list("name=Waits"))[0].jobs, "0 of 3 jobs");
    for (const job of ["a", "b"]) await shard(id, job, passing(job));
    const [[card], summary] = [await list("name=Waits"), await server.json(`/api/executions/${id}/summary`)];
    assert.deepEqual(
      [card.jobs, card.counts.allGreen, (await record(id)).counts.allGreen],
      ["2 of 3 jobs", false, false],
    );
    assert.deepEqual(summary.reasons, ["The execution has not finished: it has the results of 2 of 3 jobs."]);
    await shard(id, "c", passing("c"));
    const [done] = await list("name=Waits");
    assert.deepEqual([done.jobs, done.counts.allGreen, done.status], [null, true, "passed"]);
  });

  test("a late job changes the address of no test", async () => {
    const id = await open({ key: "late" });
    const nameOf = async (number) => (await server.json(`/api/runs/${runId(id, number)}`)).name;
    await shard(id, "webkit", failing("first"));
    assert.equal(await nameOf(1), "first");
    await shard(id, "chromium", passing("second"));
    await shard(id, "webkit", passing("third"));
    await finish(id);
    assert.deepEqual([await nameOf(1), await nameOf(2), await nameOf(3)], ["first", "second", "third"]);
  });

  test("jobs with equal files each count, and a job's own repeat does not", async () => {
    const id = await open({ key: "equal", jobs: 3, minTests: 3 });
    for (const job of ["a", "a?exit-code=0", "b", "c"]) await shard(id, job, passing("same"));
    const { status, counts } = await record(id);
    assert.deepEqual([status, counts.total], ["passed", 3]);
  });

  test("a job that cannot read its own file keeps the execution from passing, until it sends one", async (t) => {
    const box = scratch(t, {
      "good.xml": passing("a"),
      "cut.xml": passing("b").slice(0, -9),
      "mended.xml": passing("b"),
    });
    for (const files of [["cut.xml"], ["absent.xml"], ["cut.xml", "mended.xml"]]) {
      const key = ["--key", `${files}`];
      await server.publish([box.path("good.xml"), ...key, "--job", "good"]);
      for (const file of files) {
        const { status } = await server.tryToPublish([box.path(file), ...key, "--job", "other"]);
        assert.equal(status, file === "mended.xml" ? 0 : 2);
      }
      const execution = await record((await server.publish([...key, "--finish"])).id);
      assert.equal(execution.status, files.length > 1 ? "passed" : "error");
      assert.match(warnings(execution), files.length > 1 ? /^$/ : /^other could not be read: .*(cut off|no such file)/);
    }
  });

  test("a job that began to publish and never ended keeps it from passing too", async () => {
    const id = await open({ key: "killed", job: "killed" });
    await shard(id, "good", passing("a"));
    assert.equal((await finish(id)).status, "error");
    assert.match(warnings(await record(id)), /The job killed began to publish, and its results never came/);
  });

  test("a page that is published beside the results is no job that died", async (t) => {
    const recorded = `${root}/tests/runners/recorded/playwright/passing`;
    const box = scratch(t, { "junit.xml": passing("a"), "coverage/index.html": "<html>92%</html>" });
    for (const inputs of [
      [`${recorded}/junit/junit.xml`, `${recorded}/html/playwright-report`],
      [box.path("junit.xml"), box.path("coverage")],
    ]) {
      const { id, stdout } = await server.publish(inputs);
      assert.match(stdout, /: passed\n/);
      assert.equal((await server.json(`/api/executions/${id}/files`)).reports.length, 1);
    }
  });

  test("labels are the same in any case, in reports, lists and keys", async () => {
    await server.post(passing("a"), "release=v5.0&environment=Prüfung&started-at=2026-10-01T00:00:00Z");
    await server.post(failing("b"), "release=5.0&environment=PRÜFUNG&name=Größe&started-at=2026-10-02T00:00:00Z");
    assert.equal(await recommendation("V5.0", "environment=prüfung"), "no-go");
    assert.equal((await list("release=V5.0&environment=prüfung")).length, 2);
    assert.equal((await list("name=GRÖSS")).length, 1);
    const releases = (await server.json("/api/releases")).items.filter(({ release }) => release.endsWith("5.0"));
    assert.deepEqual(
      releases.map(({ executions, environments }) => [executions, environments.length]),
      [[2, 1]],
    );
    const ids = ["v6", "6"].map((release) => open({ key: "spelt", labels: { release } }));
    assert.equal(await ids[0], await ids[1]);
  });
});
