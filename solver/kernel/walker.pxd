cimport cython

from solver.kernel.grid cimport Grid
from solver.kernel.meter cimport Meter
from solver.kernel.moves cimport MoveList, pack

cdef Py_ssize_t MASK, FIRST, LINK, NODE_SIZE
cdef int NOWHERE, STEPS_PER_CHARGE

cdef unsigned int _count_bits(unsigned int bits) noexcept

@cython.final
cdef class Walker:
    cdef Grid grid
    cdef Meter meter
    cdef const unsigned int[::1] nodes
    cdef Py_ssize_t backward_root, first_word
    cdef const unsigned char[::1] playable
    cdef MoveList found
    cdef int anchor, new_cell, steps
    cdef unsigned int new_bit

    @cython.locals(bit=cython.uint)
    cdef int walk(self, int anchor, bint add_letter, MoveList found) except -1

    @cython.locals(bit=cython.uint, elder=Py_ssize_t)
    cdef int _step(self, int cell, Py_ssize_t node, int length) except -1

    @cython.locals(link=Py_ssize_t, mask=cython.uint, filled=int, index=int, neighbour=int)
    cdef int _visit(self, int cell, Py_ssize_t node, int length) except -1

    @cython.locals(around=cython.uint, untried=cython.uint, rest=cython.uint, child=Py_ssize_t)
    cdef int _try_letters(self, int cell, Py_ssize_t node, int length) except -1

    cdef int _record(self, Py_ssize_t word, int length) except -1

    @cython.locals(steps=int)
    cdef int _charge(self) except -1
