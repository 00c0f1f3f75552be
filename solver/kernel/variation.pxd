cimport cython

from solver.kernel.finder cimport Finder
from solver.kernel.grid cimport Grid
from solver.kernel.hashing cimport MoveCache
from solver.kernel.meter cimport Meter
from solver.kernel.moves cimport MoveList, cell_of, letter_of, move_t, placing_of, word_of

cdef move_t NO_MOVE, THEIRS
cdef int ALL_MOVES, WORK_PER_LOOK_UP, MOVES_PER_WORK
cdef unsigned long long LOW_64_BITS, MULTIPLIER

cdef long long _scramble(unsigned long long number) noexcept

@cython.final
cdef class Stage:
    cdef Stage next
    cdef MoveList moves, playable
    cdef move_t barred, played
    cdef long long board_key, key

@cython.final
cdef class Variation:
    cdef Finder finder
    cdef Grid grid
    cdef readonly Meter meter
    cdef MoveCache cache
    cdef unsigned char[::1] is_played
    cdef MoveList fresh
    cdef move_t best_fresh
    cdef readonly Stage root

    @cython.locals(placing_key=cython.longlong)
    cdef void play(self, Stage stage, move_t move) noexcept

    cdef void take_back(self, Stage stage) noexcept

    @cython.locals(replies=MoveList)
    cdef int list_replies(self, Stage stage, int most) except -1

    # Not `except -1`, for which Cython 3.3 writes invalid C when the type is `long long`.
    @cython.locals(cell=int, key=cython.longlong, standing=move_t)
    cdef move_t longest_reply(self, Stage stage) except *

    @cython.locals(total=Py_ssize_t, index=int)
    cpdef Py_ssize_t perft(self, Stage stage, int depth) except -1
