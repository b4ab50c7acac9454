<testsuites id="" name="" tests="3" failures="0" skipped="1" errors="0" time="0.994006">
<testsuite name="first.spec.js" timestamp="2027-01-04T17:38:14.073Z" hostname="" tests="1" failures="0" skipped="0" time="0.003" errors="0">
<testcase name="passes" classname="first.spec.js" time="0.003">
</testcase>
</testsuite>
<testsuite name="second.spec.js" timestamp="2027-01-04T17:38:14.073Z" hostname="" tests="2" failures="0" skipped="1" time="0.004" errors="0">
<testcase name="group › nested" classname="second.spec.js" time="0.004">
</testcase>
<testcase name="group › skipped" classname="second.spec.js">
<properties>
<property name="skip" value="">
</property>
</properties>
<skipped>
</skipped>
</testcase>
</testsuite>
</testsuites>