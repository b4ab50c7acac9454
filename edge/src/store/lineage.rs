//! The finished executions of a suite that lead up to one of them, latest first. An index makes the cost independent of how
//! many more there are.

use serde_json::Value;
use testprint_core::{model::Labels, settings::BaselineRules};

use super::executions::{Row, label_keys};
use crate::{Api, Outcome, Statement, api::sql};

/// Later than any time.
const NEVER: i64 = 1 << 52;

pub struct Lineage {
    /// The keys of the suite's name, environment and device.
    suite: [Option<String>; 3],
    /// The keys of a branch, which may have two names.
    branch: [Option<String>; 2],
    /// Those of the branch that it started from. Its executions count up to the first of `branch`.
    parent: [Option<String>; 2],
    /// The start, the time of publishing and the id of the last execution that counts.
    end: (i64, i64, String),
    published_by: i64,
}

impl Lineage {
    /// The execution, the earlier ones of its branch, and before those the main branch's.
    pub fn up_to(row: &Row, labels: &Labels, rules: &BaselineRules) -> Self {
        let main = Self::of_main(labels, rules, NEVER);
        let end = (row.started_at, row.published_at.0, row.id.clone());
        if rules.is_main(labels.branch.as_ref()) {
            return Self { end, ..main };
        }
        let [.., branch] = label_keys(labels);
        Self { branch: [branch, None], parent: main.branch.clone(), end, ..main }
    }

    /// The main branch's executions that were published by a time.
    pub fn of_main(labels: &Labels, rules: &BaselineRules, published_by: i64) -> Self {
        let [name, _, environment, device, ..] = label_keys(labels);
        let [first, second] = rules.main_branches().map(|name| name.key().into_owned());
        let second = (second != first).then_some(second);
        let (suite, end) = ([name, environment, device], (NEVER, 0, String::new()));
        Self { suite, branch: [Some(first), second], parent: [None, None], end, published_by }
    }

    pub async fn rows(&self, api: &Api, count: usize) -> Outcome<Vec<Row>> {
        let select = "SELECT executions.* FROM lineage JOIN executions USING (id)
                      ORDER BY lineage.started_at DESC, lineage.published_at DESC, id DESC";
        api.rows(self.statement(count, select, [])).await
    }

    /// `select` can read the table `lineage`, which has the `id`, `started_at` and `published_at` of `count` executions. Its own
    /// values start at `?13`.
    pub fn statement<const N: usize>(&self, count: usize, select: &str, values: [Value; N]) -> Statement {
        let latest = "ORDER BY started_at DESC, published_at DESC, id DESC LIMIT ?12";
        let of_branch = |key: &str, before: &str| {
            format!(
                "SELECT * FROM (
                   SELECT id, started_at, published_at FROM executions INDEXED BY executions_by_branch
                   WHERE status != 'running' AND name_key = ?1 AND environment_key IS ?2 AND device_key IS ?3
                     AND branch_key = {key} AND {before} AND published_at <= ?11 {latest})"
            )
        };
        let [own, other_name] =
            ["?4", "?5"].map(|key| of_branch(key, "(started_at, published_at, id) <= (?8, ?9, ?10)"));
        let first = "(started_at, published_at) <= (SELECT started_at, published_at FROM own ORDER BY 1, 2 LIMIT 1)";
        let [parent, its_other_name] = ["?6", "?7"].map(|key| of_branch(key, first));
        let text = format!(
            "WITH own AS MATERIALIZED ({own} UNION ALL {other_name}),
                  lineage AS MATERIALIZED (SELECT * FROM own UNION ALL {parent} UNION ALL {its_other_name} {latest})
             {select}"
        );
        let Self { suite: [name, environment, device], branch, parent, end, published_by } = self;
        let mut statement = sql!(
            text,
            name,
            environment,
            device,
            branch[0],
            branch[1],
            parent[0],
            parent[1],
            end.0,
            end.1,
            end.2,
            published_by,
            count
        );
        statement.values.extend(values);
        statement
    }
}
