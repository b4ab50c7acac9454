//! Each release's list of requirements: one row, and one blob with the list as JSON.

use serde::{Deserialize, Serialize};
use testprint_core::model::{ReleaseLabel, RequirementList, Source};

use super::{
    Json, Time,
    blobs::{self, Blob, Kind},
};
use crate::{Api, Fault, Outcome, Statement, api::sql};

/// A list as the API describes it.
#[derive(Serialize, Deserialize)]
#[serde(rename_all(serialize = "camelCase"))]
pub struct Row {
    release: String,
    #[serde(skip_serializing)]
    key: String,
    #[serde(skip_serializing)]
    size: u64,
    count: u64,
    files: Json<Vec<Source>>,
    uploaded_at: Time,
    uploaded_by: String,
}

/// What it takes to read a list without the database.
#[derive(Serialize, Deserialize)]
pub struct StoredList {
    pub blob: Blob,
    /// The number of requirements.
    pub count: u64,
}

impl From<Row> for StoredList {
    fn from(Row { key, size, count, .. }: Row) -> Self {
        Self { blob: Blob { key, size }, count }
    }
}

impl StoredList {
    pub async fn read(&self, api: &Api) -> Outcome<RequirementList> {
        serde_json::from_slice(&blobs::read(api, &self.blob.key, 0..self.blob.size).await?).map_err(Fault::internal)
    }
}

pub async fn find(api: &Api, release: &ReleaseLabel) -> Outcome<Option<Row>> {
    api.row(sql!("SELECT * FROM requirement_lists WHERE release_key = ?1", release.key())).await
}

/// The earlier list stays in use until the transaction, which claims the new blob and releases the old one.
pub async fn replace(api: &Api, release: &ReleaseLabel, list: RequirementList, uploaded_by: &str) -> Outcome<Row> {
    let bytes = serde_json::to_vec(&list).map_err(Fault::internal)?;
    let (count, files) = (list.requirements.len() as u64, list.sources);
    let Blob { key, size } = blobs::put_bytes(api, "", Kind::Requirements, bytes).await?;
    let now = api.now();
    let write = sql!(
        "INSERT OR REPLACE INTO requirement_lists (release_key, release, key, size, count, files, uploaded_at, uploaded_by)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)",
        release.key(),
        release,
        key,
        size,
        count,
        serde_json::json!(files).to_string(),
        now,
        uploaded_by,
    );
    let claim = sql!("UPDATE blobs SET expires_at = NULL WHERE key = ?1", key);
    api.execute(vec![release_blob(api, release), write, claim]).await?;
    let (release, uploaded_by) = (release.to_string(), uploaded_by.into());
    Ok(Row { release, key, size, count, files: Json(files), uploaded_at: Time(now), uploaded_by })
}

/// Returns whether the release had a list.
pub async fn remove(api: &Api, release: &ReleaseLabel) -> Outcome<bool> {
    let delete = sql!("DELETE FROM requirement_lists WHERE release_key = ?1", release.key());
    api.execute(vec![release_blob(api, release), delete]).await
}

fn release_blob(api: &Api, release: &ReleaseLabel) -> Statement {
    sql!(
        "UPDATE blobs SET expires_at = ?2 WHERE key = (SELECT key FROM requirement_lists WHERE release_key = ?1)
         RETURNING key",
        release.key(),
        api.now() + blobs::GRACE,
    )
}
