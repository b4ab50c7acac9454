<?xml version="1.0" encoding="utf-8" standalone="no"?>
<!--This file represents the results of running a test suite-->
<test-results name="/builds/demo/Demo.dll" total="2" errors="0" failures="1" not-run="0" inconclusive="0" ignored="0" skipped="0" invalid="0" date="2027-01-04" time="17:32:21">
  <environment nunit-version="2.6.4.0" clr-version="4.0.30319.42000" os-version="Unix 7.3.0.892" platform="Unix" cwd="/builds/demo" machine-name="ci" user="ci" user-domain="ci" />
  <culture-info current-culture="" current-uiculture="" />
  <test-suite type="Assembly" name="/builds/demo/Demo.dll" executed="True" result="Failure" success="False" time="0.123" asserts="0">
    <results>
      <test-suite type="Namespace" name="Shop" executed="True" result="Failure" success="False" time="0.111" asserts="0">
        <results>
          <test-suite type="Namespace" name="Tests" executed="True" result="Failure" success="False" time="0.111" asserts="0">
            <results>
              <test-suite type="TestFixture" name="First" executed="True" result="Success" success="True" time="0.047" asserts="0">
                <results>
                  <test-case name="Shop.Tests.First.Passes" executed="True" result="Success" success="True" time="0.026" asserts="0" />
                </results>
              </test-suite>
              <test-suite type="TestFixture" name="Second" executed="True" result="Failure" success="False" time="0.044" asserts="0">
                <results>
                  <test-case name="Shop.Tests.Second.Fails" executed="True" result="Failure" success="False" time="0.021" asserts="1">
                    <failure>
                      <message><![CDATA[  Expected: 1
  But was:  2
]]></message>
                      <stack-trace><![CDATA[at Shop.Tests.Second.Fails () [0x00000] in <4355a9a6f2e94fb680d89f77ed51f322>:0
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