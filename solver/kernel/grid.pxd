cimport cython

@cython.final
cdef class Grid:
    cdef int cell_count, empty_count
    cdef int neighbours[81][8]
    cdef int degree[81]
    cdef int filled_degree[81]
    cdef unsigned long long letters[81]
    cdef unsigned long long letters_around[81]

    @cython.locals(bit=cython.ulonglong, index=int, neighbour=int)
    cpdef void put(self, int cell, int letter) noexcept

    @cython.locals(index=int, neighbour=int, around=cython.ulonglong, other=int)
    cdef void erase(self, int cell) noexcept

    @cython.locals(index=int)
    cdef void _move_neighbour(self, int cell, int neighbour, int place) noexcept
