<testsuites id="" name="" tests="2" failures="1" skipped="0" errors="0" time="1.8552489999999997">
<testsuite name="first.spec.js" timestamp="2027-01-04T17:40:11.287Z" hostname="" tests="1" failures="0" skipped="0" time="0.014" errors="0">
<testcase name="passes" classname="first.spec.js" time="0.014">
</testcase>
</testsuite>
<testsuite name="second.spec.js" timestamp="2027-01-04T17:40:11.287Z" hostname="" tests="1" failures="1" skipped="0" time="0.024" errors="0">
<testcase name="soft" classname="second.spec.js" time="0.024">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/second-soft/error-context.md]]
]]>
</system-out>
<failure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe">
<![CDATA[  second.spec.js:2:1 › soft ────────────────────────────────────────────────────────────────────────

    Error: expect(received).toBe(expected) // Object.is equality

    Expected: 2
    Received: 1

      1 | const { test, expect } = require("@playwright/test");
    > 2 | test("soft", () => expect.soft(1).toBe(2));
        |                                   ^
      3 |
        at /builds/demo/second.spec.js:2:35

    Error Context: test-results/second-soft/error-context.md
]]>
</failure>
</testcase>
</testsuite>
</testsuites>