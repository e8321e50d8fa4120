//! How the people in a room find a server, and join it.

use std::net::SocketAddr;

use qrcode::QrCode;
use qrcode::render::{svg, unicode};

use crate::app::App;
use crate::error::{Result, invalid};
use crate::store::{Author, Db};
use crate::tokens;

pub struct Room {
    pub code: String,
    /// It opens the page for joining, with the code filled in.
    qr: QrCode,
}

/// The address by which others reach a server that listens on all of this machine's.
pub(crate) fn reachable(listening: SocketAddr) -> Result<SocketAddr> {
    if !listening.ip().is_unspecified() {
        return Ok(listening);
    }
    let own = local_ip_address::local_ip().map_err(|error| {
        invalid!("cannot find this machine's address on a network ({error}); connect it, or give the public URL")
    })?;
    Ok(SocketAddr::new(own, listening.port()))
}

impl Room {
    pub(crate) fn open(app: &App) -> Result<Room> {
        app.store.write(|db| {
            if db.class_code()?.is_none() {
                db.log_for_course(&Author("The server".into()), "opened joining, for a room")?;
                db.set_class_code(Some(&tokens::class_code()?))?;
            }
            Ok(Room::of(app, db)?.expect("it has a code now"))
        })
    }

    /// `None` while joining is closed.
    pub(crate) fn of(app: &App, db: &Db<'_>) -> Result<Option<Room>> {
        let Some(code) = db.class_code()? else { return Ok(None) };
        let qr = QrCode::new(format!("{}/sign-in#code={code}", app.url))
            .map_err(|error| anyhow::anyhow!("{error}"))?;
        Ok(Some(Room { code, qr }))
    }

    pub(crate) fn qr_as_svg(&self) -> String {
        self.qr.render::<svg::Color<'_>>().build()
    }

    /// To be shown black on white.
    pub fn qr_as_text(&self) -> String {
        self.qr.render::<unicode::Dense1x2>().build()
    }
}
