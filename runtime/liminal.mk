# Builds a game from src/, the runtime and filesystem/. The project's Makefile includes this.

include liminal/title.mk

LIMINAL_CORE := $(wildcard liminal/core/*/*.c liminal/core/*/*/*.c)
# `liminal64 simulate` plays a script, with a loop of its own.
ifdef LIMINAL_SIMULATION
LIMINAL_CORE := $(filter-out %/game/run.c,$(LIMINAL_CORE)) $(wildcard liminal/harness/*.c)
endif
LIMINAL_GAME := $(wildcard src/*.c src/*.cpp)
LIMINAL_WARNINGS := -Wall -Wextra -Wshadow -Werror

.DEFAULT_GOAL := all
.PHONY: all desktop clean
.DELETE_ON_ERROR:

ifneq ($(filter desktop,$(MAKECMDGOALS)),)
include liminal/desktop/desktop.mk
else ifneq ($(MAKECMDGOALS),clean)
include liminal/n64/n64.mk
endif

# A flag may have changed.
$(LIMINAL_OBJECTS): $(filter-out liminal/title.mk,$(MAKEFILE_LIST))

clean:
	rm -rf build/n64 build/desktop build/web $(LIMINAL_NAME).z64

-include $(LIMINAL_OBJECTS:.o=.d)
