<testsuite name="Mocha Tests" tests="2" failures="0" errors="1" skipped="0" timestamp="Mon, 04 Jan 2027 17:40:55 GMT" time="0.008">
<testcase classname="first" name="passes" file="/builds/demo/test/first.js" time="0"/>
<testcase classname="second" name="fails" file="/builds/demo/test/second.js" time="0.001"><failure>1 == 2

      + expected - actual

      -1
      +2
      
AssertionError [ERR_ASSERTION]: 1 == 2
    at Context.&#x3C;anonymous&#x3E; (test/second.js:3:26)
    at process.processImmediate (node:internal/timers:504:21)</failure></testcase>
</testsuite>
