//! The final: a tournament on the secret seed, and its site under the teams' public names.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::json;
use tank_core::site::{self, Naming, SiteRequest};
use tank_core::tournament::{self, Destination, TournamentRequest};

use super::{FINAL_PAGE, FINAL_SUMMARY, Inputs, Notes, OVERRIDES};
use crate::app::App;
use crate::clock;
use crate::error::Result;
use crate::export::Export;
use crate::store::Db;

/// Of all that its ranks depend on. An override matters only where it can let a late team in.
pub(super) fn fingerprint(app: &App, db: &Db<'_>, export: &Export) -> Result<String> {
    let contest = app.lab.contest();
    let overrides = db.document(OVERRIDES)?.filter(|_| !contest.late.ranked);
    let parts = format!("{}{contest:?}{overrides:?}", export.fingerprint());
    Ok(tank_arena::sha256_hex(parts.as_bytes()))
}

pub(crate) fn start_final(app: &Arc<App>) -> Result<()> {
    let inputs = Inputs::write(app)?;
    super::start(app, "The final", move |app, notes| play(app, &inputs, notes))
}

fn play(app: &App, inputs: &Inputs, notes: &Notes) -> Result<()> {
    // Until this one is done, there is no final whose ranks or page could be taken for it.
    app.store.write(|db| {
        db.change_settings(|settings| settings.is_published = false)?;
        [FINAL_PAGE, FINAL_SUMMARY].into_iter().try_for_each(|name| db.set_document(name, None))
    })?;
    let (entries, folder) = (inputs.entries(), app.folder.final_run());
    if folder.exists() {
        fs_err::remove_dir_all(&folder)?;
    }
    let request = TournamentRequest {
        entries: entries.clone(),
        contest: inputs.contest.clone(),
        gradebook: inputs.gradebook.clone(),
        out: Destination::Folder(folder),
        shard: None,
        options: app.options.clone(),
    };
    let report = tournament::play(request, notes).map_err(|error| inputs.told(error))?;
    let names = HashMap::from_iter(
        inputs.export.bots.iter().map(|(team, _)| (team.name.clone(), team.public_name.clone())),
    );
    let request = SiteRequest {
        run: &report.run,
        naming: Naming::Given(&names),
        entries: &entries,
        options: app.options.clone(),
    };
    let page = fs_err::read(site::publish(&request, notes)?.page)?;
    let summary = json!({
        "time": clock::rfc_3339(clock::now()),
        "fingerprint": inputs.finals_fingerprint,
        "ranked": report.run.standings().len(),
        "left_out": Vec::from_iter(report.run.roster().left_out()),
    });
    app.store.write(|db| {
        db.set_document(FINAL_PAGE, Some(&page))?;
        db.set_document(FINAL_SUMMARY, Some(&serde_json::to_vec(&summary)?))
    })
}
