# The game for this computer. It runs from the project's folder, where it finds filesystem/.

BUILD_DIR := build/desktop
SDL_CONFIG ?= sdl2-config
DESKTOP_FLAGS ?= -O2
DESKTOP_BACKEND ?= $(wildcard liminal/desktop/*.c liminal/gl/*.c)

# The runtime finds OpenGL through SDL. The library is linked for what a game draws itself.
ifeq ($(OS),Windows_NT)
LIMINAL_OPENGL := -lopengl32 -mconsole
else ifeq ($(shell uname),Darwin)
LIMINAL_OPENGL := -framework OpenGL
else
LIMINAL_OPENGL := -lGL
endif
ifndef DESKTOP_LIBS
DESKTOP_LIBS := $(filter-out -lSDL2main,$(shell $(SDL_CONFIG) --libs)) $(LIMINAL_OPENGL)
LIMINAL_SDL := $(filter-out -Dmain=%,$(shell $(SDL_CONFIG) --cflags)) -DSDL_MAIN_HANDLED
ifeq ($(filter -I%,$(LIMINAL_SDL)),)
$(error SDL2 is not installed. Get your system's development package for it, such as libsdl2-dev)
endif
endif

LIMINAL_SOURCES := $(LIMINAL_GAME) $(LIMINAL_CORE) $(DESKTOP_BACKEND)
LIMINAL_OBJECTS := $(patsubst %,$(BUILD_DIR)/%.o,$(basename $(LIMINAL_SOURCES)))
LIMINAL_FLAGS = -Iliminal -MMD -MP $(DESKTOP_FLAGS)

$(BUILD_DIR)/liminal/%.o: LIMINAL_FLAGS += -std=c11 $(LIMINAL_WARNINGS)
$(BUILD_DIR)/liminal/desktop/%.o: LIMINAL_FLAGS += $(LIMINAL_SDL)

desktop: $(BUILD_DIR)/game

$(BUILD_DIR)/game: $(LIMINAL_OBJECTS)
	@echo "    [LD] $@"
	@$(if $(filter %.cpp,$(LIMINAL_GAME)),$(CXX),$(CC)) $(DESKTOP_FLAGS) -o $@ $^ $(DESKTOP_LIBS) -lm

$(BUILD_DIR)/%.o: %.c
	@mkdir -p $(@D)
	@echo "    [CC] $<"
	@$(CC) -Wall $(LIMINAL_FLAGS) $(CFLAGS) -c -o $@ $<

$(BUILD_DIR)/%.o: %.cpp
	@mkdir -p $(@D)
	@echo "    [CXX] $<"
	@$(CXX) -Wall $(LIMINAL_FLAGS) $(CXXFLAGS) -c -o $@ $<
