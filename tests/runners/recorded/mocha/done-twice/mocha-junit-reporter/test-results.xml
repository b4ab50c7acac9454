<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Mocha Tests" time="0.008" tests="2" failures="1">
  <testsuite name="Root Suite" timestamp="2027-01-04T17:42:30" tests="0" time="0.000" failures="0">
  </testsuite>
  <testsuite name="first" timestamp="2027-01-04T17:42:30" tests="1" file="/builds/demo/test/first.js" time="0.002" failures="0">
    <testcase name="first passes" time="0.000" classname="passes">
    </testcase>
  </testsuite>
  <testsuite name="second" timestamp="2027-01-04T17:42:30" tests="1" file="/builds/demo/test/second.js" time="0.005" failures="1">
    <testcase name="second ends twice" time="0.001" classname="ends twice">
    </testcase>
    <testcase name="second ends twice" time="0.001" classname="ends twice">
      <failure message="done() called multiple times in test &lt;second ends twice&gt; of file /builds/demo/test/second.js" type="Error"><![CDATA[Error: done() called multiple times in test <second ends twice> of file /builds/demo/test/second.js
    at Context.<anonymous> (test/second.js:3:38)
    at process.processImmediate (node:internal/timers:504:21)]]></failure>
    </testcase>
  </testsuite>
</testsuites>