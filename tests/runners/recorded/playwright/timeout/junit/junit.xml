<testsuites id="" name="" tests="2" failures="0" skipped="0" errors="1" time="1.5821530000000001">
<testsuite name="first.spec.js" timestamp="2027-01-04T17:39:12.453Z" hostname="" tests="1" failures="0" skipped="0" time="0.003" errors="0">
<testcase name="passes" classname="first.spec.js" time="0.003">
</testcase>
</testsuite>
<testsuite name="second.spec.js" timestamp="2027-01-04T17:39:12.453Z" hostname="" tests="1" failures="0" skipped="0" time="0.201" errors="1">
<testcase name="hangs" classname="second.spec.js" time="0.201">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/second-hangs/error-context.md]]
]]>
</system-out>
<error message="Test timeout of 200ms exceeded." type="Error">
<![CDATA[  second.spec.js:3:1 › hangs ───────────────────────────────────────────────────────────────────────

    Test timeout of 200ms exceeded.

    Error Context: test-results/second-hangs/error-context.md
]]>
</error>
</testcase>
</testsuite>
</testsuites>