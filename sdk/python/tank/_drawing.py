"""Shapes show in the replay viewer for the tick in which they are drawn.

They cost a little fuel, and change nothing else in the match. The first 64 of a tick are kept.
"""

from . import _abi


class Color:
    """Colours that show on both the light and the dark field. Any 0xRRGGBB will do as well."""

    RED = 0xE5484D
    ORANGE = 0xF08C00
    GREEN = 0x2F9E44
    BLUE = 0x339AF0
    PURPLE = 0xAE5FE0
    GRAY = 0x868E96

    @staticmethod
    def rgb(red: int, green: int, blue: int) -> int:
        """Any other colour, from three numbers of 0 to 255."""
        return int.from_bytes([red, green, blue], "big")


def draw_line(x1: float, y1: float, x2: float, y2: float, color: int = Color.GRAY) -> None:
    """Draws a straight line. For two points, write `draw_line(*start, *end)`."""
    _abi.draw_line(round(x1), round(y1), round(x2), round(y2), color)


def draw_circle(x: float, y: float, radius: float, color: int = Color.GRAY) -> None:
    """Draws the outline of a circle."""
    _abi.draw_circle(round(x), round(y), round(radius), color)


def draw_label(x: float, y: float, text: object, color: int = Color.GRAY) -> None:
    """Writes on the field what `print` would show. Its first 64 bytes are kept."""
    _abi.draw_label(round(x), round(y), str(text), color)
