<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Mocha Tests" time="0.218" tests="2" failures="1">
  <testsuite name="Root Suite" timestamp="2027-01-04T17:41:49" tests="0" time="0.000" failures="0">
  </testsuite>
  <testsuite name="first" timestamp="2027-01-04T17:41:49" tests="1" file="/builds/demo/test/first.js" time="0.003" failures="0">
    <testcase name="first passes" time="0.000" classname="passes">
    </testcase>
  </testsuite>
  <testsuite name="second" timestamp="2027-01-04T17:41:49" tests="1" file="/builds/demo/test/second.js" time="0.205" failures="1">
    <testcase name="second hangs" time="0.204" classname="hangs">
      <failure message="Timeout of 200ms exceeded. For async tests and hooks, ensure &quot;done()&quot; is called; if returning a Promise, ensure it resolves. (/builds/demo/test/second.js)" type="Error"><![CDATA[Error: Timeout of 200ms exceeded. For async tests and hooks, ensure "done()" is called; if returning a Promise, ensure it resolves. (/builds/demo/test/second.js)
    at listOnTimeout (node:internal/timers:605:17)
    at process.processTimers (node:internal/timers:541:7)]]></failure>
    </testcase>
  </testsuite>
</testsuites>