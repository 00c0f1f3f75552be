cimport cython

ctypedef long long move_t
ctypedef unsigned long long bits_t

cdef move_t NO_MOVE

cpdef move_t pack(move_t length, move_t word, int cell, int letter) noexcept
cpdef int length_of(move_t move) noexcept
cpdef int word_of(move_t move) noexcept
cpdef int cell_of(move_t move) noexcept
cpdef int letter_of(move_t move) noexcept
cpdef int placing_of(move_t move) noexcept

@cython.final
cdef class MoveList:
    cdef move_t[::1] moves
    cdef int capacity
    cdef readonly int count

    cdef int add(self, move_t move) except -1

    cdef int reserve(self, int capacity) except -1

    @cython.locals(gap=int, index=int, place=int, kept=int, move=move_t)
    cdef void sort(self) noexcept

    @cython.locals(count=int, left=int, right=int, one=move_t, other=move_t, move=move_t)
    cdef int merge(self, MoveList first, MoveList second, int cell, int word, int most) except -1

    @cython.locals(kept=int, index=int)
    cdef void drop_words(self, unsigned char[::1] dropped) noexcept

    @cython.locals(count=int, index=int)
    cdef int select(self, MoveList source, move_t barred) except -1

    @cython.locals(index=int, move=move_t)
    cdef move_t best_remaining(self, int cell, int word, move_t barred) noexcept
