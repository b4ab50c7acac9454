<testsuite name="Mocha Tests" tests="1" failures="0" errors="0" skipped="0" timestamp="Mon, 04 Jan 2027 17:41:28 GMT" time="0.006">
<testcase classname="first" name="passes" file="/builds/demo/test/first.js" time="0"/>
</testsuite>
