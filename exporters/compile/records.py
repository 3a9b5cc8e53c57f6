"""The records of scene.l64, as numpy types. runtime/core/format.h declares the same in C."""

NONE = 0xFFFFFFFF
"""In place of an index: nothing."""

U32, F32, U16, S16 = ">u4", ">f4", ">u2", ">i2"
