//! Limits that a machine sets, and stopping. Each test aims only at a server that it started.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use super::*;
use crate::support::{HARNESS, Ran, shared_cache};

/// Only so that a server which hangs ends the test.
const PATIENCE: Duration = Duration::from_secs(300);

/// `harness serve lab`, after these commands of a shell.
fn limited(scratch: &Scratch, limits: &str) -> Command {
    let mut command = Command::new("bash");
    command.args(["-c", &format!("{limits}; exec \"$0\" serve lab --jobs 1 \"$@\""), HARNESS]);
    command.current_dir(scratch.path("")).env("HARNESS_CACHE_DIR", shared_cache());
    command.envs(NO_RUNTIMES);
    command
}

impl Lab {
    fn restart_under(self, limits: &str) -> Self {
        let scratch = self.stop();
        let mut command = limited(&scratch, limits);
        command.stderr(std::process::Stdio::null());
        Lab { served: Served::start(command, &scratch.path("lab")), scratch }
    }

    fn connect(&self, first_bytes: &str) -> TcpStream {
        let mut stream = TcpStream::connect(self.url.trim_start_matches("http://")).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(first_bytes.as_bytes()).unwrap();
        stream
    }
}

fn until_closed(mut stream: TcpStream) -> String {
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn idle_connections_make_room_for_a_hand_in_and_are_closed() {
    let lab = Lab::start(CONTEST).restart_under("ulimit -n 256");
    let red = &lab.enrol(TWO_TEAMS)[0];
    let idle = Vec::from_iter((0..270).map(|_| lab.connect("")));
    lab.hand_in(red, tank("sitter", "crowded")).is(201);
    let unfinished = [
        "GET /healthz HTTP/1.1\r\n",
        "GET /healthz HTTP/1.1\r\nHost: lab\r\n\r\n",
        "POST /api/v1/session HTTP/1.1\r\nHost: lab\r\nContent-Length: 9\r\n\r\n{",
    ];
    for stream in idle.into_iter().chain(unfinished.map(|bytes| lab.connect(bytes))) {
        until_closed(stream);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_soft_limit_on_files_is_raised_and_the_lock_is_one_that_windows_takes() {
    let lab = Lab::start(CONTEST).restart_under("ulimit -Sn 256; ulimit -Hn 1000");
    lab.send("", "GET /healthz", "").is(200);
    let process = std::path::PathBuf::from(format!("/proc/{}", lab.process.id()));
    let word_after = |file: &str, label: &str| {
        let text = std::fs::read_to_string(process.join(file)).unwrap();
        text.split_once(label).unwrap().1.split_whitespace().next().unwrap().to_owned()
    };
    assert_eq!(word_after("limits", "Max open files"), "1000");

    let mut files = process.join("fd").read_dir().unwrap().flatten();
    let lock =
        files.find(|file| file.path().read_link().is_ok_and(|path| path.ends_with("lab/lock")));
    let flags = word_after(&format!("fdinfo/{}", lock.unwrap().file_name().display()), "flags:");
    let (read_and_write, append) = (0o2, 0o2000);
    assert_eq!(u32::from_str_radix(&flags, 8).unwrap() & (read_and_write | append), read_and_write);
}

#[test]
#[cfg(target_os = "linux")]
fn a_low_cap_on_address_space_is_lifted_or_stops_the_start() {
    let scratch = Scratch::new();
    let mut capped = limited(&scratch, "ulimit -v 2097152");
    let ran = Ran::of(capped.args(["--listen", "127.0.0.1:0"])).exits(2).says("capped at 2048 MiB");
    let needed = ran.stderr.split_once("up to ").unwrap().1.split(' ').next().unwrap();

    let mut lab = Lab::open(scratch, "");
    let tokens = lab.enrol("team,member\na,1\nb,2\nc,3\nd,4\ne,5\nf,6");
    for limit in ["ulimit -Sv 2097152".into(), format!("ulimit -v $(({needed} * 1024))")] {
        lab = lab.restart_under(&limit);
        std::thread::scope(|scope| {
            for token in &tokens {
                scope.spawn(|| lab.hand_in(token, tank("sitter", token)).is(201));
            }
        });
    }
}

#[test]
fn a_stop_waits_for_the_uploads_under_way() {
    for signal in ["TERM", "INT"] {
        let mut lab = Lab::start(CONTEST);
        let (red, file) = (lab.enrol(TWO_TEAMS).remove(0), tank("sitter", "last minute"));
        let mut upload = lab.connect(&format!(
            "POST /api/v1/submissions?filename=bot.wasm HTTP/1.1\r\nHost: lab\r\nAuthorization: Bearer {red}\r\n\
            Expect: 100-continue\r\nContent-Length: {}\r\n\r\n",
            file.len()
        ));
        // The server answers so once it has begun the request.
        upload.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();
        let idle = lab.connect("GET /healthz HTTP/1.1\r\nHost: lab\r\n\r\n");
        idle.peek(&mut [0]).unwrap();
        let kill = format!("kill -{signal} {}", lab.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        until_closed(idle);
        // This is longer than other requests are waited for.
        std::thread::sleep(Duration::from_secs(if signal == "TERM" { 7 } else { 0 }));
        upload.write_all(&file).unwrap();
        assert!(until_closed(upload).starts_with("HTTP/1.1 201"));
        assert!(lab.served.process.wait().unwrap().success());
        assert_eq!(lab.restart("").api(&red, "GET /submissions/1/file", "").body, file);
    }
}

// A limit on the size of files stands in for a full disk, which only root could make. SQLite sees it as it sees a quota.
#[test]
fn a_file_that_the_disk_does_not_take_gets_no_receipt_and_harms_nothing() {
    let lab = Lab::start(CONTEST);
    let red = lab.enrol(TWO_TEAMS).remove(0);
    lab.hand_in(&red, crate::support::tank("")).is(201);
    let lab = lab.restart_under("ulimit -f 2048");
    let section = [&[0, 0x80, 0x80, 0x80, 0x01, 0][..], &vec![0; (1 << 21) - 1]].concat();
    let large = [crate::support::tank(""), section].concat();
    lab.hand_in(&red, &large).is(507).says("disk is full");
    assert_eq!(lab.api(&red, "GET /submissions", "").json()["counting"], 1);
    assert_eq!(lab.restart("").hand_in(&red, &large).is(201).json()["number"], 2);
}

#[test]
fn with_no_room_people_still_sign_in_read_and_sign_out_and_are_told() {
    let lab = Lab::start(CONTEST);
    let [red, _, blue] = &lab.enrol(TWO_TEAMS)[..] else { panic!() };
    lab.hand_in(red, tank("sitter", "own")).is(201);
    let earlier = lab.sign_in(json!({ "token": red, "user": "user-a", "password": PASSWORD }));
    lab.finished_ladder();
    let lab = lab.restart_under("ulimit -f 64");

    assert_eq!(lab.send("", "GET /healthz", "").is(507).says("quota").json()["ok"], false);
    let cookie = lab.sign_in(json!({ "user": "user-a", "password": PASSWORD }));
    lab.browse(&cookie, "GET /versions", json!({})).is(200).says("disk is full").says("bot.wasm");
    lab.browse(&cookie, "PUT /api/v1/draft", json!({ "text": "new", "revision": 0 }))
        .is(507)
        .says("quota");
    for cookie in [earlier, cookie, lab.sign_in(json!({ "token": blue }))] {
        lab.browse(&cookie, "DELETE /api/v1/session", json!({})).is(200);
        lab.browse(&cookie, "GET /versions", json!({})).is(401);
    }
    lab.restart("").send("", "GET /healthz", "").is(200);
}

#[test]
fn a_restored_folder_becomes_private_or_says_whose_it_must_be() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    const NOBODY: u32 = 65_534;

    let scratch = Lab::start(CONTEST).stop();
    let set_mode = |scratch: &Scratch, name, mode| {
        std::fs::set_permissions(scratch.path(name), PermissionsExt::from_mode(mode)).unwrap()
    };
    set_mode(&scratch, "lab", 0o755);
    let scratch = Lab::open(scratch, "").stop();
    let folder = scratch.path("lab").metadata().unwrap();
    assert_eq!(folder.mode() & 0o777, 0o700);

    // Root may use any file, so it starts the server as another user, as systemd does.
    let mut command = Command::new(HARNESS);
    if folder.uid() == 0 {
        set_mode(&scratch, "", 0o755);
        std::fs::hard_link(HARNESS, scratch.path("harness"))
            .or_else(|_| std::fs::copy(HARNESS, scratch.path("harness")).map(drop))
            .unwrap();
        command = Command::new(scratch.path("harness"));
        command.uid(NOBODY);
    } else {
        set_mode(&scratch, "lab/lab.sqlite", 0o400);
    }
    command.args(["serve", "lab", "--listen", "127.0.0.1:0"]).current_dir(scratch.path(""));
    Ran::of(command.envs(NO_RUNTIMES)).exits(2).says("chown -R");
}

#[test]
fn a_browser_that_is_a_snap_gets_a_page_that_it_may_open() {
    let home = Scratch::new();
    home.write("snap/firefox/common/profile", "");
    for name in ["harness-match-old.html", "mine.html"] {
        let file = std::fs::File::options()
            .write(true)
            .open(home.write(&format!("harness-matches/{name}"), ""));
        file.unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    let mut command = home.command(&["match", "hunter", "sitter", "--watch"]);
    let ran = Ran::of(command.env("BROWSER", "true").env("HOME", home.path(""))).exits(0);
    let page = std::path::Path::new(ran.stderr.trim().rsplit_once("open ").unwrap().1);
    assert!(page.is_file() && page.parent() == Some(&home.path("harness-matches")), "{page:?}");
    let is_kept = |name| home.path("harness-matches").join(name).exists();
    assert_eq!(["harness-match-old.html", "mine.html"].map(is_kept), [false, true]);
}
