cimport cython

cdef long long CHECK_INTERVAL

@cython.final
cdef class Meter:
    cdef readonly long long work
    cdef long long next_check
    cdef public object checkpoint

    cdef int charge(self, long long work) except -1
