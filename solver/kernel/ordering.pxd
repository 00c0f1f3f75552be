cimport cython

from solver.kernel.variation cimport Stage, Variation
from solver.kernel.moves cimport MoveList, cell_of, length_of, move_t, placing_of, word_of

cdef move_t NO_MOVE
cdef int POOL, POINT_MERIT, REPLY_MERIT, KILLER_MERIT, HINT_MERIT, REPEAT_MERIT, TAKEN

@cython.final
cdef class Ordering:
    cdef Variation line
    cdef move_t opened[2][8192]
    cdef move_t killers[82]
    cdef int merits[82][32]
    cdef long long last_seen[8192]
    cdef long long visit

    @cython.locals(index=int, move=move_t, merit=int, moves=MoveList)
    cdef void rate(self, Stage stage, int depth, int hint) noexcept

    @cython.locals(best=int, index=int)
    cdef int pick(self, MoveList moves, int depth, int turn) noexcept

    cdef void note_opening(self, Stage stage) noexcept

    cdef void note_best(self, move_t move, int depth) noexcept

    @cython.locals(reply=move_t, opened=move_t)
    cdef int _likely_reply(self, Stage stage, move_t move) noexcept
