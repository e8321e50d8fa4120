//! Secrets that are handed out, and their hashes.

use crate::error::Result;

/// Without the letters and digits that look alike.
const CODE_SIGNS: &[u8; 32] = b"ABCDEFGHJKLMNPQRSTUVWXYZ23456789";

/// 160 random bits.
pub(crate) fn fresh() -> Result<String> {
    let mut bytes = [0; 20];
    getrandom::fill(&mut bytes)?;
    Ok(bytes.iter().map(|byte| format!("{byte:02x}")).collect())
}

pub(crate) fn hash(secret: &str) -> String {
    tank_arena::sha256_hex(secret.as_bytes())
}

/// What the instructor's link holds. Their token lasts, so it must stay out of a browser's history.
pub(crate) fn invitation_for(token: &str) -> String {
    hash(&format!("invitation {token}"))[..40].into()
}

/// A member's link. The database has the salt, and so gives no link without the instructor's token.
pub(crate) fn link_for(token: &str, salt: &str) -> String {
    hash(&format!("link {salt} {token}"))[..40].into()
}

/// 50 random bits, to be copied from a projector.
pub(crate) fn class_code() -> Result<String> {
    let mut bytes = [0; 10];
    getrandom::fill(&mut bytes)?;
    let code = String::from_iter(bytes.map(|byte| char::from(CODE_SIGNS[usize::from(byte % 32)])));
    Ok(format!("{}-{}", &code[..5], &code[5..]))
}

/// However it is typed. Comparing hashes tells nothing by its time.
pub(crate) fn is_same_code(typed: &str, code: &str) -> bool {
    let bare = |text: &str| hash(&text.to_uppercase().replace(|c: char| !c.is_alphanumeric(), ""));
    bare(typed) == bare(code)
}
