//! An instructor's list of places.

/// The names in a file, as `AtlasRules::dictionary` holds them.
pub fn read(_path: &std::path::Path) -> anyhow::Result<Vec<String>> {
    anyhow::bail!("not built yet")
}
