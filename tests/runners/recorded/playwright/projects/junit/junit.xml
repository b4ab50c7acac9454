<testsuites id="" name="" tests="2" failures="0" skipped="0" errors="0" time="1.94812">
<testsuite name="first.spec.js" timestamp="2027-01-04T17:38:16.825Z" hostname="desktop" tests="1" failures="0" skipped="0" time="0.003" errors="0">
<testcase name="passes" classname="first.spec.js" time="0.003">
</testcase>
</testsuite>
<testsuite name="first.spec.js" timestamp="2027-01-04T17:38:16.825Z" hostname="phone" tests="1" failures="0" skipped="0" time="0.003" errors="0">
<testcase name="passes" classname="first.spec.js" time="0.003">
</testcase>
</testsuite>
</testsuites>