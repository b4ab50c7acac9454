<testsuites id="" name="" tests="3" failures="1" skipped="1" errors="0" time="1.892029">
<testsuite name="first.spec.js" timestamp="2027-01-04T17:40:22.177Z" hostname="" tests="1" failures="0" skipped="0" time="0.008" errors="0">
<testcase name="passes" classname="first.spec.js" time="0.008">
</testcase>
</testsuite>
<testsuite name="second.spec.js" timestamp="2027-01-04T17:40:22.177Z" hostname="" tests="2" failures="1" skipped="1" time="0.024" errors="0">
<testcase name="fails" classname="second.spec.js" time="0.024">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/second-fails/error-context.md]]
]]>
</system-out>
<failure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe">
<![CDATA[  second.spec.js:2:1 › fails ───────────────────────────────────────────────────────────────────────

    Error: expect(received).toBe(expected) // Object.is equality

    Expected: 2
    Received: 1

      1 | const { test, expect } = require("@playwright/test");
    > 2 | test("fails", () => expect(1).toBe(2));
        |                               ^
      3 | test("later", () => {});
      4 |
        at /builds/demo/second.spec.js:2:31

    Error Context: test-results/second-fails/error-context.md
]]>
</failure>
</testcase>
<testcase name="later" classname="second.spec.js">
<skipped>
</skipped>
</testcase>
</testsuite>
</testsuites>