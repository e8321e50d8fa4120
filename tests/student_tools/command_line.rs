//! Help, completions, colour and suggestions.

use crate::support::{HARNESS, Ran, Scratch, has, runs};

fn commands(scratch: &Scratch) -> Vec<String> {
    let help = scratch.run("--help").exits(0).stdout;
    let list =
        help.split_once("Commands:").unwrap().1.lines().skip(1).take_while(|line| !line.is_empty());
    let names = list.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<String> =
        names.filter(|name| !["", "help"].contains(name)).map(Into::into).collect();
    assert!(names.len() >= 12, "{help}");
    names
}

#[test]
fn every_command_has_examples_whose_flags_exist() {
    let scratch = Scratch::new();
    for name in commands(&scratch) {
        let help = scratch.run(&format!("{name} --help")).exits(0).stdout;
        let examples = help.split_once("Examples:").unwrap_or_default().1;
        let start = format!("harness {name}");
        let own: Vec<&str> =
            examples.lines().filter_map(|line| Some(line.split_once(&start)?.1)).collect();
        assert!(!own.is_empty(), "`harness {name} --help` has no examples");
        for example in own {
            let example = example.split("  ").next().unwrap();
            let args = example.split([')', '|', '>', '\\']).next().unwrap();
            // An unknown flag is an error before --help is reached.
            scratch.run(&format!("{name} {args} --help")).exits(0);
        }
    }
}

#[test]
fn completions_know_every_command() {
    let scratch = Scratch::new();
    let commands = commands(&scratch);
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = scratch.run(&format!("completions {shell}")).exits(0).stdout;
        assert!(
            commands.iter().all(|name| script.contains(name)) && script.contains("max-ticks"),
            "{shell}"
        );
    }
}

#[test]
#[cfg(unix)]
fn bash_completes_a_flag() {
    if has(runs("bash", &["--version"]), "bash", "completing in bash") {
        let script = r#"eval "$("$0" completions bash)"
            COMP_WORDS=(harness match --wa) COMP_CWORD=2
            _harness harness --wa match
            echo "${COMPREPLY[@]}""#;
        let ran = Ran::of(std::process::Command::new("bash").args(["-c", script, HARNESS]));
        assert_eq!(ran.exits(0).stdout, "--watch\n");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_color_turns_colour_off_on_a_terminal() {
    if !has(runs("script", &["--version"]), "script", "colour on a terminal") {
        return;
    }
    let scratch = Scratch::new();
    for (args, folder) in [("--help", ""), ("match nobody", ""), ("new", "bot$NO_COLOR")] {
        for no_color in ["", "1"] {
            let mut terminal = std::process::Command::new("script");
            terminal.args(["-qc", &format!("\"$HARNESS\" {args} {folder}"), "/dev/null"]);
            terminal.current_dir(scratch.path("")).env_clear();
            terminal.envs([("HARNESS", HARNESS), ("TERM", "xterm"), ("NO_COLOR", no_color)]);
            let shown = Ran::of(&mut terminal).stdout;
            assert_eq!(shown.contains('\x1b'), no_color.is_empty(), "{shown}");
        }
    }
}

#[test]
fn a_mistyped_name_gets_a_suggestion() {
    let scratch = Scratch::new();
    scratch.run("match hunetr").exits(2).says("did you mean hunter?");
    scratch.write("my-bot.wasm", "");
    scratch.run("match my-bot").exits(2).says("did you mean the file my-bot.wasm?");
    scratch.run("sumbit").exits(2).says("'submit'");
}
