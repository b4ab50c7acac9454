<testsuites id="" name="" tests="3" failures="0" skipped="1" errors="1" time="1.746652">
<testsuite name="first.spec.js" timestamp="2027-01-04T17:38:37.227Z" hostname="" tests="1" failures="0" skipped="0" time="0.004" errors="0">
<testcase name="passes" classname="first.spec.js" time="0.004">
</testcase>
</testsuite>
<testsuite name="second.spec.js" timestamp="2027-01-04T17:38:37.227Z" hostname="" tests="2" failures="0" skipped="1" time="0" errors="1">
<testcase name="query" classname="second.spec.js" time="0">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/second-query/error-context.md]]
]]>
</system-out>
<error message="no database" type="Error">
<![CDATA[  second.spec.js:3:1 › query ───────────────────────────────────────────────────────────────────────

    Error: no database

      1 | const { test, expect } = require("@playwright/test");
    > 2 | test.beforeAll(() => { throw new Error("no database"); });
        |                              ^
      3 | test("query", () => {});
      4 | test("update", () => {});
      5 |
        at /builds/demo/second.spec.js:2:30

    Error Context: test-results/second-query/error-context.md
]]>
</error>
</testcase>
<testcase name="update" classname="second.spec.js">
<skipped>
</skipped>
</testcase>
</testsuite>
</testsuites>