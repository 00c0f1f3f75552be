"""The names that annotations take from `cv2.typing`."""

from typing import Any

MatLike = Any
