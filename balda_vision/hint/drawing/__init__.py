"""The hint picture: the original with the move drawn on its board, and a caption below."""
