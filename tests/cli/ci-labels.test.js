import assert from "node:assert/strict";
import { test } from "node:test";

import { passing } from "../support/artifacts.js";
import { scratch } from "../support/testprint.js";

const github = {
  GITHUB_ACTIONS: "true",
  GITHUB_WORKFLOW: "Nightly",
  GITHUB_SHA: "9f2c1ab",
  GITHUB_REF: "refs/heads/feature/pay",
  GITHUB_HEAD_REF: "",
  GITHUB_RUN_NUMBER: "41",
  GITHUB_RUN_ATTEMPT: "1",
  GITHUB_RUN_ID: "900",
  GITHUB_EVENT_NAME: "push",
  GITHUB_SERVER_URL: "https://ci.example",
  GITHUB_REPOSITORY: "acme/shop",
};
const gitlab = {
  GITLAB_CI: "true",
  CI_JOB_NAME: "Nightly 1/3",
  CI_JOB_GROUP_NAME: "Nightly",
  CI_COMMIT_SHA: "9f2c1ab",
  CI_MERGE_REQUEST_SOURCE_BRANCH_NAME: "feature/pay",
  CI_PIPELINE_ID: "41",
  CI_PIPELINE_SOURCE: "merge_request_event",
  CI_JOB_URL: "https://ci.example/acme/shop/-/jobs/900",
};
const jenkins = {
  JENKINS_URL: "https://ci.example/",
  JOB_NAME: "Nightly",
  GIT_COMMIT: "9f2c1ab",
  GIT_BRANCH: "origin/feature/pay",
  BUILD_NUMBER: "41",
  BUILD_URL: "https://ci.example/job/Nightly/41/",
};
const azure = {
  TF_BUILD: "True",
  BUILD_DEFINITIONNAME: "Nightly",
  BUILD_SOURCEVERSION: "9f2c1ab",
  BUILD_SOURCEBRANCH: "refs/heads/feature/pay",
  BUILD_BUILDNUMBER: "41",
  BUILD_BUILDID: "900",
  BUILD_REASON: "IndividualCI",
  SYSTEM_COLLECTIONURI: "https://ci.example/acme/",
  SYSTEM_TEAMPROJECT: "Web shop",
};

function labels(t, env, ...options) {
  const box = scratch(t, { "junit.xml": passing("a") });
  const { data } = JSON.parse(box.run(["export", "junit.xml", "--json", "-", ...options], { env }).stdout);
  const { name, commit, branch, build, trigger, buildUrl } = data;
  return { name, commit, branch, build, trigger, buildUrl };
}

test("each system's variables become labels", (t) => {
  const common = { name: "Nightly", commit: "9f2c1ab", branch: "feature/pay", build: "41" };
  for (const [env, trigger, buildUrl] of [
    [github, "push", "https://ci.example/acme/shop/actions/runs/900"],
    [gitlab, "merge_request_event", gitlab.CI_JOB_URL],
    [jenkins, null, jenkins.BUILD_URL],
    [{ ...jenkins, JENKINS_URL: "", BUILD_URL: "", JENKINS_HOME: "/var/jenkins" }, null, null],
    [
      { ...jenkins, JOB_NAME: "Nightly/PR-7", BRANCH_NAME: "PR-7", CHANGE_BRANCH: "feature/pay" },
      null,
      jenkins.BUILD_URL,
    ],
    [azure, "IndividualCI", "https://ci.example/acme/Web%20shop/_build/results?buildId=900"],
  ]) {
    assert.deepEqual(labels(t, env), { ...common, trigger, buildUrl });
  }
});

test("a pull request gives its source branch, and a tag gives none", (t) => {
  for (const [env, branch] of [
    [{ ...github, GITHUB_REF: "refs/pull/7/merge", GITHUB_HEAD_REF: "fix" }, "fix"],
    [{ ...github, GITHUB_REF: "refs/pull/7/merge", GITHUB_HEAD_REF: "main", GITHUB_BASE_REF: "next" }, "pull/7/main"],
    [
      { ...github, GITHUB_REF: "refs/pull/7/merge", GITHUB_HEAD_REF: "trunk", GITHUB_BASE_REF: "trunk" },
      "pull/7/trunk",
    ],
    [{ GITLAB_CI: "true", CI_MERGE_REQUEST_SOURCE_BRANCH_NAME: "main", CI_MERGE_REQUEST_IID: "7" }, "pull/7/main"],
    [{ JENKINS_HOME: "/jenkins", CHANGE_BRANCH: "master", CHANGE_ID: "7" }, "pull/7/master"],
    [{ JENKINS_HOME: "/jenkins", CHANGE_BRANCH: "Main", CHANGE_ID: "7" }, "pull/7/Main"],
    [
      { TF_BUILD: "True", SYSTEM_PULLREQUEST_SOURCEBRANCH: "refs/heads/main", SYSTEM_PULLREQUEST_PULLREQUESTID: "7" },
      "pull/7/main",
    ],
    [{ ...azure, BUILD_SOURCEBRANCH: "refs/pull/7/merge", SYSTEM_PULLREQUEST_SOURCEBRANCH: "refs/heads/fix" }, "fix"],
    [{ ...github, GITHUB_REF: "refs/tags/v1" }, null],
    [{ GITLAB_CI: "true", CI_COMMIT_REF_NAME: "v1", CI_COMMIT_TAG: "v1" }, null],
  ]) {
    assert.equal(labels(t, env).branch, branch);
  }
});

test("a second attempt is a build of its own", (t) => {
  const { build, buildUrl } = labels(t, { ...github, GITHUB_RUN_ATTEMPT: "2" });
  assert.deepEqual([build, buildUrl], ["41.2", "https://ci.example/acme/shop/actions/runs/900/attempts/2"]);
});

test("flags outrank the variables, which count only inside their system", (t) => {
  const { name, commit } = labels(t, github, "--name", "Smoke");
  assert.deepEqual([name, commit], ["Smoke", "9f2c1ab"]);
  assert.equal(labels(t, { BUILD_NUMBER: "41", JOB_NAME: "Nightly" }).build, null);
});

test("an export or bundle that is read back in CI does not change", (t) => {
  const box = scratch(t, { "junit.xml": passing("a") });
  box.export("junit.xml", "--json", "run.json", "--bundle", "run.zip");
  for (const input of ["run.json", "run.zip"]) {
    assert.equal(box.run(["export", input, "--json", "-"], { env: github }).stdout, box.text("run.json"));
  }
});
