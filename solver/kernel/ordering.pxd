cimport cython

from solver.kernel.variation cimport Variation
from solver.kernel.moves cimport MoveList, cell_of, length_of, move_t, placing_of, word_of

cdef move_t NO_MOVE
cdef int POOL, POINT_MERIT, REPLY_MERIT, KILLER_MERIT, HINT_MERIT, REPEAT_MERIT, TAKEN

@cython.final
cdef class Ordering:
    cdef Variation line
    cdef move_t opened[4096]
    cdef move_t killers[82]
    cdef int merits[82][32]
    cdef long long last_seen[4096]
    cdef long long visit

    @cython.locals(index=int, move=move_t, merit=int)
    cdef void rate(self, MoveList moves, int depth, int hint) noexcept

    @cython.locals(best=int, index=int)
    cdef int pick(self, MoveList moves, int depth, int turn) noexcept

    cdef void note_opening(self, move_t move) noexcept

    cdef void note_best(self, move_t move, int depth) noexcept

    @cython.locals(reply=move_t, opened=move_t)
    cdef int _likely_reply(self, MoveList moves, move_t move) noexcept
