//! A trace as the debugger's page reads it. `web/types.d.ts` describes the same shapes.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::json;
use tank_arena::{Step, TextId, Trace};
use tank_games::Replay;

use super::html::{self, data_block};
use super::viewer_data::{Audience, ViewerData};
use crate::error::Result;
use crate::text::printable;

#[derive(Clone, Serialize)]
pub struct SourceFile {
    pub path: String,
    pub text: String,
}

/// The fields of a [`Step`], in their order. With their names, a page would be twice as large.
type PackedStep = (
    u32,
    u32,
    TextId,
    TextId,
    u32,
    u32,
    u64,
    Option<Vec<[TextId; 2]>>,
    Vec<(TextId, Option<TextId>)>,
);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PackedTrace {
    texts: Vec<String>,
    steps: Vec<PackedStep>,
    totals: BTreeMap<u32, u32>,
    cut_at: Option<u32>,
}

impl From<Trace> for PackedTrace {
    fn from(Trace { texts, steps, totals, cut_at, .. }: Trace) -> Self {
        let pack = |Step { tick, number, file, function, line, depth, fuel, variables, calls }| {
            (tick, number, file, function, line, depth, fuel, variables, calls)
        };
        let texts = texts.iter().map(|text| printable(text).into()).collect();
        PackedTrace { texts, steps: steps.into_iter().map(pack).collect(), totals, cut_at }
    }
}

/// A self-contained page with the match and the script side by side. It opens at `tick`.
pub fn debugger(replay: &Replay, files: &[SourceFile], trace: Trace, tick: u32) -> Result<String> {
    let data = ViewerData::of(replay, Audience::Owner);
    let script = json!({ "files": files, "trace": PackedTrace::from(trace), "tick": tick });
    let blocks = data_block(super::VIEWER_DATA_ID, &data)? + &data_block("script", &script)?;
    Ok(html::DEBUGGER.render(&data.title, &blocks))
}
