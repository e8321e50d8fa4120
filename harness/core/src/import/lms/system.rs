//! The course systems, and what code outside this folder may ask of one.

/// The title of the column or item that extra credit goes to.
pub const EXTRA_CREDIT_TITLE: &str = "Contest extra credit";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
}

impl System {
    /// Whether an id holds for one assignment only, and the one in a file's name may be a group's.
    pub(crate) fn has_assignment_ids(self) -> bool {
        self == System::Moodle
    }

    /// Whether its sheet has one assignment alone, so that extra credit needs a file of its own.
    pub fn has_worksheet(self) -> bool {
        self == System::Moodle
    }
}
