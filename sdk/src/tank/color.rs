/// A colour for the `draw_` methods of [`Tank`](super::Tank).
///
/// The named ones show on both the light and the dark field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "Colour")]
pub struct Color(pub(super) u32);

impl Color {
    /// `#e5484d`
    pub const RED: Color = Color(0xe5484d);
    /// `#f08c00`
    pub const ORANGE: Color = Color(0xf08c00);
    /// `#2f9e44`
    pub const GREEN: Color = Color(0x2f9e44);
    /// `#339af0`
    pub const BLUE: Color = Color(0x339af0);
    /// `#ae5fe0`
    pub const PURPLE: Color = Color(0xae5fe0);
    /// `#868e96`
    pub const GRAY: Color = Color(0x868e96);

    /// Any other colour, from its red, green and blue.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Color {
        Color(u32::from_be_bytes([0, red, green, blue]))
    }
}
