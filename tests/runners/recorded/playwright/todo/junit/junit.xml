<testsuites id="" name="" tests="2" failures="0" skipped="1" errors="0" time="1.6253990000000003">
<testsuite name="first.spec.js" timestamp="2027-01-04T17:39:54.208Z" hostname="" tests="1" failures="0" skipped="0" time="0.014" errors="0">
<testcase name="passes" classname="first.spec.js" time="0.014">
</testcase>
</testsuite>
<testsuite name="second.spec.js" timestamp="2027-01-04T17:39:54.208Z" hostname="" tests="1" failures="0" skipped="1" time="0" errors="0">
<testcase name="later" classname="second.spec.js">
<properties>
<property name="fixme" value="">
</property>
</properties>
<skipped>
</skipped>
</testcase>
</testsuite>
</testsuites>