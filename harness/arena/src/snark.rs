//! The imports and the match loop.

pub(crate) fn play(
    _arena: &crate::Arena,
    _fixture: crate::Fixture<'_>,
    _recording: bool,
) -> anyhow::Result<crate::Played> {
    anyhow::bail!("not built yet")
}
