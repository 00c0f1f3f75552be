cimport cython

from solver.kernel.grid cimport Grid
from solver.kernel.meter cimport Meter
from solver.kernel.moves cimport MoveList, word_of
from solver.kernel.walker cimport Walker

@cython.final
cdef class Finder:
    cdef readonly Grid grid
    cdef readonly Meter meter
    cdef Walker main, extra

    @cython.locals(found=MoveList, cell=int)
    cpdef MoveList all_moves(self)

    cdef int moves_through(self, int cell, MoveList found) except -1

    cdef int _walk(self, int anchor, bint add_letter, MoveList found) except -1
