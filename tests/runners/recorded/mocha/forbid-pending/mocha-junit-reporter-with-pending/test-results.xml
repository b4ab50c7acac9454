<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Mocha Tests" time="0.012" tests="2" failures="1">
  <testsuite name="Root Suite" timestamp="2027-01-04T17:42:24" tests="0" time="0.000" failures="0">
  </testsuite>
  <testsuite name="first" timestamp="2027-01-04T17:42:24" tests="1" file="/builds/demo/test/first.js" time="0.007" failures="0">
    <testcase name="first passes" time="0.005" classname="passes">
    </testcase>
  </testsuite>
  <testsuite name="second" timestamp="2027-01-04T17:42:24" tests="1" file="/builds/demo/test/second.js" time="0.004" failures="1">
    <testcase name="second skips" time="0.000" classname="skips">
      <failure message="Pending test forbidden" type="Error"><![CDATA[Error: Pending test forbidden
    at process.processImmediate (node:internal/timers:504:21)]]></failure>
    </testcase>
  </testsuite>
</testsuites>