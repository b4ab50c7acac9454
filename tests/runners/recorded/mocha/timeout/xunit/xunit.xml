<testsuite name="Mocha Tests" tests="2" failures="0" errors="1" skipped="0" timestamp="Mon, 04 Jan 2027 17:41:48 GMT" time="0.209">
<testcase classname="first" name="passes" file="/builds/demo/test/first.js" time="0.003"/>
<testcase classname="second" name="hangs" file="/builds/demo/test/second.js" time="0.203"><failure>Timeout of 200ms exceeded. For async tests and hooks, ensure &#x22;done()&#x22; is called; if returning a Promise, ensure it resolves. (/builds/demo/test/second.js)
Error: Timeout of 200ms exceeded. For async tests and hooks, ensure &#x22;done()&#x22; is called; if returning a Promise, ensure it resolves. (/builds/demo/test/second.js)
    at listOnTimeout (node:internal/timers:605:17)
    at process.processTimers (node:internal/timers:541:7)</failure></testcase>
</testsuite>
