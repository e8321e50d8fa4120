//! Keys, letter scores, the embedded dictionary and an instructor's own.

use tank_core::contest::dictionary::read;
use tank_games::atlas::{Dictionary, key};

use crate::support::{Scratch, repo};

const LIST: &str = "Côte d'Ivoire\nEgypt\nTürkiye\nEcuador\n";

#[test]
fn names_fold_to_their_letters() {
    let cases = [
        ("Côte d’Ivoire", "cotedivoire"),
        ("Co\u{302}te-D'IVOIRE", "cotedivoire"),
        ("Şırnak Ħamrun Đắk Møre Łódź", "sirnakhamrundakmorelodz"),
        ("Gießen Ærø Þórshöfn Şəki ʻEua", "giessenaerothorshofnsakieua"),
        ("Île-de-France² † 7 € ™ 🌍\u{fffd}", "iledefrance"),
        ("Ｐｅｒｕ Москва", "perumoskva"),
    ];
    for (name, expected) in cases {
        assert_eq!(key(name), expected);
    }
}

#[test]
fn a_letter_scores_by_how_rare_it_is_among_the_keys() {
    let mut names = vec!["a".repeat(200), "a".repeat(199), "a".repeat(198), "b".repeat(150)];
    // The repeated key counts once, so there are 597 of a and 149 of c.
    names.extend(["c".repeat(149), "C".repeat(149), "d".into(), "ee".into()]);
    let dictionary = Dictionary::new(names.iter().map(String::as_str)).unwrap();
    let scores = ['a', 'b', 'c', 'd', 'e', 'z'].map(|letter| dictionary.letter_score(letter));
    assert_eq!(scores, [1, 2, 3, 10, 9, 10]);
    assert_eq!(dictionary.points("abba"), 6);
}

#[test]
fn the_embedded_dictionary_has_what_players_type_and_no_debris() {
    let dictionary = Dictionary::embedded();
    let known = "Africa, Antarctica, USA, Holland, Burma, Myanmar, Hong Kong, Inner Mongolia, \
        Normandy, Murcia, Texas, Saint Lucia, Antigua and Barbuda, cote divoire, Ile de France";
    for name in known.split(',') {
        assert!(dictionary.get(&key(name)).is_some(), "{name} is missing");
    }
    let debris = "European Union, Eurozone, Unknown Region, Province, Central, North West, \
        Murcia Region, Hong Kong SAR China, Myanmar Burma, world";
    for name in debris.split(',') {
        assert!(dictionary.get(&key(name)).is_none(), "{name} is there");
    }
}

/// These figures also pin the list: a change to it changes matches, and needs a new engine version.
#[test]
fn the_manual_describes_the_embedded_dictionary() {
    let dictionary = Dictionary::embedded();
    let places = dictionary.places();
    let ending = places.iter().filter(|place| place.key.ends_with('a')).count();
    let starting = places.iter().filter(|place| place.key.starts_with('a')).count();
    let worth = |points| {
        let letters = ('a'..='z').filter(|&letter| dictionary.letter_score(letter) == points);
        format!(" {} |", Vec::from_iter(letters.map(String::from)).join(" "))
    };
    let manual = std::fs::read_to_string(repo("docs/reference/rules.md")).unwrap();
    for claim in [
        format!("has {} continents", tank_core::text::grouped(places.len() as u64)),
        format!("{ending} of them end in A"),
        format!("only {starting} start with it"),
        format!("| Letters |{}", (1..=7).map(worth).collect::<String>()),
    ] {
        assert!(manual.contains(&claim), "docs/reference/rules.md should say {claim:?}");
    }
}

#[test]
fn a_list_reads_the_same_however_it_was_saved() {
    let utf16 =
        |text: String, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    let files: [Vec<u8>; 9] = [
        LIST.trim_end().into(),
        format!("\u{feff}{}", LIST.replace('\n', "\r\n")).into(),
        LIST.replace('\n', "\r").into(),
        utf16(format!("\u{feff}{}", LIST.replace('\n', "\r\n")), u16::to_le_bytes),
        utf16(format!("\u{feff}{LIST}"), u16::to_be_bytes),
        LIST.chars().map(|c| c as u8).collect(),
        format!("# Week 3\n\n  \n{LIST}\nEGYPT\ncote divoire\n---\n").into(),
        "\"Co\u{302}te\u{a0} d'Ivoire\",,\n,,\n\tEgypt \t\nTürkiye;\nEcuador\n\u{1a}".into(),
        LIST.lines().rev().flat_map(|name| [name, "\n"]).collect::<String>().into(),
    ];
    let scratch = Scratch::new();
    for (index, bytes) in files.into_iter().enumerate() {
        let names = read(&scratch.write("places.txt", bytes)).unwrap();
        assert_eq!(names, ["Côte d'Ivoire", "Ecuador", "Egypt", "Türkiye"], "file {index}");
    }
}

#[test]
fn a_name_may_hold_a_comma() {
    let file = "Korea, Republic of\n\"Bonaire, Sint Eustatius and Saba\"\nWashington,D.C.\n";
    let names = read(&Scratch::new().write("places.txt", file)).unwrap();
    assert_eq!(
        names,
        ["Bonaire, Sint Eustatius and Saba", "Korea, Republic of", "Washington,D.C."]
    );
}

#[test]
fn a_list_that_cannot_be_used_names_the_cause() {
    let scratch = Scratch::new();
    let run = || scratch.run("match greedy --dictionary places.txt").exits(2).says("places.txt");
    run().says("there is no dictionary");
    let one_line = format!("Peru\n{}", "Uganda, ".repeat(40));
    for (text, cause) in [
        ("\n \n42\n", "has no names"),
        ("Peru\r\nChad\tAfrica\r\n", "line 2: a tab divides it into columns"),
        ("Peru,Lima\nChad,\nCuba;Havana\n", "divided into columns, as \"Peru,Lima\" is"),
        (&one_line, "line 2: the name that starts \"Uganda, Uganda"),
        ("Pe\x1b[2Jru", r#"line 1: the name "Pe\u{1b}[2Jru" holds a control character"#),
        (r"{\rtf1\ansi Peru}", "not plain text"),
        ("P\0e\0r\0u\0", "not plain text"),
    ] {
        scratch.write("places.txt", text);
        run().says(cause);
    }
}

#[test]
fn a_replay_opens_and_verifies_without_its_list() {
    let scratch = Scratch::new();
    let list = scratch.write("places.txt", "Mordor\nRohan\nNúmenor\nRhûn\nNarnia\nArnor\n");
    scratch.run("match greedy --seed 1 --dictionary places.txt --out match.json").exits(0);
    std::fs::remove_file(list).unwrap();
    let replay = scratch.run("replay match.json --verify --json").exits(0).json();
    let opening = replay["opening"].as_str().unwrap();
    assert!(["mordor", "rohan", "numenor", "rhun", "narnia", "arnor"].contains(&opening));
    assert_eq!((&replay["verified"], &replay["turns"][0]["action"]), (&true.into(), &"add".into()));
}
