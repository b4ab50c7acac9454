<testsuites id="" name="" tests="3" failures="0" skipped="2" errors="0" time="1.2442809999999997">
<testsuite name="first.spec.js" timestamp="2027-01-04T17:39:29.912Z" hostname="" tests="1" failures="0" skipped="0" time="0.008" errors="0">
<testcase name="passes" classname="first.spec.js" time="0.008">
</testcase>
</testsuite>
<testsuite name="second.spec.js" timestamp="2027-01-04T17:39:29.912Z" hostname="" tests="2" failures="0" skipped="2" time="0.004" errors="0">
<testcase name="waits" classname="second.spec.js">
<skipped>
</skipped>
</testcase>
<testcase name="later" classname="second.spec.js">
<skipped>
</skipped>
</testcase>
</testsuite>
</testsuites>