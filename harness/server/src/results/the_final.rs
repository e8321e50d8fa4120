//! The final: a tournament on the secret seed, and its site, which has no team's own name.

use std::collections::HashMap;
use std::sync::Arc;

use tank_core::site::{self, Naming, SiteRequest};
use tank_core::tournament::{self, Destination, TournamentRequest};

use super::summary::{Final, Stored, Summary};
use super::{FINAL_PAGE, Notes, aliases};
use crate::app::App;
use crate::class::Rows;
use crate::error::Result;

pub(crate) fn start_final(app: &Arc<App>) -> Result<()> {
    let rows = super::rows_with_work(app)?;
    super::start(app, "The final", move |app, notes| play(app, &rows, notes))
}

fn play(app: &Arc<App>, rows: &Rows, notes: &Notes) -> Result<()> {
    let (mut class, _) = rows.class(app, notes)?;
    class.entries.retain(|entry| !entry.attempts.is_empty());
    // Until this one is done, there is no final whose ranks or page could be taken for it.
    app.store.write(|db| {
        db.change_settings(|settings| settings.is_published = false)?;
        [FINAL_PAGE, Final::DOCUMENT].into_iter().try_for_each(|name| db.set_document(name, None))
    })?;
    let (folder, sandbox) = (app.folder.final_run(), app.sandbox.clone());
    if folder.exists() {
        fs_err::remove_dir_all(&folder)?;
    }
    let (contest, out) = (app.lab.contest().clone(), Destination::Folder(folder));
    let request = TournamentRequest {
        contest,
        out,
        shard: None,
        kept: Default::default(),
        sandbox: sandbox.clone(),
    };
    let run = &tournament::play(&class, request, notes)?.run;
    let aliases = aliases::draw(app, rows, run)?;
    let mut names = HashMap::from_iter(
        rows.bots().map(|(team, ..)| (team.name.clone(), team.public_name.clone())),
    );
    names.extend(aliases.iter().map(|alias| (alias.name.clone(), alias.shown_as.clone())));
    let request = SiteRequest { run, naming: Naming::Given(&names), sandbox };
    let page = fs_err::read(site::publish(&request, notes)?.page)?;
    let the_final = Final {
        ranked: run.standings().len(),
        left_out: run.roster().left_out().collect(),
        aliases,
    };
    app.store.write(|db| {
        db.set_document(FINAL_PAGE, Some(&page))?;
        Summary::new(rows.final_fingerprint(app)?, the_final).save(db)
    })
}
