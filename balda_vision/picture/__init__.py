"""The first stage: whatever file a player brings becomes upright RGB pixels, or a clear error."""

from balda_vision.picture.formats import TooLargePictureError
from balda_vision.picture.loader import (
    MAX_FILE_BYTES,
    Picture,
    PictureSource,
    load_picture,
    read_file,
    read_stream,
)

__all__ = [
    "MAX_FILE_BYTES",
    "Picture",
    "PictureSource",
    "TooLargePictureError",
    "load_picture",
    "read_file",
    "read_stream",
]
