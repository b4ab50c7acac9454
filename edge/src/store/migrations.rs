//! The database's schema. A server brings it up to date before its first answer, so deploying takes no other step.

use serde::Deserialize;
use serde_json::json;
use testprint_core::model::Labels;

use super::{Json, executions::label_keys};
use crate::{Api, Fault, Outcome, api::sql};

/// In order. One that has been released is never changed.
const MIGRATIONS: &[&str] = &[
    include_str!("../../migrations/0001_start.sql"),
    include_str!("../../migrations/0002_label_keys.sql"),
    include_str!("../../migrations/0003_privacy_search_settings.sql"),
    include_str!("../../migrations/0004_requirement_lists.sql"),
    include_str!("../../migrations/0005_history.sql"),
];

pub async fn migrate(api: &Api) -> Outcome<()> {
    let applied = latest(api).await?;
    if applied > MIGRATIONS.len() {
        return Err(Fault::internal(
            "the database is of a later release of testprint, so that release has to serve it",
        ));
    }
    for (number, migration) in (1..).zip(MIGRATIONS).skip(applied) {
        let mut statements =
            vec![sql!("INSERT INTO migrations (number, applied_at) VALUES (?1, ?2)", number, api.now())];
        statements.extend(migration.split_terminator(";\n").map(|statement| sql!(statement)));
        // If two Workers migrate at once, one fails on the duplicate number and changes nothing.
        if let Err(fault) = api.execute(statements).await
            && latest(api).await? < number
        {
            return Err(fault);
        }
    }
    add_label_keys(api).await
}

/// Fills in the label keys of rows from before those columns existed. Each batch is committed, so a Worker that runs
/// out of calls continues in its next request.
async fn add_label_keys(api: &Api) -> Outcome<()> {
    const ROUND: usize = 500;
    #[derive(Deserialize)]
    struct Labelled {
        id: String,
        labels: Json<Labels>,
    }
    loop {
        let without = "SELECT id, card -> '$.labels' AS labels FROM executions WHERE branch_key IS NULL LIMIT ?1";
        let rows: Vec<Labelled> = api.rows(sql!(without, ROUND)).await?;
        if rows.is_empty() {
            return Ok(());
        }
        let keys: Vec<_> = rows.iter().map(|row| json!({ "id": row.id, "keys": label_keys(&row.labels.0) })).collect();
        let update =
            "UPDATE executions SET (name_key, release_key, environment_key, device_key, search_keys, branch_key) =
                        (value ->> '$.keys[0]', value ->> '$.keys[1]', value ->> '$.keys[2]', value ->> '$.keys[3]',
                         value ->> '$.keys[4]', value ->> '$.keys[5]')
                      FROM json_each(?1) WHERE executions.id = value ->> 'id'";
        api.execute(vec![sql!(update, json!(keys).to_string())]).await?;
    }
}

async fn latest(api: &Api) -> Outcome<usize> {
    #[derive(Deserialize)]
    struct Latest {
        number: Option<usize>,
    }
    let create = "CREATE TABLE IF NOT EXISTS migrations (number INTEGER PRIMARY KEY, applied_at INTEGER NOT NULL)";
    api.execute(vec![sql!(create)]).await?;
    let latest = api.row::<Latest>(sql!("SELECT max(number) AS number FROM migrations")).await?;
    Ok(latest.and_then(|latest| latest.number).unwrap_or_default())
}
