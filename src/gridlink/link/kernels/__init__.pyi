from . import playing as playing
from . import position as position
from . import queries as queries
