<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Mocha Tests" time="0.037" tests="2" failures="0">
  <testsuite name="Root Suite" timestamp="2027-01-04T17:42:37" tests="0" time="0.000" failures="0">
  </testsuite>
  <testsuite name="first" timestamp="2027-01-04T17:42:37" tests="1" file="/builds/demo/test/first.js" time="0.001" failures="0">
    <testcase name="first passes" time="0.001" classname="passes">
    </testcase>
  </testsuite>
  <testsuite name="second" timestamp="2027-01-04T17:42:37" tests="1" file="/builds/demo/test/second.js" time="0.026" failures="0">
    <testcase name="second leaks" time="0.022" classname="leaks">
    </testcase>
  </testsuite>
</testsuites>