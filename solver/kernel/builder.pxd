cimport cython

from solver.kernel.moves cimport bits_t
from solver.kernel.walker cimport count_bits

cdef bits_t LETTER_BITS, LINK_BIT
cdef int END, FIRST_SHIFT

@cython.locals(key=Py_ssize_t, bit=bits_t)
cpdef void mark_letters(
    bits_t[::1] nodes, const unsigned char[::1] text, unsigned int[::1] places,
    unsigned int[::1] heads, Py_ssize_t count,
) noexcept

@cython.locals(free=bits_t, node=Py_ssize_t, mask=bits_t)
cpdef Py_ssize_t allocate_children(bits_t[::1] nodes, Py_ssize_t start, Py_ssize_t end) noexcept

@cython.locals(kept=Py_ssize_t, key=Py_ssize_t, node=bits_t, letter=int, link=bits_t, bit=bits_t)
cpdef Py_ssize_t descend(
    bits_t[::1] nodes, const unsigned char[::1] text, unsigned int[::1] places,
    unsigned int[::1] heads, unsigned int[::1] links, Py_ssize_t count, int step,
    unsigned int[::1] ends,
) noexcept
