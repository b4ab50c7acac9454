const source = (body) => `using System;\nusing NUnit.Framework;\nnamespace Shop.Tests {\n${body}\n}`;
const second = (body) => source(`[TestFixture] public class Second {\n${body}\n}`);

export const base = { "First.cs": source("[TestFixture] public class First { [Test] public void Passes() {} }") };
export const file = "Second.cs";

const throws = '{ throw new InvalidOperationException("no database"); }';
const hook = (name) => second(`[${name}] public void Hook() ${throws}\n[Test] public void Query() {}`);
const globalHook = (name) => source(`[SetUpFixture] public class Hooks { [${name}] public void Hook() ${throws} }`);

export const cases = {
  passing: second('[TestCase(1.5), TestCase(2.5), Category("sums")] public void Row(double n) {}'),
  disabled: second('[Test, Ignore("later")] public void Later() {}'),
  skip: second('[Test] public void Skips() { Assert.Ignore("not here"); }'),
  inconclusive: second('[Test] public void Unsure() { Assert.Inconclusive("no data"); }'),
  failure: second("[Test] public void Fails() { Assert.AreEqual(1, 2); }"),
  error: second(`[Test] public void Throws() ${throws}`),
  setup: hook("SetUp"),
  teardown: hook("TearDown"),
  "suite-setup": hook("TestFixtureSetUp"),
  "suite-teardown": hook("TestFixtureTearDown"),
  "global-setup": globalHook("SetUp"),
  "global-teardown": globalHook("TearDown"),
  "load-error": second(`public Second() ${throws}\n[Test] public void Query() {}`),
  "not-runnable": second("[Test] public void Needs(int argument) {}"),
  crash: second("[Test] public void Crashes() { Environment.Exit(1); }"),
  timeout: second("[Test, Timeout(200)] public void Hangs() { System.Threading.Thread.Sleep(60000); }"),
  "expected-failure": second(
    `[Test, ExpectedException(typeof(InvalidOperationException))] public void Known() ${throws}`,
  ),
  "unexpected-pass": second("[Test, ExpectedException(typeof(InvalidOperationException))] public void Known() {}"),
};
