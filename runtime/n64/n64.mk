# The ROM.

N64_INST ?= /opt/libdragon
ifneq ($(word 2,$(N64_INST)),)
$(error libdragon is in "$(N64_INST)", and its makefiles cannot work in a path with a space. \
    Move it to a path with none)
endif
ifeq ($(wildcard $(N64_INST)/include/n64.mk),)
$(error libdragon is not in "$(N64_INST)". Set N64_INST, or install its preview branch: \
    https://github.com/DragonMinded/libdragon/wiki/Installing-libdragon)
endif

BUILD_DIR := build/n64
LIBDRAGON_PREVIEW = 2
# libdragon hands the folder's path to the shell, which would act on a $ or a ` in it.
CURDIR := .
include $(N64_INST)/include/n64.mk

# Tiny3D either is installed beside libdragon, or T3D_INST names its source folder.
LIMINAL_TINY3D := $(firstword $(wildcard $(N64_INST)/include/t3d.mk $(T3D_INST)/t3d.mk))
ifeq ($(LIMINAL_TINY3D),)
$(error Tiny3D is not in "$(N64_INST)". Install it: https://github.com/HailToDodongo/tiny3d)
endif
LIMINAL_T3D_H := $(firstword $(wildcard $(N64_INST)/mips64-elf/include/t3d/t3d.h \
    $(T3D_INST)/src/t3d/t3d.h) /dev/null)
ifeq ($(shell grep -c t3d_state_set_lighting_mode '$(LIMINAL_T3D_H)'),0)
$(error Tiny3D is too old. Install one from 22 April 2026 (commit bdcd946) or later)
endif
include $(LIMINAL_TINY3D)

# These share an inner loop, so they are linked side by side, for the reason in core/base/hot.h.
LIMINAL_NEIGHBOURS := liminal/core/physics/patches.c liminal/core/physics/touch.c
LIMINAL_SOURCES := $(LIMINAL_GAME) $(filter-out $(LIMINAL_NEIGHBOURS),$(LIMINAL_CORE)) \
    $(LIMINAL_NEIGHBOURS) $(wildcard liminal/n64/*.c)
LIMINAL_OBJECTS := $(patsubst %,$(BUILD_DIR)/%.o,$(basename $(LIMINAL_SOURCES)))
CFLAGS += -Iliminal -MP
CXXFLAGS += -Iliminal -MP

# Filling every local variable with a pattern, as libdragon asks, is slow in the runtime's loops.
$(BUILD_DIR)/liminal/%.o: N64_CFLAGS += -ftrivial-auto-var-init=uninitialized
# -G keeps the parts' small structs together, where one instruction reaches them.
$(BUILD_DIR)/liminal/core/%.o: N64_CFLAGS += -G 256 $(LIMINAL_WARNINGS)
# The physics copies a few points at a time, which a call to memcpy only slows.
$(BUILD_DIR)/liminal/core/physics/%.o: N64_CFLAGS += -fno-tree-loop-distribute-patterns

all: $(LIMINAL_NAME).z64

$(LIMINAL_NAME).z64: N64_ROM_TITLE = $(LIMINAL_TITLE)
$(LIMINAL_NAME).z64: N64_ROM_REGIONFREE = true
# The header asks for a save chip if a rule saves, or the game's code does.
ifneq ($(LIMINAL_SAVES)$(shell grep -rlsw lm_game_save src),)
$(LIMINAL_NAME).z64: N64_ROM_SAVETYPE = eeprom16k
endif
$(LIMINAL_NAME).z64: $(BUILD_DIR)/game.dfs liminal/title.mk
$(BUILD_DIR)/$(LIMINAL_NAME).elf: $(LIMINAL_OBJECTS)
$(BUILD_DIR)/game.dfs: $(BUILD_DIR)/filesystem.sums

# Checksums, since make cannot list names with spaces, and misses a file that goes or gets older.
.PHONY: liminal-always
$(BUILD_DIR)/filesystem.sums: liminal-always
	@mkdir -p $(@D)
	@find -L filesystem -type f -exec cksum {} + > $@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi
