//! A whole course in a browser: a workbench, handing in, a live ladder, and the instructor's pages.
//!
//! This crate is a part of `tank-harness` and has no stable API. It cannot reach a compiler.

#![forbid(unsafe_code)]
#![warn(unreachable_pub)]
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod api;
mod app;
mod bell;
mod class;
mod clock;
mod disk;
mod error;
mod folder;
mod host;
mod http;
mod jobs;
mod labs;
mod ladder;
mod lanes;
mod lti;
mod outgoing;
mod pages;
mod passwords;
mod practice;
mod results;
mod room;
mod sessions;
mod store;
mod tokens;

use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

pub use error::Error;
use error::{Result, invalid};
pub use folder::back_up;
pub use http::{Route, Who, routes};
pub use outgoing::http_client;
pub use room::Room;
use tank_arena::Options;
use tank_core::contest::Contest;
use tank_core::grade::GradeReport;

use crate::app::App;
use crate::folder::Folder;

pub struct ServeRequest {
    pub folder: PathBuf,
    /// For a new folder's first lab. An existing one has its own, which this must agree with.
    pub contest: Option<Contest>,
    pub listen: String,
    /// Where people reach it, if that is not where it listens.
    pub public_url: Option<String>,
    /// Whether it is for all who are on this machine's network.
    pub is_for_room: bool,
    /// The bundle of CodeMirror. Without it, the workbench has a text area.
    pub editor: Option<Vec<u8>>,
    pub options: Options,
    pub appeal: Appeal,
}

/// Gives the command that repeats the row of this name from the export.
pub type Appeal = fn(&GradeReport, &str) -> String;

/// It holds its folder and its port, and answers nobody until [`Server::run`].
pub struct Server {
    app: Arc<App>,
    listener: TcpListener,
    pub address: SocketAddr,
    /// For the instructor, if their token was made at this start.
    pub sign_in_link: Option<String>,
}

impl Server {
    pub fn open(request: ServeRequest) -> Result<Self> {
        let public_url = request.public_url.as_deref().map(http::origin_of).transpose()?;
        let is_everywhere = |address: SocketAddr| address.ip().is_unspecified();
        if public_url.is_none()
            && !request.is_for_room
            && request.listen.parse().is_ok_and(is_everywhere)
        {
            return Err(invalid!(
                "links would say {}, which nobody can open; give the public URL too",
                request.listen
            ));
        }
        http::survive_large_files()?;
        let (folder, listen) = (Folder::claim(&request.folder)?, &request.listen);
        let listener = TcpListener::bind(listen).map_err(|error| {
            invalid!("cannot listen on {listen} ({error}); give a free address and port, such as 127.0.0.1:8081")
        })?;
        let address = listener.local_addr()?;
        let url = public_url
            .map_or_else(|| room::reachable(address).map(|own| format!("http://{own}")), Ok)?;
        let (app, invitation) = App::open(folder, url, request)?;
        let sign_in_link = invitation.map(|invitation| app.link(&invitation));
        Ok(Server { app, listener, address, sign_in_link })
    }

    pub fn url(&self) -> &str {
        &self.app.url
    }

    pub fn instructor_has_password(&self) -> Result<bool> {
        Ok(self.app.store.read(|db| db.password_of(&self.app.instructor))?.is_some())
    }

    /// Lets all who have the class code join. A code that is open already stays.
    pub fn open_room(&self) -> Result<Room> {
        Room::open(&self.app)
    }

    pub fn token_file(&self) -> PathBuf {
        self.app.folder.token_file()
    }

    /// Returns once the process is asked to stop, and the uploads under way have their receipts.
    pub fn run(self) -> Result<()> {
        self.app.start_work()?;
        http::serve(self.app, self.listener)
    }
}
