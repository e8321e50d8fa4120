//! The course systems, and what code outside this folder may ask of one.

/// The title of the column or item that extra credit goes to.
pub const EXTRA_CREDIT_TITLE: &str = "Contest extra credit";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Canvas,
    /// An assignment's worksheet.
    Moodle,
    /// The export of a whole course's grades.
    MoodleGradebook,
    Blackboard,
    Brightspace,
}

impl std::fmt::Display for System {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?}", self.of_downloads())
    }
}

impl System {
    /// The one whose downloads go with this one's sheet.
    pub(super) fn of_downloads(self) -> System {
        if self == System::MoodleGradebook { System::Moodle } else { self }
    }

    /// What to click, to import a file of grades.
    pub fn import_steps(self) -> &'static str {
        match self {
            System::Canvas => "In Grades, choose Import, and upload it.",
            System::Moodle => {
                "Among the assignment's submissions, choose Actions, and then \"Upload grading worksheet\"."
            }
            System::MoodleGradebook => {
                "In Grades, choose Import and \"CSV file\". Match students by email address, and map each column of grades to its item."
            }
            System::Blackboard => "In the Grade Center, choose \"Work Offline\", and then Upload.",
            System::Brightspace => "In Grades, choose \"Enter Grades\", and then Import.",
        }
    }

    /// Whether an id holds for one assignment only, and the one in a file's name may be a group's.
    pub(crate) fn has_assignment_ids(self) -> bool {
        self == System::Moodle
    }

    pub(crate) fn is_read_by_php(self) -> bool {
        self.of_downloads() == System::Moodle
    }

    /// Whether its sheet has one assignment alone, so that extra credit needs a file of its own.
    pub fn has_worksheet(self) -> bool {
        self == System::Moodle
    }
}
