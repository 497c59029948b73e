# The compiled core has the fallback's names and signatures; `_contract.py` describes them.
from ._fallback import Engine as Engine
from ._fallback import Trail as Trail
from ._fallback import astar as astar
from ._fallback import read_costs as read_costs
from ._fallback import read_walls as read_walls
