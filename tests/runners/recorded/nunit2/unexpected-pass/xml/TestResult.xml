<?xml version="1.0" encoding="utf-8" standalone="no"?>
<!--This file represents the results of running a test suite-->
<test-results name="/builds/demo/Demo.dll" total="2" errors="0" failures="1" not-run="0" inconclusive="0" ignored="0" skipped="0" invalid="0" date="2027-01-04" time="17:32:56">
  <environment nunit-version="2.6.4.0" clr-version="4.0.30319.42000" os-version="Unix 7.3.0.892" platform="Unix" cwd="/builds/demo" machine-name="ci" user="ci" user-domain="ci" />
  <culture-info current-culture="" current-uiculture="" />
  <test-suite type="Assembly" name="/builds/demo/Demo.dll" executed="True" result="Failure" success="False" time="0.091" asserts="0">
    <results>
      <test-suite type="Namespace" name="Shop" executed="True" result="Failure" success="False" time="0.072" asserts="0">
        <results>
          <test-suite type="Namespace" name="Tests" executed="True" result="Failure" success="False" time="0.063" asserts="0">
            <results>
              <test-suite type="TestFixture" name="First" executed="True" result="Success" success="True" time="0.050" asserts="0">
                <results>
                  <test-case name="Shop.Tests.First.Passes" executed="True" result="Success" success="True" time="0.025" asserts="0" />
                </results>
              </test-suite>
              <test-suite type="TestFixture" name="Second" executed="True" result="Failure" success="False" time="0.002" asserts="0">
                <results>
                  <test-case name="Shop.Tests.Second.Known" executed="True" result="Failure" success="False" time="0.000" asserts="0">
                    <failure>
                      <message><![CDATA[System.InvalidOperationException was expected]]></message>
                      <stack-trace />
                    </failure>
                  </test-case>
                </results>
              </test-suite>
            </results>
          </test-suite>
        </results>
      </test-suite>
    </results>
  </test-suite>
</test-results>