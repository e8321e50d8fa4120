//! The coding line, with which a Python file names its encoding.

use encoding_rs::Encoding;

use crate::languages::with_plain_line_ends;
use crate::text;

/// As in Python, a coding line counts for more than the look of the bytes.
pub(super) fn decode(file: &[u8]) -> Result<String, String> {
    let Some(name) = coding_line(file).filter(|_| !file.is_ascii()) else {
        return Ok(text::decode(file));
    };
    match encoding_named(&name).map(|encoding| encoding.decode(file)) {
        Some((text, _, false)) => Ok(text.into_owned()),
        _ => Err(format!(
            "it cannot be read as {name}, which its coding line names; remove that line, and save it as UTF-8"
        )),
    }
}

fn coding_line(file: &[u8]) -> Option<String> {
    const MAX_NAME_CHARS: usize = 40;
    let start = with_plain_line_ends(&String::from_utf8_lossy(file));
    let comments = start.lines().take(2).map(str::trim);
    let mut comments = comments.take_while(|line| line.is_empty() || line.starts_with('#'));
    let (_, rest) =
        comments.find_map(|line| line.split_once("coding:").or(line.split_once("coding=")))?;
    let is_in_name = |c: &char| c.is_ascii_alphanumeric() || "-_.".contains(*c);
    Some(rest.trim_start().chars().take_while(is_in_name).take(MAX_NAME_CHARS).collect())
}

/// Python spells some names in other ways than the web does.
fn encoding_named(name: &str) -> Option<&'static Encoding> {
    let name = name.to_lowercase().replace('_', "-");
    let label = match name.as_str() {
        "utf-8-sig" | "utf-8-unix" | "utf-8-dos" => "utf-8",
        "cp932" => "shift_jis",
        "cp936" => "gbk",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        "mac-roman" => "macintosh",
        other => other,
    };
    [label, &label.replace('-', "")]
        .into_iter()
        .find_map(|label| Encoding::for_label(label.as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_coding_line_is_obeyed_or_named() {
        let polish = decode(b"#!/usr/bin/python\r\n# -*- coding: cp1250 -*-\r\nimport tank # \xb3");
        assert!(polish.unwrap().ends_with("-*-\r\nimport tank # ł"));
        assert!(decode(b"# coding=latin_1\nimport tank # \xe9").unwrap().ends_with('é'));
        let mislabelled = decode(b"# coding: utf-8\nimport tank # \xe9").unwrap_err();
        assert!(mislabelled.contains("cannot be read as utf-8"));
    }
}
