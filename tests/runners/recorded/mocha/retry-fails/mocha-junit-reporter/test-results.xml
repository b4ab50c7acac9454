<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Mocha Tests" time="0.034" tests="2" failures="1">
  <testsuite name="Root Suite" timestamp="2027-01-04T17:42:11" tests="0" time="0.000" failures="0">
  </testsuite>
  <testsuite name="first" timestamp="2027-01-04T17:42:11" tests="1" file="/builds/demo/test/first.js" time="0.010" failures="0">
    <testcase name="first passes" time="0.000" classname="passes">
    </testcase>
  </testsuite>
  <testsuite name="second" timestamp="2027-01-04T17:42:11" tests="1" file="/builds/demo/test/second.js" time="0.023" failures="1">
    <testcase name="second fails" time="0.000" classname="fails">
      <failure message="1 == 2" type="AssertionError"><![CDATA[AssertionError [ERR_ASSERTION]: 1 == 2
    at Context.<anonymous> (test/second.js:3:26)
    at process.processImmediate (node:internal/timers:504:21)

      + expected - actual

      -1
      +2
      ]]></failure>
    </testcase>
  </testsuite>
</testsuites>