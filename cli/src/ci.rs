//! Labels from the variables of a CI system.
//!
//! The execution's name comes from a variable that stays the same across builds and shards, because releases are
//! compared by name.

use testprint_core::{
    model::{Label, Labels, Text},
    settings::BaselineRules,
};

type Variables<'a> = &'a dyn Fn(&str) -> Option<String>;
type System = fn(Variables) -> Build;

pub fn labels(variables: Variables) -> Labels {
    let get = |name: &str| variables(name).filter(|value| !value.trim().is_empty());
    let systems: [(&str, System); 5] = [
        ("GITHUB_ACTIONS", github),
        ("GITLAB_CI", gitlab),
        ("TF_BUILD", azure),
        ("JENKINS_URL", jenkins),
        // Jenkins sets JENKINS_URL only if its address has been configured.
        ("JENKINS_HOME", jenkins),
    ];
    let Some((_, read)) = systems.iter().find(|(marker, _)| get(marker).is_some_and(|value| value != "false")) else {
        return Labels::default();
    };
    let Build { name, commit, branch, number, trigger, url } = read(&get);
    let text = |value: Option<String>| Text::trimmed(&value?);
    let label = |value| text(value).map(Label::from);
    Labels {
        name: label(name),
        commit: label(commit),
        branch: label(branch),
        build: label(number),
        trigger: label(trigger),
        build_url: text(url.filter(|url| url.starts_with("https://") || url.starts_with("http://"))),
        ..Labels::default()
    }
}

struct Build {
    name: Option<String>,
    commit: Option<String>,
    branch: Option<String>,
    number: Option<String>,
    trigger: Option<String>,
    url: Option<String>,
}

fn github(get: Variables) -> Build {
    let attempt = get("GITHUB_RUN_ATTEMPT").filter(|attempt| attempt != "1");
    let after = |separator: &str| attempt.as_ref().map(|attempt| format!("{separator}{attempt}")).unwrap_or_default();
    let url = || {
        let (server, repository, run) = (get("GITHUB_SERVER_URL")?, get("GITHUB_REPOSITORY")?, get("GITHUB_RUN_ID")?);
        Some(format!("{server}/{repository}/actions/runs/{run}{}", after("/attempts/")))
    };
    let pull = get("GITHUB_REF").and_then(|name| Some(name.strip_prefix("refs/pull/")?.split('/').next()?.into()));
    let named = || get("GITHUB_REF_NAME").filter(|_| get("GITHUB_REF_TYPE").is_none_or(|kind| kind != "tag"));
    Build {
        name: get("GITHUB_WORKFLOW"),
        commit: get("GITHUB_SHA"),
        branch: source(get("GITHUB_HEAD_REF"), get("GITHUB_BASE_REF"), pull)
            .or_else(|| get("GITHUB_REF").map_or_else(named, branch)),
        // A rerun keeps the run number, so append the attempt: executions with the same build never replace each other.
        number: get("GITHUB_RUN_NUMBER").map(|number| number + &after(".")),
        trigger: get("GITHUB_EVENT_NAME"),
        url: url(),
    }
}

fn gitlab(get: Variables) -> Build {
    let of_request = |name: &str| get(&format!("CI_MERGE_REQUEST_{name}"));
    let named = || get("CI_COMMIT_REF_NAME").filter(|_| get("CI_COMMIT_TAG").is_none());
    Build {
        name: get("CI_JOB_GROUP_NAME").or_else(|| get("CI_JOB_NAME")),
        commit: get("CI_COMMIT_SHA"),
        branch: source(of_request("SOURCE_BRANCH_NAME"), of_request("TARGET_BRANCH_NAME"), of_request("IID"))
            .or_else(|| get("CI_COMMIT_BRANCH"))
            .or_else(named),
        number: get("CI_PIPELINE_ID"),
        trigger: get("CI_PIPELINE_SOURCE"),
        url: get("CI_JOB_URL").or_else(|| get("CI_PIPELINE_URL")),
    }
}

fn azure(get: Variables) -> Build {
    let url = || {
        let collection = get("SYSTEM_COLLECTIONURI").or_else(|| get("SYSTEM_TEAMFOUNDATIONCOLLECTIONURI"))?;
        let project = get("SYSTEM_TEAMPROJECT")?.replace(' ', "%20");
        Some(format!("{}/{project}/_build/results?buildId={}", collection.trim_end_matches('/'), get("BUILD_BUILDID")?))
    };
    let of_request = |name: &str| get(&format!("SYSTEM_PULLREQUEST_{name}"));
    let [from, to] = ["SOURCEBRANCH", "TARGETBRANCH"].map(|name| of_request(name).and_then(branch));
    let pull = of_request("PULLREQUESTNUMBER").or_else(|| of_request("PULLREQUESTID"));
    Build {
        name: get("BUILD_DEFINITIONNAME"),
        commit: get("BUILD_SOURCEVERSION"),
        // BUILD_SOURCEBRANCHNAME is only the last part of a name such as `feature/pay`.
        branch: source(from, to, pull).or_else(|| get("BUILD_SOURCEBRANCH").and_then(branch)),
        number: get("BUILD_BUILDNUMBER").or_else(|| get("BUILD_BUILDID")),
        trigger: get("BUILD_REASON"),
        url: url(),
    }
}

fn jenkins(get: Variables) -> Build {
    let checked_out = || {
        let name = get("GIT_BRANCH")?;
        branch(name.trim_start_matches("refs/remotes/").trim_start_matches("origin/").into())
    };
    // In a multibranch project, each branch is a job in the project's folder.
    let project = |job: String| match job.rsplit_once('/').filter(|_| get("BRANCH_NAME").is_some()) {
        Some((project, _)) => project.into(),
        None => job,
    };
    let branch = source(get("CHANGE_BRANCH"), get("CHANGE_TARGET"), get("CHANGE_ID"))
        .or_else(|| get("BRANCH_NAME"))
        .or_else(checked_out);
    Build {
        name: get("JOB_NAME").map(project),
        commit: get("GIT_COMMIT"),
        branch: branch.filter(|_| get("TAG_NAME").is_none()),
        number: get("BUILD_NUMBER"),
        // Jenkins has no variable for the trigger, but the EnvInject plugin sets this one.
        trigger: get("BUILD_CAUSE"),
        url: get("BUILD_URL"),
    }
}

/// The branch of a pull request. One from a fork is often the fork's `main`, and must not become a server's baseline.
fn source(from: Option<String>, to: Option<String>, number: Option<String>) -> Option<String> {
    let from = from?;
    let looks_like_main = BaselineRules::default().is_main(Some(&from.as_str().into())) || to.as_ref() == Some(&from);
    Some(if looks_like_main { format!("pull/{}{from}", number.map(|it| it + "/").unwrap_or_default()) } else { from })
}

/// The branch name in a Git ref. `None` for a tag or a pull request's merge ref.
fn branch(reference: String) -> Option<String> {
    match reference.strip_prefix("refs/") {
        Some(rest) => rest.strip_prefix("heads/").map(String::from),
        None => Some(reference),
    }
}
