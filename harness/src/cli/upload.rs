//! `harness submit --to URL`: handing in to a server.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use tank_core::bots::{Format, Source};
use tank_core::text::printable;

use super::Verdict;
use super::output::{self, BAD, styled};
use super::progress::while_busy;

const TOKEN_VARIABLE: &str = "HARNESS_TOKEN";
const TIMEOUT: Duration = Duration::from_secs(600);
/// The statuses with which a server refuses the file itself.
const REFUSALS: [u16; 2] = [413, 422];

pub(super) fn is_url(to: &str) -> bool {
    ["http://", "https://"].iter().any(|scheme| to.to_lowercase().starts_with(scheme))
}

/// The address of any of a lab's pages will do for `url`, and a link that is still open brings its token.
pub(super) fn run(bot: &Source, url: &str, as_json: bool) -> Result<Verdict> {
    let (url, in_link) = url.split_once('#').map_or((url, None), |(url, token)| (url, Some(token)));
    let parts = Vec::from_iter(url.split('?').next().unwrap_or_default().split('/'));
    let origin = parts[..3].join("/");
    let lab = match parts[3..] {
        ["labs", name, ..] if !name.is_empty() => format!("/labs/{name}"),
        _ => String::new(),
    };
    let in_variable = std::env::var(TOKEN_VARIABLE).ok().filter(|token| !token.trim().is_empty());
    let Some(token) = in_variable.as_deref().or(in_link) else {
        bail!("set {TOKEN_VARIABLE} to your token; to make one, sign in and open {origin}/account");
    };
    let token = token.rsplit('#').next().unwrap_or_default().trim();
    if let Source::Builtin(name) = bot {
        let reason =
            format!("{name} is a built-in bot; give your own {} file, or `.`", Format::endings());
        return refuse(&reason, as_json);
    }
    let filename = format!("{}.{}", bot.name(), bot.format().extension());
    let bytes = bot.read(None)?.bytes;
    let (status, mut answer) =
        while_busy("handing in", || post(&origin, &lab, token, &filename, &bytes))?;
    match answer["error"].as_str() {
        None if status == 201 && answer.is_object() => answer["submitted"] = true.into(),
        Some(reason) if REFUSALS.contains(&status) => return refuse(reason, as_json),
        Some(_) if status == 401 => bail!(
            "nothing was submitted: your token is wrong or old. Sign in, make a new one at {origin}/account, and set {TOKEN_VARIABLE} to it"
        ),
        Some(cause) => bail!("nothing was submitted: {cause}"),
        None => bail!(
            "{origin} answered with status {status}, and no receipt; check the address, and your team's versions there"
        ),
    }
    if let Some(details) = answer["crash"]["message"].as_str() {
        let lines = Vec::from_iter(details.lines().map(printable)).join("\n  ");
        output::warn(format!("the bot crashed in a trial match, and a crash loses:\n  {lines}"));
    }
    if as_json {
        output::print_json(&answer)?
    } else {
        output::print(receipt(&origin, &answer))?
    }
    Ok(Verdict::Yes)
}

fn refuse(reason: &str, as_json: bool) -> Result<Verdict> {
    if as_json {
        output::print_json(&json!({ "submitted": false, "reason": reason }))?;
    } else {
        let refusal = format!("{}: {}", styled(BAD, "refused"), printable(reason));
        output::print(refusal + "\nNothing was submitted, and any earlier bot is still in place.")?;
    }
    Ok(Verdict::No)
}

/// `lab` is the start of its routes, which is empty for a course's first.
fn post(
    origin: &str,
    lab: &str,
    token: &str,
    filename: &str,
    bytes: &[u8],
) -> Result<(u16, Value)> {
    let request = tank_server::http_client(TIMEOUT)
        .build()?
        .post(format!("{origin}/api/v1{lab}/submissions"));
    let sent =
        request.query(&[("filename", filename)]).bearer_auth(token).body(bytes.to_vec()).send();
    let response = sent.with_context(|| format!("there is no receipt from {origin}; check the address and your connection, and submit again"))?;
    Ok((response.status().as_u16(), response.json().unwrap_or_default()))
}

fn receipt(origin: &str, answer: &Value) -> String {
    let text =
        |key: &str| answer[key].as_str().map_or_else(|| answer[key].to_string(), String::from);
    let mut rows = vec![
        ("server", origin.into()),
        ("lab", text("lab")),
        ("version", text("number")),
        ("SHA-256", text("sha256")),
        ("time", text("time")),
    ];
    if answer["late"] == true {
        rows.push(("late", format!("yes; version {} is the one that is graded", text("counting"))));
    }
    if let Some(summary) = answer["crash"]["summary"].as_str() {
        rows.push(("problem", format!("it {summary}")));
    }
    output::receipt(&rows)
}
