# This file and src/ are yours: an export never overwrites them.
#
#   make           builds the ROM, with the libdragon and Tiny3D in N64_INST
#   make desktop   builds the same game for this computer, as build/desktop/game
#   make clean
#
# Every .c and .cpp file in src/ is compiled, and all of filesystem/ goes into the ROM.

# Keeps L from showing the frame's time, views, triangles and memory:
# CFLAGS += -DLM_NO_FIGURES

include liminal/liminal.mk
