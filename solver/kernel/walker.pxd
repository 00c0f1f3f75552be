cimport cython

from solver.kernel.grid cimport Grid
from solver.kernel.meter cimport Meter
from solver.kernel.moves cimport MoveList, bits_t, move_t, pack

cdef bits_t LETTER_BITS, LINK_BIT
cdef move_t THEIRS
cdef int FIRST_SHIFT, NOWHERE, STEPS_PER_CHARGE

@cython.locals(last=bits_t)
cpdef bits_t count_bits(bits_t bits) noexcept

@cython.final
cdef class Walker:
    cdef Grid grid
    cdef Meter meter
    cdef const bits_t[::1] nodes
    cdef Py_ssize_t backward_root, first_word
    cdef const unsigned char[::1] playable
    cdef MoveList found
    cdef int anchor, new_cell, steps
    cdef bits_t new_bit

    @cython.locals(bit=bits_t)
    cdef int walk(self, int anchor, bint add_letter, MoveList found) except -1

    @cython.locals(bit=bits_t, earlier_children=Py_ssize_t)
    cdef int _step(self, int cell, Py_ssize_t node, int length) except -1

    @cython.locals(link=Py_ssize_t, mask=bits_t, filled=int, index=int, neighbour=int)
    cdef int _visit(self, int cell, Py_ssize_t node, int length) except -1

    @cython.locals(onward=bits_t, untried=bits_t, rest=bits_t, child=Py_ssize_t)
    cdef int _try_letters(self, int cell, Py_ssize_t node, int length) except -1

    @cython.locals(move=move_t)
    cdef int _record(self, Py_ssize_t word, int length) except -1

    @cython.locals(steps=int)
    cdef int _charge(self) except -1
