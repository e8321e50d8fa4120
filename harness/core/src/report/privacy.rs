//! What one team may see of another's bot.

use tank_games::atlas::{Action, Failure};
use tank_games::{Fault, Play, Replay};

const HIDDEN: &str = "(hidden)";

/// Without anything that the other bot wrote or drew. The result is for showing, not for saving.
pub(crate) fn seen_from(seat: usize, mut replay: Replay) -> Replay {
    replay.log.retain(|line| line.seat == seat);
    replay.fuel_use.retain(|share| share.seat == seat);
    for fault in replay.outcome.faults.iter_mut().filter(|fault| fault.seat != seat) {
        *fault = public_fault(fault);
    }
    match &mut replay.play {
        Play::Tank(record) => {
            let other = &mut record.tracks[1 - seat];
            (other.drawings, other.drawings_cut_at) = (Vec::new(), None);
        }
        Play::Atlas(record) => {
            let seats = Vec::from_iter(record.turns().iter().map(|turn| turn.seat));
            for (action, _) in record.actions.iter_mut().zip(seats).filter(|(_, own)| *own != seat)
            {
                // The other failures quote only the dictionary.
                if let Action::Fail(
                    Failure::WrongRecital { said, .. }
                    | Failure::LongRecital { said, .. }
                    | Failure::Unknown { place: said },
                ) = action
                {
                    *said = HIDDEN.into();
                }
            }
        }
        Play::Snark(_) => {}
    }
    replay
}

/// A message may hold the bot's own text and its author's paths, so the public gets fixed words.
pub(super) fn public_fault(fault: &Fault) -> Fault {
    const CAUSES: [(&str, &str); 6] = [
        ("panic", "it panicked"),
        ("too deep a recursion", "its recursion went too deep"),
        ("ran out of fuel", "it ran out of fuel"),
        ("trap: memory", "it reached outside its memory"),
        ("trap: integer division", "it divided by zero"),
        ("trap", "it trapped"),
    ];
    let known = CAUSES.iter().find(|(start, _)| fault.message.starts_with(start));
    let message = known.map_or("it stopped with an error", |(_, cause)| cause).into();
    Fault {
        message,
        backtrace: Vec::new(),
        location: None,
        variables: Default::default(),
        ..*fault
    }
}
