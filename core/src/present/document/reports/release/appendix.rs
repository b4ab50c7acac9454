//! The appendix of a release report: each execution with the results that stand, their evidence and their files.

use alloc::{format, string::ToString, vec};

use crate::{
    analysis::{history::SuiteName, release::Appended, requirements::Matrix},
    present::{
        document::{
            Anchor, Block, Body, Fact,
            notices::Notice,
            reports::{Builder, Excerpt, cells::plain, notice, source_table, tests_table},
        },
        language::{say, say_count},
    },
};

impl<'a> Builder<'a> {
    /// `first_run` is the first number that is free for anchors. It also notes in `evidence` where each result's chapter is.
    pub(super) fn appendix(
        &mut self,
        matrix: &Matrix,
        executions: &'a [Appended],
        mut first_run: usize,
        evidence: &mut [Option<Anchor>],
    ) -> Body<'a> {
        let mut body = Body::default();
        for (number, Appended { execution, report, stands }) in (1..).zip(executions) {
            self.excerpt = Some(Excerpt { first_run, stands });
            body.append(self.appended_execution(number, &executions[number - 1]));
            let start = matrix.results.partition_point(|result| result.execution < *execution);
            let own = matrix.results[start..].iter().take_while(|result| result.execution == *execution);
            for (result, place) in own.zip(&mut evidence[start..]) {
                *place = self.evidence_anchor(report, result.run as usize).or(*place);
            }
            first_run += stands.len();
        }
        self.excerpt = None;
        body
    }

    fn appended_execution(&mut self, number: usize, Appended { report, stands, .. }: &'a Appended) -> Body<'a> {
        let (language, execution) = (self.language, report.execution());
        let name = format!("{}", language.suite(&SuiteName::of(&execution.labels)));
        let title = say!(language, "Appendix {number}: {name}", number, name);
        let mut facts = self.execution_facts(report);
        facts.push(Fact::new(language.get("Execution"), report.id().to_string()));
        let mut body = Body::from(vec![Block::heading(1, title), Block::Facts(facts)]);
        body.extend(Notice::of_verdict(language, report.verdict()).map(|one| notice(language, one)));
        body.extend(Notice::of_withheld(language, execution).map(|one| notice(language, one)));
        body.extend(Notice::of_input(language, execution).map(|one| notice(language, one)));

        let replaced = stands.iter().filter(|stands| !**stands).count() as u64;
        body.extend((replaced > 0).then(|| {
            Block::Label(plain(say_count!(
                language,
                replaced,
                "{count} test is left out, because a later execution replaces its result.",
                "{count} tests are left out, because later executions replace their results."
            )))
        }));
        let groups = self.listed_groups(report);
        tests_table::add(self.fork(), report, &groups, &mut body);
        body.extend(source_table(language, 3, language.get("Result files"), &execution.sources, usize::MAX));
        body.append(self.chapters(report, &groups));
        body
    }
}
