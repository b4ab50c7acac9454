<testsuite name="Mocha Tests" tests="2" failures="0" errors="0" skipped="0" timestamp="Mon, 04 Jan 2027 17:42:37 GMT" time="0.031">
<testcase classname="first" name="passes" file="/builds/demo/test/first.js" time="0.004"/>
<testcase classname="second" name="leaks" file="/builds/demo/test/second.js" time="0.025"/>
</testsuite>
