"""The hint picture: the original with the move drawn on its board, and a caption below."""

from balda_vision.hint.compose import draw_hint, encode

__all__ = ["draw_hint", "encode"]
