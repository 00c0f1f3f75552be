cimport cython

from solver.kernel.moves cimport MoveList, cell_of, length_of, move_t, word_of
from solver.kernel.variation cimport Stage, Variation

cdef move_t NO_MOVE
cdef int NO_VALUE, LISTED, FIRST_REPLIES, LATER_REPLIES, CANDIDATES, WORK_PER_MOVE
cdef double NEGLIGIBLE, CREDIT

cdef bint _blocks(move_t played, move_t move) noexcept

@cython.final
cdef class Forecast:
    cdef readonly Variation line
    cdef const unsigned char[::1] odds
    cdef double[::1] chances, costs
    cdef double usual_length
    cdef double shares[8][128]
    cdef move_t first, second
    cdef readonly move_t reply

    @cython.locals(margin=double, count=int, reply=move_t)
    cdef double _margin(self, Stage stage, move_t move, int depth, int replies) except? -1

    @cython.locals(gain=double, followed=double, index=int, share=double)
    cdef double _follow_up(self, Stage stage, int depth, int count, int replies) except? -1

    @cython.locals(
        credit=double, first=move_t, second=move_t, worth=double, other=double, chance=double
    )
    cdef double _our_turn(self, Stage stage, int depth) except? -1

    @cython.locals(
        first=move_t, second=move_t, best=double, bar=double, weighed=int, index=int, move=move_t,
        at_most=double, worth=double, is_new=bint,
    )
    cdef int _choose_two(self, Stage stage) except -1

    cdef double _net_margin(self, Stage stage, move_t move, int depth) except? -1

    @cython.locals(length=double, unknown=double, word=int, index=int, move=move_t)
    cdef double _mean_longest(self, MoveList moves, move_t played, move_t barred) noexcept

    @cython.locals(
        start=int, end=int, index=int, length=int, no_longer=double, none_as_long=double,
        total=double, chance=double,
    )
    cdef int _reply_chances(self, MoveList moves, int depth) noexcept

    @cython.locals(best=int, index=int)
    cdef int _likeliest(self, int depth, int count) noexcept

    cdef int _play(self, Stage stage, move_t move) except -1

    cdef double _chance(self, move_t move) noexcept

    cdef double _cost(self, move_t move) noexcept
