<testsuites id="" name="" tests="2" failures="0" skipped="1" errors="0" time="10.006138">
<testsuite name="first.spec.js" timestamp="2027-01-04T17:39:17.325Z" hostname="" tests="1" failures="0" skipped="0" time="0.008" errors="0">
<testcase name="passes" classname="first.spec.js" time="0.008">
</testcase>
</testsuite>
<testsuite name="second.spec.js" timestamp="2027-01-04T17:39:17.325Z" hostname="" tests="1" failures="0" skipped="1" time="8.741" errors="0">
<testcase name="hangs" classname="second.spec.js">
<skipped>
</skipped>
</testcase>
</testsuite>
</testsuites>