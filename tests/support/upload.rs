//! What a course system makes of an upload.

/// The lab's cell of each student of an export, as a course system has it after this upload.
pub fn imported(export: &str, upload: &str) -> Vec<String> {
    let cells = |text: &str| {
        let mut table = csv::ReaderBuilder::new().flexible(true).from_reader(text.as_bytes());
        let titles = table.headers().unwrap().clone();
        let find = |wanted: &str| titles.iter().position(|title| title == wanted);
        let id = ["ID", "Identifier", "Username", "Email address"]
            .into_iter()
            .find_map(find)
            .unwrap_or(0);
        let is_lab =
            |title: &str| ["Grade", "Bewertung"].contains(&title) || title.contains("Tank lab");
        let lab = titles.iter().position(is_lab).unwrap();
        let students =
            table.records().map(Result::unwrap).filter(|row| !row[0].contains("Points Possible"));
        Vec::from_iter(
            students.map(|row| (row[id].to_owned(), row.get(lab).unwrap_or_default().to_owned())),
        )
    };
    let upload = std::collections::HashMap::<_, _>::from_iter(cells(upload));
    cells(export).into_iter().map(|(id, held)| upload.get(&id).cloned().unwrap_or(held)).collect()
}
