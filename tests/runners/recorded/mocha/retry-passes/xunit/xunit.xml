<testsuite name="Mocha Tests" tests="2" failures="0" errors="0" skipped="0" timestamp="Mon, 04 Jan 2027 17:42:04 GMT" time="0.006">
<testcase classname="first" name="passes" file="/builds/demo/test/first.js" time="0.003"/>
<testcase classname="second" name="flaky" file="/builds/demo/test/second.js" time="0"/>
</testsuite>
