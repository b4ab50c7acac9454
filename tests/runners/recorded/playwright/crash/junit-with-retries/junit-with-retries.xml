<testsuites id="" name="" tests="2" failures="0" skipped="0" errors="1" time="1.2715509999999999">
<testsuite name="first.spec.js" timestamp="2027-01-04T17:39:08.249Z" hostname="" tests="1" failures="0" skipped="0" time="0.003" errors="0">
<testcase name="passes" classname="first.spec.js" time="0.003">
</testcase>
</testsuite>
<testsuite name="second.spec.js" timestamp="2027-01-04T17:39:08.249Z" hostname="" tests="1" failures="0" skipped="0" time="0" errors="1">
<testcase name="crashes" classname="second.spec.js" time="0">
<error message="worker process exited unexpectedly (code=null, signal=SIGKILL)" type="Error">
<![CDATA[  second.spec.js:2:1 › crashes ─────────────────────────────────────────────────────────────────────

    Error: worker process exited unexpectedly (code=null, signal=SIGKILL)
]]>
</error>
</testcase>
</testsuite>
</testsuites>