<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Mocha Tests" time="0.007" tests="2" failures="0" skipped="1">
  <testsuite name="Root Suite" timestamp="2027-01-04T17:40:50" tests="0" time="0.000" failures="0">
  </testsuite>
  <testsuite name="first" timestamp="2027-01-04T17:40:50" tests="1" file="/builds/demo/test/first.js" time="0.005" failures="0">
    <testcase name="first passes" time="0.005" classname="passes">
    </testcase>
  </testsuite>
  <testsuite name="second" timestamp="2027-01-04T17:40:50" tests="1" file="/builds/demo/test/second.js" time="0.001" failures="0" skipped="1">
    <testcase name="second skipped" time="0.000" classname="skipped">
      <skipped/>
    </testcase>
  </testsuite>
</testsuites>