<?xml version="1.0" encoding="utf-8" standalone="no"?>
<!--This file represents the results of running a test suite-->
<test-results name="/builds/demo/Demo.dll" total="1" errors="0" failures="0" not-run="0" inconclusive="0" ignored="0" skipped="0" invalid="0" date="2027-01-04" time="17:32:39">
  <environment nunit-version="2.6.4.0" clr-version="4.0.30319.42000" os-version="Unix 7.3.0.892" platform="Unix" cwd="/builds/demo" machine-name="ci" user="ci" user-domain="ci" />
  <culture-info current-culture="" current-uiculture="" />
  <test-suite type="Assembly" name="/builds/demo/Demo.dll" executed="True" result="Failure" success="False" time="0.115" asserts="0">
    <results>
      <test-suite type="Namespace" name="Shop" executed="True" result="Failure" success="False" time="0.099" asserts="0">
        <results>
          <test-suite type="SetUpFixture" name="Tests" executed="True" result="Failure" success="False" time="0.096" asserts="0">
            <results>
              <test-suite type="TestFixture" name="First" executed="True" result="Success" success="True" time="0.069" asserts="0">
                <results>
                  <test-case name="Shop.Tests.First.Passes" executed="True" result="Success" success="True" time="0.046" asserts="0" />
                </results>
              </test-suite>
            </results>
          </test-suite>
        </results>
      </test-suite>
    </results>
  </test-suite>
</test-results>