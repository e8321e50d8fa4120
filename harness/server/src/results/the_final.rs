//! The final: a tournament on the secret seed, and its site, which has no team's own name.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use tank_core::class::Class;
use tank_core::contest::{MAX_FINALISTS, MAX_MATCHES};
use tank_core::site::{self, Naming, SiteRequest};
use tank_core::tournament::{self, Cure, Destination, TournamentReport, TournamentRequest};

use super::summary::{Final, Stored, Summary};
use super::{FINAL_PAGE, Notes, aliases};
use crate::app::App;
use crate::class::Rows;
use crate::error::Result;

/// Those just below the prizes may be there by luck.
const SPARE_FINALISTS: u32 = 2;
/// A finalist plays at most so many times its matches of the round robin.
const FINALS_LENGTH: u32 = 4;
const SAMPLED_FINALS_LENGTH: u32 = 50;
const MIN_FINALS_MATCHES: u32 = 2_000;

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
    let run = &play_until_settled(app, &class, notes)?.run;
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

/// Unless the contest file says otherwise, the best bots play finals, so that no prize is luck.
fn play_until_settled(app: &App, class: &Class, notes: &Notes) -> Result<TournamentReport> {
    let mut contest = app.lab.contest().clone();
    contest.matches_each = app.lab.matches_each(class.entries.len());
    let prizes = contest.rubric.extra_credit.len() as u32;
    let chooses_finals = contest.finals.is_none() && prizes > 0 && !app.lab.game().is_solo();
    if chooses_finals {
        contest.finals = Some((prizes + SPARE_FINALISTS).min(MAX_FINALISTS));
        let most = match contest.matches_each {
            Some(each) => each.saturating_mul(SAMPLED_FINALS_LENGTH),
            None => app
                .lab
                .matches()
                .saturating_mul(class.entries.len() as u32)
                .saturating_mul(FINALS_LENGTH),
        };
        contest.finals_matches.get_or_insert(most.clamp(MIN_FINALS_MATCHES, MAX_MATCHES));
    }
    loop {
        let request = TournamentRequest {
            contest: contest.clone(),
            out: Destination::Folder(app.folder.final_run()),
            shard: None,
            kept: Default::default(),
            sandbox: app.sandbox.clone(),
        };
        let report = tournament::play(class, request, notes)?;
        match report.run.luck_in_prizes(&contest.rubric, &HashSet::new()).map(|luck| luck.cure) {
            Some(Cure::Finalists(count)) if chooses_finals && Some(count) > contest.finals => {
                contest.finals = Some(count)
            }
            _ => return Ok(report),
        }
    }
}
