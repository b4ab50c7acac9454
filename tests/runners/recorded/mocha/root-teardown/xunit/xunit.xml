<testsuite name="Mocha Tests" tests="1" failures="0" errors="1" skipped="-1" timestamp="Mon, 04 Jan 2027 17:41:23 GMT" time="0.003">
<testcase classname="first" name="passes" file="/builds/demo/test/first.js" time="0"/>
<testcase classname="" name="&#x22;after all&#x22; hook in &#x22;{root}&#x22;" file="undefined" time="0"><failure>no database
Error: no database
    at Context.&#x3C;anonymous&#x3E; (test/second.js:1:21)
    at process.processImmediate (node:internal/timers:504:21)</failure></testcase>
</testsuite>
