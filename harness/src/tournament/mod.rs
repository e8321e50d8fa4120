//! Round robins: the schedule, the run folder and the standings.

/// Plays match `number` of a pairing again, from the run folder alone.
pub fn repeat_match(
    _run: &std::path::Path,
    _names: &[String],
    _number: u32,
    _options: tank_arena::Options,
) -> anyhow::Result<tank_games::Replay> {
    anyhow::bail!("not built yet")
}
