//! What the description of every source language must hold.

use tank_arena::{Arena, MatchSpec, Script};
use tank_core::bots::{Format, load_builtin};
use tank_core::languages::{Role, reader};
use tank_games::{Game, Language, Rules, Seed};

use crate::support::{has_java, has_python, sandbox};

#[test]
fn each_starter_is_read_as_a_bot_for_its_game() {
    for (language, game) in
        Language::ALL.into_iter().flat_map(|one| Game::ALL.map(|game| (one, game)))
    {
        let (reader, main_file) = (reader(language), language.info().main_file);
        assert_eq!(Format::of_path(main_file), Some(Format::Script(language)));
        let starter = reader.starter(game, false);
        assert_eq!(reader.decode(starter.replace('\n', "\r\n").as_bytes()).unwrap(), starter);
        assert_eq!(reader.games(starter), [game]);
        assert_eq!(reader.games(&reader.line_for(game)), [game]);
        assert_eq!(reader.role(main_file, starter), Role::Bot);
        assert!(
            !reader.needs_map(starter) && !reader.reference(game, &Rules::default()).is_empty()
        );

        let words = |text| Vec::from_iter(reader.tokens(text).into_iter().map(|(word, _)| word));
        let commented = format!("{} Mine.\n{starter}", reader.comment_mark());
        assert!(words(starter).len() > 10 && words(&commented) == words(starter));
    }
}

#[test]
fn each_starter_plays_in_arenas_that_share_one_sandbox() {
    if !has_python(module_path!()) || !has_java(module_path!()) {
        return;
    }
    let sandbox = sandbox();
    let arenas = [10, 30].map(|max_ticks| {
        let mut rules = Rules::default();
        rules.tank.max_ticks = max_ticks;
        Arena::new(&sandbox, rules).unwrap()
    });
    for (language, game) in
        Language::ALL.into_iter().flat_map(|one| Game::ALL.map(|game| (one, game)))
    {
        let text = reader(language).starter(game, false);
        let script = || Script {
            language,
            file: text.into(),
            text: text.into(),
            modules: vec![],
            games: vec![game],
        };
        let bots = arenas.each_ref().map(|arena| arena.load_script("starter", script()).unwrap());
        for turn in [0, 1, 0] {
            let (arena, bot) = (&arenas[turn], &bots[turn]);
            let opponent = (!game.is_solo()).then(|| load_builtin(arena, game, "random").unwrap());
            let bots = &Vec::from_iter([bot].into_iter().chain(&opponent));
            let seed = &Seed::new("1");
            let spec = || MatchSpec { game, seed, bots, snark_at: None };
            let replay =
                serde_json::to_value(arena.in_parallel(|| arena.record(spec())).unwrap()).unwrap();
            assert_eq!(replay["bots"][0]["language"], language.info().name);
            assert!(!replay.to_string().contains("\"message\""), "{replay}");
            if game == Game::Tank {
                assert_eq!(replay["outcome"]["ticks"], arena.rules().tank.max_ticks);
            }
        }
    }
}
