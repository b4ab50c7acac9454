<?xml version="1.0" encoding="utf-8" standalone="no"?>
<!--This file represents the results of running a test suite-->
<test-results name="/builds/demo/Demo.dll" total="2" errors="1" failures="0" not-run="0" inconclusive="0" ignored="0" skipped="0" invalid="0" date="2027-01-04" time="17:32:24">
  <environment nunit-version="2.6.4.0" clr-version="4.0.30319.42000" os-version="Unix 7.3.0.892" platform="Unix" cwd="/builds/demo" machine-name="ci" user="ci" user-domain="ci" />
  <culture-info current-culture="" current-uiculture="" />
  <test-suite type="Assembly" name="/builds/demo/Demo.dll" executed="True" result="Failure" success="False" time="0.088" asserts="0">
    <results>
      <test-suite type="Namespace" name="Shop" executed="True" result="Failure" success="False" time="0.081" asserts="0">
        <results>
          <test-suite type="Namespace" name="Tests" executed="True" result="Failure" success="False" time="0.069" asserts="0">
            <results>
              <test-suite type="TestFixture" name="First" executed="True" result="Success" success="True" time="0.045" asserts="0">
                <results>
                  <test-case name="Shop.Tests.First.Passes" executed="True" result="Success" success="True" time="0.022" asserts="0" />
                </results>
              </test-suite>
              <test-suite type="TestFixture" name="Second" executed="True" result="Failure" success="False" time="0.022" asserts="0">
                <results>
                  <test-case name="Shop.Tests.Second.Throws" executed="True" result="Error" success="False" time="0.007" asserts="0">
                    <failure>
                      <message><![CDATA[System.InvalidOperationException : no database]]></message>
                      <stack-trace><![CDATA[at Shop.Tests.Second.Throws () [0x00000] in <41f286e0d9c44c579f92f9c5743864dc>:0
at (wrapper managed-to-native) System.Reflection.RuntimeMethodInfo.InternalInvoke(System.Reflection.RuntimeMethodInfo,object,object[],System.Exception&)
at System.Reflection.RuntimeMethodInfo.Invoke (System.Object obj, System.Reflection.BindingFlags invokeAttr, System.Reflection.Binder binder, System.Object[] parameters, System.Globalization.CultureInfo culture) [0x0007c] in <12b418a7818c4ca0893feeaaf67f1e7f>:0
]]></stack-trace>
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