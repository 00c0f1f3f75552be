"""The first stage: whatever file a player brings becomes upright RGB pixels, or a clear error."""

from balda_vision.picture.loader import MAX_FILE_BYTES, load_picture, read_file, read_stream
from balda_vision.picture.record import Picture

__all__ = ["MAX_FILE_BYTES", "Picture", "load_picture", "read_file", "read_stream"]
