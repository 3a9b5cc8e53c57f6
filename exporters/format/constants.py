"""The numbers on which the exporter and the runtime agree. In C, each is LM_<name>."""

from .schema import Constant

FORMAT_VERSION = Constant(2, "what the exporter writes, and the newest that the runtime reads")

MAX_OBJECTS = Constant(8192, "instances and spare objects count")
MAX_CONSTRAINTS = Constant(8192, "spare constraints count")
MAX_MATERIALS = Constant(1024)
MAX_LIGHTS = Constant(32)
MAX_PORTALS = Constant(128)
MAX_PORTAL_DEPTH = Constant(4)
MAX_PORTAL_VIEWS = Constant(15)
MAX_HISTORY = Constant(120, "seconds")
MAX_BODIES = Constant(256, "spare bodies count")
MAX_BONES = Constant(128, "of one rig, that hold a vertex or a socket")
MAX_TREE_DEPTH = Constant(16)
MAX_TREE_POINTS = Constant(65536, "a face names its points in 16 bits")
MAX_LEVELS = Constant(256)
MAX_VARIABLES = Constant(1024)
MAX_SAVED_VARIABLES = Constant(135, "as many as fit in half of the save chip")
MAX_RULES = Constant(4096, "those of instances count")
MAX_ACTIONS = Constant(16384, "in all rules, which may have as many conditions")
MAX_TEXT = Constant(768, "bytes in one text on the screen, with the zero that ends it")
MAX_PICTURE_TILES = Constant(80)

SCREEN_WIDTH = Constant(320)
SCREEN_HEIGHT = Constant(240)
SAFE_MARGIN = Constant(16, "pixels at each edge that a television may hide")
TEXT_PADDING = Constant(4, "pixels between a text and the edge of its panel")

CACHE_VERTICES = Constant(70, "in Tiny3D's cache, which a batch's vertices and indices share")
CACHE_VERTEX_SIZE = Constant(36, "bytes that a vertex takes there")
STRIP_RESTART = Constant(0x80, "added to the first index of each strip after a batch's first")
SPHERE_MAP_SPAN = Constant(64, "a sphere map's coordinates run from zero to this")
GRID = Constant(32767, "a collision tree's coordinates reach this far each way")

SOUND_RATE = Constant(22050, "frames a second, in every sound and in the mix")
MAX_VOICES = Constant(16, "sounds that are heard at once, beside the music")
MAX_PITCH = Constant(4)
SOUND_OVERRUN = Constant(1480, "frames of its own beginning that follow the end of a sound")
ADPCM_SAMPLES = Constant(56, "in one block of a sound")
ADPCM_BYTES = Constant(32)
