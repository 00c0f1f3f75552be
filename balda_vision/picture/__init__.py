"""The first stage: whatever file a player brings becomes upright RGB pixels, or a clear error."""

from balda_vision.picture.files import MAX_FILE_BYTES, read_file, read_stream
from balda_vision.picture.loader import Picture, PictureSource, load_picture

__all__ = ["MAX_FILE_BYTES", "Picture", "PictureSource", "load_picture", "read_file", "read_stream"]
