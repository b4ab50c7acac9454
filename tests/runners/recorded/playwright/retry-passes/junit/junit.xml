<testsuites id="" name="" tests="2" failures="0" skipped="0" errors="0" time="2.8496339999999996">
<testsuite name="first.spec.js" timestamp="2027-01-04T17:39:33.747Z" hostname="" tests="1" failures="0" skipped="0" time="0.003" errors="0">
<testcase name="passes" classname="first.spec.js" time="0.003">
</testcase>
</testsuite>
<testsuite name="second.spec.js" timestamp="2027-01-04T17:39:33.747Z" hostname="" tests="1" failures="0" skipped="0" time="0.028" errors="0">
<testcase name="flaky" classname="second.spec.js" time="0.028">
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/second-flaky/error-context.md]]
]]>
</system-out>
</testcase>
</testsuite>
</testsuites>