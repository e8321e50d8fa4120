//! `harness play` in a real terminal.

use std::process::Command;
use std::time::{Duration, Instant};

use super::people::{ATLAS, SNARK, scratch_with_places};
use crate::support::{HARNESS, Ran, Scratch, has, runs};

const PATIENCE: Duration = Duration::from_secs(60);

/// An 80 by 24 terminal, on a tmux server of its own.
struct Terminal(Scratch);

impl Terminal {
    fn open(arguments: &str) -> Option<Self> {
        has(runs("tmux", &["-V"]), "tmux", "the puzzles in a terminal").then(|| {
            let terminal = Terminal(scratch_with_places());
            // The shell outlives Ctrl-C, to show the exit code.
            let script =
                format!(r#"trap : INT; echo earlier; "$0" {arguments}; echo "exit $?"; read _"#);
            terminal.tmux(&["new-session", "-d", "-x80", "-y24", "sh", "-c", &script, HARNESS]);
            terminal
        })
    }

    fn command(&self) -> Command {
        let mut tmux = Command::new("tmux");
        tmux.args(["-f", "/dev/null", "-S"]).arg(self.0.path("socket"));
        tmux.current_dir(self.0.path("")).env("HARNESS_CACHE_DIR", "").env("NO_COLOR", "1");
        tmux
    }

    fn tmux(&self, args: &[&str]) -> String {
        Ran::of(self.command().args(args)).exits(0).stdout
    }

    /// Waits until the screen ends with this text, and gives it with its scrollback.
    fn wait_for(&self, text: &str) -> String {
        let started = Instant::now();
        loop {
            let screen = self.tmux(&["capture-pane", "-p", "-S", "-"]);
            if screen.trim_end().ends_with(text) {
                return screen;
            }
            assert!(started.elapsed() < PATIENCE, "no {text:?} at the end of:\n{screen}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    fn answer(&self, prompt: &str, line: &str) -> String {
        let screen = self.wait_for(prompt);
        self.tmux(&["send-keys", "--", line, "Enter"]);
        screen
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.command().arg("kill-server").output();
    }
}

#[test]
fn snark_is_played_to_the_end() {
    let Some(terminal) = Terminal::open(SNARK) else { return };
    terminal.answer("Shots left: 5\nYour shot (x y):", "4,4");
    terminal.answer("north-west of (4, 4).\nShots left: 4\nYour shot (x y):", "3 7");
    assert!(terminal.answer("(y/n)", "n").contains("7 | . . . X . ."));
    terminal.wait_for("Final score: hunter 1, snark 0.\nexit 0");
}

#[test]
fn atlas_is_played_to_the_end_with_the_sequence_hidden() {
    let Some(terminal) = Terminal::open(ATLAS) else { return };
    let first_screen = terminal.answer("Player 1, press Enter to hide this and recite.", "");
    assert!(first_screen.contains("MEMORY ATLAS") && first_screen.contains("so far: Peru"));
    assert!(!terminal.answer("Place 1 of 1:", "peru").contains("Peru"));
    terminal.answer("starting with U:", "uganda");
    let news = terminal.answer("Player 2, press Enter to hide this and recite.", "");
    assert!(news.contains("Player 1 adds Uganda") && news.contains("Scores"));
    let hidden = terminal.answer("Place 1 of 2:", "declare").to_lowercase();
    assert!(!hidden.contains("peru") && !hidden.contains("uganda"), "{hidden}");
    let last = terminal.wait_for("Player 1 wins.\nexit 0");
    assert!(last.starts_with("earlier\n") && last.contains("The sequence: Peru, Uganda"));
}

#[test]
fn ctrl_c_and_ctrl_d_end_either_game_cleanly() {
    let games = [(SNARK, "(x y):", "hunter 0, snark 0."), (ATLAS, "recite.", "left unfinished.")];
    for (game, prompt, farewell) in games {
        for key in ["C-c", "C-d"] {
            let Some(terminal) = Terminal::open(game) else { return };
            terminal.wait_for(prompt);
            terminal.tmux(&["send-keys", key]);
            terminal.wait_for(&format!("{farewell}\nexit 0"));
            assert_eq!(terminal.tmux(&["display-message", "-p", "#{alternate_on}"]), "0\n");
        }
    }
}
