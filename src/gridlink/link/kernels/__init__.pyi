from . import dealing as dealing
from . import order_search as order_search
from . import partner_search as partner_search
from . import playing as playing
from . import playouts as playouts
from . import position as position
from . import queries as queries
from . import rooms as rooms
