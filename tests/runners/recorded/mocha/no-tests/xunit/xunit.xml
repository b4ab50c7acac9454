<testsuite name="Mocha Tests" tests="0" failures="0" errors="0" skipped="0" timestamp="Mon, 04 Jan 2027 17:42:50 GMT" time="0">
</testsuite>
