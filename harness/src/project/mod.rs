//! A student's bot project: making one, and building it.

/// Builds the project that holds `folder`, and gives the path of its `.wasm`.
pub fn build(_folder: &std::path::Path) -> anyhow::Result<std::path::PathBuf> {
    anyhow::bail!("not built yet")
}
