cimport cython

from solver.kernel.variation cimport Variation, Stage
from solver.kernel.hashing cimport Transpositions
from solver.kernel.moves cimport cell_of, length_of, move_t, word_of
from solver.kernel.ordering cimport Ordering

cdef move_t NO_MOVE
cdef int ALL_MOVES, NO_HINT, NO_VALUE
cdef int LISTED_WHEN_SELECTIVE, WORK_PER_ROOT_MOVE, WORK_PER_POSITION, WORK_PER_MOVE

@cython.final
cdef class Search:
    cdef Variation line
    cdef Transpositions table
    cdef Ordering ordering
    cdef int width, best_index
    cdef readonly move_t best_move

    @cython.locals(points=int, at_most=int, standing=move_t)
    cdef int _margin(self, Stage stage, move_t move, int depth, int alpha, int beta) except? -32000

    @cython.locals(key=cython.longlong, lower=int, upper=int, hint=int, longest=int, value=int)
    cdef int _value(self, Stage previous, int depth, int alpha, int beta) except? -32000

    cdef int _longest(self, Stage previous) except -1

    @cython.locals(
        best=int, best_index=int, turn=int, index=int, move=move_t, floor=int, ceiling=int,
        margin=int,
    )
    cdef int _best(self, Stage stage, int depth, int alpha, int beta) except? -32000
