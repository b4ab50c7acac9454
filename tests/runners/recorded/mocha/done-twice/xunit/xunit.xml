<testsuite name="Mocha Tests" tests="2" failures="0" errors="1" skipped="-1" timestamp="Mon, 04 Jan 2027 17:42:29 GMT" time="0.022">
<testcase classname="first" name="passes" file="/builds/demo/test/first.js" time="0"/>
<testcase classname="second" name="ends twice" file="/builds/demo/test/second.js" time="0"><failure>done() called multiple times in test &#x3C;second ends twice&#x3E; of file /builds/demo/test/second.js
Error: done() called multiple times in test &#x3C;second ends twice&#x3E; of file /builds/demo/test/second.js
    at Context.&#x3C;anonymous&#x3E; (test/second.js:3:38)
    at process.processImmediate (node:internal/timers:504:21)</failure></testcase>
<testcase classname="second" name="ends twice" file="/builds/demo/test/second.js" time="0"><failure>done() called multiple times in test &#x3C;second ends twice&#x3E; of file /builds/demo/test/second.js
Error: done() called multiple times in test &#x3C;second ends twice&#x3E; of file /builds/demo/test/second.js
    at Context.&#x3C;anonymous&#x3E; (test/second.js:3:38)
    at process.processImmediate (node:internal/timers:504:21)</failure></testcase>
</testsuite>
