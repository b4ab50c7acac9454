<testsuite name="Mocha Tests" tests="2" failures="0" errors="1" skipped="0" timestamp="Mon, 04 Jan 2027 17:42:22 GMT" time="0.007">
<testcase classname="first" name="passes" file="/builds/demo/test/first.js" time="0.004"/>
<testcase classname="second" name="skips" file="/builds/demo/test/second.js" time="0"><failure>Pending test forbidden
Error: Pending test forbidden
    at process.processImmediate (node:internal/timers:504:21)</failure></testcase>
</testsuite>
