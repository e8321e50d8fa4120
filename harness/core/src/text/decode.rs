//! The one place where a saved file's bytes become text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// Tells the library to expect Windows-1252 of a file that is not Unicode, as a browser would there.
const WESTERN_DOMAIN: &[u8] = b"fr";

/// The library reads only some megabytes a second, once it is past ASCII.
const SAMPLE_BYTES: usize = 256 << 10;

/// A file's text, whether it was saved as UTF-8, marked UTF-16 or Windows-1252.
pub fn decode(bytes: &[u8]) -> String {
    decode_with_encoding(bytes).0
}

pub(crate) fn decode_with_encoding(bytes: &[u8]) -> (String, &'static Encoding) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES)];
    detector.feed(sample, sample.len() == bytes.len());
    let (text, encoding, _) =
        detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow).decode(bytes);
    (text.into_owned(), encoding)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decodes_files_as_people_save_them() {
        let marked: Vec<u8> = "\u{feff}Côte".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in ["Côte".as_bytes(), "\u{feff}Côte".as_bytes(), b"C\xf4te", &marked] {
            assert_eq!(decode(bytes), "Côte");
        }
    }

    #[test]
    fn even_one_name_in_windows_1252_is_read_as_that() {
        let dictionary = tank_games::atlas::Dictionary::embedded();
        for name in dictionary.places().iter().map(|place| &place.name) {
            let (bytes, _, is_lossy) = encoding_rs::WINDOWS_1252.encode(name);
            assert!(is_lossy || decode(&bytes) == *name, "{name} became {}", decode(&bytes));
        }
    }
}
