# The model's typed modules, compiled. `setup.py` joins their `.py` files in the order given here.

include "../_model/geometry.pxd"
include "../_model/links.pxd"
include "../_model/edit_log.pxd"
include "../_model/grid_map.pxd"
include "../_model/cells.pxd"
include "../_model/query.pxd"
include "../_model/unit_view.pxd"
include "../_model/sight.pxd"
include "../_model/smoothing.pxd"
include "../_model/inflate.pxd"
include "../_model/world.pxd"
