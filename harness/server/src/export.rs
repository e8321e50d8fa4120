//! Each team's counting bot, as a zip that `harness grade` and `tournament` take as it is.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::clock;
use crate::error::Result;
use crate::folder::Folder;
use crate::store::{Db, Team, Version};

pub(crate) const TEAMS_FILE: &str = "teams.csv";

pub(crate) struct Export {
    pub bots: Vec<(Team, Version)>,
    /// For joining each team to its members in a gradebook.
    pub teams_file: Vec<u8>,
}

impl Export {
    pub(crate) fn of(db: &Db<'_>) -> Result<Self> {
        let (mut bots, mut sheet) = (Vec::new(), csv::Writer::from_writer(Vec::new()));
        sheet.write_record(["team", "member"])?;
        for team in db.active_teams()? {
            let Some(version) = db.counting(team.id)? else { continue };
            for member in db.members_of(team.id)? {
                sheet
                    .write_record([&team.name, &tank_core::text::spreadsheet_cell(&member.key)])?;
            }
            bots.push((team, version));
        }
        sheet.flush()?;
        Ok(Export { bots, teams_file: sheet.get_ref().clone() })
    }

    /// It changes whenever a bot, its name or its lateness does.
    pub(crate) fn fingerprint(&self) -> String {
        let line = |(team, version): &(Team, Version)| {
            format!("{}/{}/{}\n", team.name, version.file.sha256, version.late)
        };
        tank_arena::sha256_hex(String::from_iter(self.bots.iter().map(line)).as_bytes())
    }

    pub(crate) fn zip(&self, folder: &Folder) -> Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let mut add = |name: &str, bytes: &[u8]| -> Result<()> {
            zip.start_file(
                name,
                SimpleFileOptions::default().compression_method(CompressionMethod::Stored),
            )?;
            Ok(zip.write_all(bytes)?)
        };
        for (team, version) in &self.bots {
            let name = format!("{}.{}", team.name, version.file.format.extension());
            add(&name, &folder.read(&version.file)?)?;
            if version.late {
                add(
                    &format!("{name}.late"),
                    format!("{}\n", clock::rfc_3339(version.time)).as_bytes(),
                )?;
            }
        }
        // As in a folder that `harness submit` fills, no name is then taken for a course system's.
        add(".submissions/server", b"")?;
        add(TEAMS_FILE, &self.teams_file)?;
        Ok(zip.finish()?.into_inner())
    }
}
