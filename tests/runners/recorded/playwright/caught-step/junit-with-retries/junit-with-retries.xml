<testsuites id="" name="" tests="2" failures="0" skipped="0" errors="0" time="1.7272020000000001">
<testsuite name="first.spec.js" timestamp="2027-01-04T17:40:16.900Z" hostname="" tests="1" failures="0" skipped="0" time="0.003" errors="0">
<testcase name="passes" classname="first.spec.js" time="0.003">
</testcase>
</testsuite>
<testsuite name="second.spec.js" timestamp="2027-01-04T17:40:16.900Z" hostname="" tests="1" failures="0" skipped="0" time="0.014" errors="0">
<testcase name="recovers" classname="second.spec.js" time="0.014">
</testcase>
</testsuite>
</testsuites>