<testsuite name="Mocha Tests" tests="3" failures="0" errors="1" skipped="-1" timestamp="Mon, 04 Jan 2027 17:41:18 GMT" time="0.003">
<testcase classname="first" name="passes" file="/builds/demo/test/first.js" time="0.001"/>
<testcase classname="second" name="query" file="/builds/demo/test/second.js" time="0"/>
<testcase classname="second" name="update" file="/builds/demo/test/second.js" time="0"/>
<testcase classname="second" name="&#x22;after all&#x22; hook for &#x22;update&#x22;" file="/builds/demo/test/second.js" time="0"><failure>no database
Error: no database
    at Context.&#x3C;anonymous&#x3E; (test/second.js:3:21)
    at process.processImmediate (node:internal/timers:504:21)</failure></testcase>
</testsuite>
