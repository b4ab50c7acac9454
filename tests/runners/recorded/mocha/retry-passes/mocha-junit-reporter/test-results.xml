<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Mocha Tests" time="0.008" tests="2" failures="0">
  <testsuite name="Root Suite" timestamp="2027-01-04T17:42:04" tests="0" time="0.000" failures="0">
  </testsuite>
  <testsuite name="first" timestamp="2027-01-04T17:42:04" tests="1" file="/builds/demo/test/first.js" time="0.005" failures="0">
    <testcase name="first passes" time="0.004" classname="passes">
    </testcase>
  </testsuite>
  <testsuite name="second" timestamp="2027-01-04T17:42:04" tests="1" file="/builds/demo/test/second.js" time="0.002" failures="0">
    <testcase name="second flaky" time="0.000" classname="flaky">
    </testcase>
  </testsuite>
</testsuites>