<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Mocha Tests" time="0.051" tests="2" failures="0">
  <testsuite name="Root Suite" timestamp="2027-01-04T17:42:38" tests="0" time="0.000" failures="0">
  </testsuite>
  <testsuite name="first" timestamp="2027-01-04T17:42:38" tests="1" file="/builds/demo/test/first.js" time="0.004" failures="0">
    <testcase name="first passes" time="0.001" classname="passes">
    </testcase>
  </testsuite>
  <testsuite name="second" timestamp="2027-01-04T17:42:38" tests="1" file="/builds/demo/test/second.js" time="0.046" failures="0">
    <testcase name="second leaks" time="0.037" classname="leaks">
    </testcase>
  </testsuite>
</testsuites>