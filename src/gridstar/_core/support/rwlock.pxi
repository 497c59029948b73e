# Lets in many searches or one edit. A search that meets no edit only counts itself in and out.

cimport cython
from cpython.pythread cimport (
    NOWAIT_LOCK, WAIT_LOCK, PyThread_acquire_lock, PyThread_allocate_lock, PyThread_free_lock,
    PyThread_get_thread_ident, PyThread_release_lock, PyThread_type_lock,
)
from libc.stdlib cimport free

from gridstar._core.support.common cimport Index, reserve

from gridstar._model.checks import reentry_error

cdef extern from *:
    ctypedef int volatile_int "volatile int"


cdef void wait_for(PyThread_type_lock lock) noexcept:
    if not PyThread_acquire_lock(lock, NOWAIT_LOCK):
        with nogil:
            PyThread_acquire_lock(lock, WAIT_LOCK)


@cython.final
@cython.no_gc
cdef class ReadWriteLock:
    """A readers-writer lock that favours the writer. The GIL or a critical section guards it."""

    cdef size_t* readers  # Their thread ids.
    cdef Index reader_count, capacity
    cdef size_t writer
    cdef int writers  # The one inside and those that wait.
    cdef bint draining
    cdef PyThread_type_lock turnstile  # A writer holds it, and later readers queue at it.
    cdef PyThread_type_lock drained  # The last reader out signals the writer with it.

    def __cinit__(self):
        self.turnstile = PyThread_allocate_lock()
        self.drained = PyThread_allocate_lock()
        if self.turnstile == NULL or self.drained == NULL:
            raise MemoryError
        wait_for(self.drained)

    def __dealloc__(self):
        free(self.readers)
        if self.turnstile != NULL:
            PyThread_free_lock(self.turnstile)
        if self.drained != NULL:
            PyThread_free_lock(self.drained)

    cdef int enter_to_read(self) except -1:
        cdef size_t thread = PyThread_get_thread_ident()
        with cython.critical_section(self):
            if not self.writers:
                return self._admit(thread)
            self._refuse_reentry(thread)
        wait_for(self.turnstile)
        try:
            with cython.critical_section(self):
                return self._admit(thread)
        finally:
            PyThread_release_lock(self.turnstile)

    cdef void leave_as_reader(self) noexcept:
        cdef Index place
        with cython.critical_section(self):
            place = self._place_of(PyThread_get_thread_ident())
            self.reader_count -= 1
            self.readers[place] = self.readers[self.reader_count]
            if self.draining and not self.reader_count:
                self.draining = False
                PyThread_release_lock(self.drained)

    cdef int enter_to_write(self) except -1:
        cdef size_t thread = PyThread_get_thread_ident()
        cdef bint must_wait
        with cython.critical_section(self):
            self._refuse_reentry(thread)
            self.writers += 1
        wait_for(self.turnstile)
        with cython.critical_section(self):
            self.writer = thread
            must_wait = self.draining = self.reader_count > 0
        if must_wait:
            wait_for(self.drained)
        return 0

    cdef void leave_as_writer(self) noexcept:
        with cython.critical_section(self):
            self.writers -= 1
            self.writer = 0
        PyThread_release_lock(self.turnstile)

    cdef inline bint edit_is_waiting(self) noexcept nogil:
        """A hint, read with no lock."""
        return (<volatile_int*>&self.writers)[0] > 0

    cdef inline int _admit(self, size_t thread) except -1:
        reserve(&self.readers, &self.capacity, self.reader_count + 1, sizeof(size_t))
        self.readers[self.reader_count] = thread
        self.reader_count += 1
        return 0

    cdef inline Index _place_of(self, size_t thread) noexcept:
        cdef Index place = self.reader_count - 1
        while place >= 0 and self.readers[place] != thread:
            place -= 1
        return place

    cdef int _refuse_reentry(self, size_t thread) except -1:
        if self.writer == thread or self._place_of(thread) >= 0:
            raise reentry_error()
        return 0
