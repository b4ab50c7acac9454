<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Mocha Tests" time="0.005" tests="3" failures="1">
  <testsuite name="Root Suite" timestamp="2027-01-04T17:41:14" tests="0" time="0.000" failures="0">
  </testsuite>
  <testsuite name="first" timestamp="2027-01-04T17:41:14" tests="1" file="/builds/demo/test/first.js" time="0.003" failures="0">
    <testcase name="first passes" time="0.000" classname="passes">
    </testcase>
  </testsuite>
  <testsuite name="second" timestamp="2027-01-04T17:41:14" tests="2" file="/builds/demo/test/second.js" time="0.001" failures="1">
    <testcase name="second &quot;before all&quot; hook for &quot;query&quot;" time="0.000" classname="&quot;before all&quot; hook for &quot;query&quot;">
      <failure message="no database" type="Error"><![CDATA[Error: no database
    at Context.<anonymous> (test/second.js:3:22)
    at process.processImmediate (node:internal/timers:504:21)]]></failure>
    </testcase>
  </testsuite>
</testsuites>