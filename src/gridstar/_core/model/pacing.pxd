# What `pacing.pace` does in compiled code. It has no extension, so that every loop can inline it.

cdef enum:
    WORK_BETWEEN_LOOKS = 65536  # In cells visited. That many take a few milliseconds at most.


cdef inline Py_ssize_t pace(long long work, long long more) except -1:
    if work + more < WORK_BETWEEN_LOOKS:
        return work + more
    from gridstar._model.checks import notice_signals
    notice_signals()
    return 0
