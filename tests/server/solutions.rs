//! Each shipped contest with its model solution in Python. The benchmarks share this file.

const PAGE: &str = include_str!("../../docs/instructors/solution.md");

/// That of the first tutorial (0), or of the second.
pub fn tutorial(number: usize) -> &'static str {
    let rest = PAGE.split("```python\n").nth(1 + number).expect("each tutorial has a solution");
    rest.split("```").next().unwrap()
}

/// By the name of the contest's file.
pub fn all() -> [(&'static str, &'static str); 5] {
    [
        ("classic", tutorial(0)),
        ("strict-rubric", tutorial(0)),
        ("beacons", tutorial(1)),
        ("snark", include_str!("../python/bots/halver.py")),
        ("atlas", include_str!("../python/bots/greedy_places.py")),
    ]
}
