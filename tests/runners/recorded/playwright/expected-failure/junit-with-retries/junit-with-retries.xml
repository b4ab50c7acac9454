<testsuites id="" name="" tests="2" failures="0" skipped="0" errors="0" time="1.7930039999999998">
<testsuite name="first.spec.js" timestamp="2027-01-04T17:39:59.109Z" hostname="" tests="1" failures="0" skipped="0" time="0.004" errors="0">
<testcase name="passes" classname="first.spec.js" time="0.004">
</testcase>
</testsuite>
<testsuite name="second.spec.js" timestamp="2027-01-04T17:39:59.109Z" hostname="" tests="1" failures="0" skipped="0" time="0.02" errors="0">
<testcase name="known" classname="second.spec.js" time="0.02">
<properties>
<property name="fail" value="">
</property>
</properties>
<system-out>
<![CDATA[
[[ATTACHMENT|test-results/second-known/error-context.md]]
]]>
</system-out>
</testcase>
</testsuite>
</testsuites>