//! The final: a tournament on the secret seed, and its site, which has no team's own name.

use std::collections::{BTreeMap, HashMap, HashSet};

use tank_core::class::Class;
use tank_core::contest::{MAX_FINALISTS, MAX_MATCHES};
use tank_core::site::{self, Naming, SiteRequest};
use tank_core::tournament::{self, Cure, Destination, Run, TournamentReport, TournamentRequest};

use super::summary::{Entrant, Final, Plan, Summary};
use super::{FINAL_PAGE, aliases, grading};
use crate::class::Rows;
use crate::error::Result;
use crate::jobs::Notes;
use crate::labs::OpenLab;
use crate::store::{Db, Job, Team, Version};

/// The fingerprint of the work that the unfinished final is of.
const NEXT_FINAL: &str = "next-final";
/// Those just below the prizes may be there by luck.
const SPARE_FINALISTS: u32 = 2;
/// A finalist plays at most so many times its matches of the round robin.
const FINALS_LENGTH: u32 = 4;
const SAMPLED_FINALS_LENGTH: u32 = 50;
const MIN_FINALS_MATCHES: u32 = 2_000;

/// The last one stays as it is until this one is complete.
pub(crate) fn play_final(lab: &OpenLab, job: &Job, notes: &Notes) -> Result<()> {
    let (app, rows) = (&lab.app, &super::rows_with_work(lab)?);
    let (mut class, _) = rows.class(lab, notes)?;
    class.entries.retain(|entry| !entry.attempts.is_empty());
    let (next, work) = (app.folder.next_final_run(lab.id), rows.grading_fingerprint(lab)?);
    if next.exists() && lab.store.read(|db| db.json(NEXT_FINAL))? != Some(work.clone()) {
        fs_err::remove_dir_all(&next)?;
    }
    lab.store.write(|db| db.set_json(NEXT_FINAL, &work))?;
    let run = &play_until_settled(lab, &class, notes)?.run;

    let (aliases, mut entrants) = (aliases::draw(lab, rows, run)?, entrants(lab, rows, run));
    let mut names = HashMap::from_iter(
        aliases.iter().map(|alias| (alias.name.clone(), alias.shown_as.clone())),
    );
    for (entrant, (team, ..)) in entrants.iter_mut().zip(rows.bots()).filter(|_| aliases.is_empty())
    {
        let stand_in = aliases::stand_in()?;
        names.insert(team.name.clone(), stand_in.clone());
        entrant.stand_in = Some((stand_in, team.public_name.clone()));
    }
    let site = site::publish(
        &SiteRequest { run, naming: Naming::Given(&names), sandbox: app.sandbox.clone() },
        notes,
    )?;
    let page = fs_err::read(&site.page)?;
    aliases::name_files(&site, &entrants)?;
    let (ranked, left_out, luck) =
        (run.standings().len(), run.roster().left_out().collect(), luck(lab, run));
    let (finals, finals_matches) =
        run.roster().finals.map(|own| (own.finalists, own.max_matches)).unzip();
    let plan = Some(Plan { matches_each: run.roster().matches_each, finals, finals_matches });
    let the_final = Final {
        ranked,
        left_out,
        aliases,
        entrants: Some(entrants),
        luck,
        newcomers: Vec::new(),
        plan,
    };
    lab.store.write(|db| {
        db.end_job(job)?;
        let ranks = |own: &Final| {
            BTreeMap::from_iter(own.entrants.iter().flatten().map(|own| (own.team, own.rank)))
        };
        if Summary::<Final>::read(db, "")?.is_none_or(|last| ranks(&last.own) != ranks(&the_final))
        {
            grading::make_stale_if_by_rank(db)?;
        }
        db.log(&job.author, None, "played the final")?;
        db.change_settings(|settings| settings.is_published = false)?;
        db.set_document(FINAL_PAGE, Some(&page))?;
        Summary::new(fingerprint(lab, rows), the_final).save(db)?;
        let kept = app.folder.final_run(lab.id);
        kept.exists().then(|| fs_err::remove_dir_all(&kept)).transpose()?;
        Ok(fs_err::rename(&next, kept)?)
    })
}

/// In the order of the rows' bots.
pub(super) fn entrants(lab: &OpenLab, rows: &Rows, run: &Run) -> Vec<Entrant> {
    let ranks = HashMap::<_, _>::from_iter(run.standings().iter().map(|row| (&row.name, row.rank)));
    let entrant = |(team, _, version): (&Team, _, &Version)| Entrant {
        team: team.id,
        sha256: version.file.sha256.clone(),
        may_be_ranked: rows.may_be_ranked(lab, version),
        rank: ranks.get(&team.name).copied(),
        stand_in: None,
    };
    rows.bots().map(entrant).collect()
}

pub(super) fn luck(lab: &OpenLab, run: &Run) -> Option<String> {
    run.luck_in_prizes(&lab.core.contest().rubric, &HashSet::new()).map(|luck| luck.leads)
}

/// Of all that it depends on but the teams. An earlier release's sheet may let a late team in.
pub(super) fn fingerprint(lab: &OpenLab, rows: &Rows) -> String {
    let sheet = rows.overrides.as_deref().filter(|_| !lab.core.contest().late.ranked);
    lab.ranks_fingerprint.clone() + &sheet.map(tank_arena::sha256_hex).unwrap_or_default()
}

/// It is stale once a bot that played no longer counts. A team that it lacks makes it so only until
/// it is published: after that, its podium stands.
pub(crate) fn last_final(
    lab: &OpenLab,
    db: &Db<'_>,
    rows: &Rows,
) -> Result<Option<Summary<Final>>> {
    let Some(mut last) = Summary::<Final>::read(db, &fingerprint(lab, rows))? else {
        return Ok(None);
    };
    let played =
        last.own.entrants.iter().flatten().filter(|own| own.may_be_ranked || own.rank.is_some());
    let (mut played, mut new_files) =
        (HashMap::<_, _>::from_iter(played.map(|own| (own.team, own))), HashSet::new());
    for (team, _, version) in &rows.teams {
        let may_be_ranked = version.as_ref().is_some_and(|own| rows.may_be_ranked(lab, own));
        let sha256 = version.as_ref().map(|own| &own.file.sha256);
        match played.remove(&team.id) {
            Some(then) => {
                last.stale |= sha256 != Some(&then.sha256) || (then.may_be_ranked && !may_be_ranked)
            }
            None if may_be_ranked && last.own.entrants.is_some() => {
                last.own.newcomers.push(team.name.clone());
                new_files.extend(sha256);
            }
            None => {}
        }
    }
    // Work that has moved to another team must not lose its prize in silence.
    let has_moved = played.values().any(|gone| new_files.contains(&gone.sha256));
    let has_other_teams = !played.is_empty() || !new_files.is_empty();
    last.stale |= has_moved || (has_other_teams && !db.settings()?.is_published);
    Ok(Some(last))
}

/// Unless the contest file says otherwise, the best bots play finals, so that no prize is luck.
fn play_until_settled(lab: &OpenLab, class: &Class, notes: &Notes) -> Result<TournamentReport> {
    let mut contest = lab.core.contest().clone();
    contest.matches_each = lab.core.matches_each(class.entries.len());
    let prizes = contest.rubric.extra_credit.len() as u32;
    let chooses_finals = contest.finals.is_none() && prizes > 0 && !lab.core.game().is_solo();
    if chooses_finals {
        contest.finals = Some((prizes + SPARE_FINALISTS).min(MAX_FINALISTS));
        let most = match contest.matches_each {
            Some(each) => each.saturating_mul(SAMPLED_FINALS_LENGTH),
            None => lab
                .core
                .matches()
                .saturating_mul(class.entries.len() as u32)
                .saturating_mul(FINALS_LENGTH),
        };
        contest.finals_matches.get_or_insert(most.clamp(MIN_FINALS_MATCHES, MAX_MATCHES));
    }
    loop {
        let request = TournamentRequest {
            contest: contest.clone(),
            out: Destination::Folder(lab.app.folder.next_final_run(lab.id)),
            shard: None,
            kept: Default::default(),
            sandbox: lab.app.sandbox.clone(),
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
