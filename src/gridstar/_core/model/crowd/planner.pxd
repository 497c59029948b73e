# The C types of `_model/crowd/planner.py`.

cimport cython

from gridstar._core.model.crowd.choices cimport half_sidestep, may_stay, ranked_moves
from gridstar._core.model.crowd.corridors cimport swap_partner
from gridstar._core.model.crowd.detours cimport detour_or_settle
from gridstar._core.model.crowd.floor cimport Floor, Unit
from gridstar._core.model.crowd.guide cimport Guide, Terrain
from gridstar._core.model.map.geometry cimport Index


@cython.final
cdef class Planner:
    cdef Floor floor
    cdef Index tickets, steps, steps_before, attempt
    cdef bint all_ready
    cdef list seen, moving

    @cython.locals(previous=Guide)
    cpdef send(self, Unit unit, Guide guide)

    @cython.locals(unit=Unit, units=list)
    cpdef dict step(self, list ready)

    @cython.locals(unit=Unit)
    cpdef undo(self)

    cdef _look(self, Unit unit)
    cdef inline bint _is_ready(self, Unit unit) noexcept

    @cython.locals(unit=Unit, blocker=Unit, pusher=Unit)
    cdef _take_turn(self, Unit first)

    @cython.locals(i=Index, other=Unit, undecided=Unit)
    cdef Unit _blocker(self, Unit unit)

    @cython.locals(takes_best=bint)
    cdef _begin(self, Unit unit, Unit pusher)

    @cython.locals(other=Unit, is_leader=bint, is_plain_push=bint)
    cdef bint _look_ahead(self, Unit unit) except -1

    @cython.locals(is_blocked=bint, way=list)
    cdef _claim_next(self, Unit unit)

    cdef bint _claim(self, Unit unit, Index target) except -1

    @cython.locals(last=Unit)
    cdef _withdraw(self, Unit unit)

    cdef _pull(self, Unit partner, Index cell)

    @cython.locals(other=Unit, sidestep=Index)
    cdef bint _waits_for_room(self, Unit unit, Index target) except -1

    @cython.locals(line=list, other=Unit, member=Unit, i=Index)
    cdef bint _start_detour(self, Unit unit, list way) except -1

    @cython.locals(moves=dict, unit=Unit)
    cdef dict _carry_out(self)

    cdef _move(self, Unit unit)

    @cython.locals(terrain=Terrain)
    cdef _stay(self, Unit unit)

    cdef void _go_last(self, Unit unit) noexcept
