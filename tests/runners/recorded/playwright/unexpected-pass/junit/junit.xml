<testsuites id="" name="" tests="2" failures="1" skipped="0" errors="0" time="2.1254139999999997">
<testsuite name="first.spec.js" timestamp="2027-01-04T17:40:04.944Z" hostname="" tests="1" failures="0" skipped="0" time="0.013" errors="0">
<testcase name="passes" classname="first.spec.js" time="0.013">
</testcase>
</testsuite>
<testsuite name="second.spec.js" timestamp="2027-01-04T17:40:04.944Z" hostname="" tests="1" failures="1" skipped="0" time="0.001" errors="0">
<testcase name="fixed" classname="second.spec.js" time="0.001">
<properties>
<property name="fail" value="">
</property>
</properties>
<failure message="second.spec.js:2:6 fixed" type="FAILURE">
<![CDATA[  second.spec.js:2:6 › fixed ───────────────────────────────────────────────────────────────────────

    Expected to fail, but passed.
]]>
</failure>
</testcase>
</testsuite>
</testsuites>