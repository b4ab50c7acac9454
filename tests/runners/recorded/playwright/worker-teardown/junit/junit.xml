<testsuites id="" name="" tests="2" failures="0" skipped="0" errors="0" time="2.556244">
<testsuite name="first.spec.js" timestamp="2027-01-04T17:38:55.519Z" hostname="" tests="1" failures="0" skipped="0" time="0.007" errors="0">
<testcase name="passes" classname="first.spec.js" time="0.007">
</testcase>
</testsuite>
<testsuite name="second.spec.js" timestamp="2027-01-04T17:38:55.519Z" hostname="" tests="1" failures="0" skipped="0" time="0.005" errors="0">
<testcase name="query" classname="second.spec.js" time="0.005">
</testcase>
</testsuite>
</testsuites>