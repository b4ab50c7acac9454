<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Mocha Tests" time="0.008" tests="1" failures="1">
  <testsuite name="Root Suite" timestamp="2027-01-04T17:41:24" tests="0" time="0.000" failures="0">
  </testsuite>
  <testsuite name="first" timestamp="2027-01-04T17:41:24" tests="1" file="/builds/demo/test/first.js" time="0.007" failures="1">
    <testcase name="first passes" time="0.005" classname="passes">
    </testcase>
    <testcase name="&quot;after all&quot; hook in &quot;{root}&quot;" time="0.000" classname="&quot;after all&quot; hook in &quot;{root}&quot;">
      <failure message="no database" type="Error"><![CDATA[Error: no database
    at Context.<anonymous> (test/second.js:1:21)
    at process.processImmediate (node:internal/timers:504:21)]]></failure>
    </testcase>
  </testsuite>
</testsuites>