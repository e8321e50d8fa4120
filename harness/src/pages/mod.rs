//! The replay viewer and the contest site.

/// One self-contained HTML page that shows the match.
pub fn viewer(_replay: &tank_games::Replay) -> anyhow::Result<String> {
    anyhow::bail!("not built yet")
}
