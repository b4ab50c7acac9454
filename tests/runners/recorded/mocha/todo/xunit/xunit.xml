<testsuite name="Mocha Tests" tests="2" failures="0" errors="0" skipped="1" timestamp="Mon, 04 Jan 2027 17:42:16 GMT" time="0.004">
<testcase classname="first" name="passes" file="/builds/demo/test/first.js" time="0.002"/>
<testcase classname="second" name="later" file="/builds/demo/test/second.js" time="0"><skipped/></testcase>
</testsuite>
