cimport cython

from solver.kernel.moves cimport MoveList

cdef int NO_HINT, NO_VALUE

@cython.final
cdef class Transpositions:
    cdef long long mask
    cdef long long[::1] entries
    cdef int lower, upper, hint

    @cython.locals(slot=Py_ssize_t, packed=cython.longlong)
    cdef void look_up(self, long long key, int width) noexcept

    @cython.locals(slot=Py_ssize_t)
    cdef void store(
        self, long long key, long long width, long long lower, long long upper, long long hint
    ) noexcept

@cython.final
cdef class MoveCache:
    cdef long long mask, ring_size, written
    cdef long long[::1] entries, ring

    @cython.locals(slot=Py_ssize_t, start=cython.longlong, count=int, index=int)
    cdef bint fetch(self, long long key, MoveList found) except -1

    @cython.locals(slot=Py_ssize_t, index=int)
    cdef void store(self, long long key, MoveList found) noexcept
