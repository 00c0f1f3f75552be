from solver.board import Position, parse_position

__all__ = ["Position", "parse_position"]
