# The C types of `_model/crowd/choices.py`.

cimport cython

from gridstar._core.model.crowd.floor cimport Floor, Unit
from gridstar._core.model.crowd.guide cimport Guide
from gridstar._core.model.map.geometry cimport Index

cdef double inf
cdef int FORWARD, FORWARD_SHOVING, ASIDE, ASIDE_SHOVING, IN_THE_WAY, NO_RETURN


@cython.locals(
    guide=Guide, pusher=Unit, other=Unit, backs_out=bint, is_walled_over=bint, only_forward=bint,
    is_polite=bint, cost_here=double, cost=double, step=double, total=double, wanted=Index,
    target=Index, kind=int, ranked=list, move=tuple, leader=Unit, can_follow=bint,
)
cpdef list ranked_moves(Floor floor, Unit unit, Index seed)

cdef Index _scramble(Index number) noexcept
cpdef bint may_stay(Unit unit, Unit pusher) except -1


@cython.locals(i=Index, other=Unit)
cpdef bint is_kept_from(Floor floor, Unit unit, Index target) except -1


@cython.locals(cell=Index, _=Index, is_goal=bint)
cdef bint _covers_goal(Floor floor, Unit other, Unit unit) except -1


@cython.locals(wanted=Index, choice=Index, least=Index, target=Index, shared=Index)
cpdef Py_ssize_t half_sidestep(Floor floor, Unit unit, Unit pusher, Index claim) except -1
