/* Damages a scene file, signs it again, and plays whatever the loader then accepts.
 *
 * With LIBFUZZER defined it is the target of tools/fuzz.sh. Without, it is a game that tries a
 * fixed series of mutations on its own scene, and logs how many were played and refused. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "core/backend.h"
#include "core/base/arena.h"
#include "core/game/callbacks.h"
#include "core/game/level.h"
#include "core/scene/file.h"
#include "core/sound/mixer.h"

enum { SIZE = 8, CHECKSUM = 12, SECTION_COUNT = 16, DIRECTORY = 20, ENTRY_SIZE = 20 };
enum { STEPS = 9, STEPS_A_FRAME = 4, VISITED = 48 };

static uint32_t state = 1;
static volatile size_t sink;

static uint32_t below(size_t limit)
{
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    return (uint32_t)(state % limit);
}

static void put(uint8_t *at, uint32_t word)
{
    for (int i = 0; i < 4; i++) at[i] = (uint8_t)(word >> (24 - 8 * i));
}

static uint32_t awkward(uint32_t word)
{
    switch (below(8)) {
    case 0: return below(2) ? 0 : LM_NONE;
    case 1: return below(48);
    case 2: return word + below(5) - 2;
    case 3: return word ^ 1u << below(32);
    case 4: return (1u << below(32)) - below(2);
    case 5: return below(2) << 31 | (below(2) ? 0x4B7FFFFF : 0x2B800000); /* the extreme floats */
    case 6: return below(2) << 31 | (87 + below(64)) << 23;
    default: return below(UINT32_MAX);
    }
}

/* Changes a word of the directory or of a section, each of which is as likely as any other. */
static void mutate(uint8_t *file, size_t size)
{
    if (size < DIRECTORY + ENTRY_SIZE) return;
    size_t listed = lm_big_u32(file + SECTION_COUNT), room = (size - DIRECTORY) / ENTRY_SIZE;
    if (listed > room) listed = room;
    size_t section = below(listed + 1), start = SECTION_COUNT, words = 1 + listed * ENTRY_SIZE / 4;
    if (section < listed) {
        const uint8_t *entry = file + DIRECTORY + section * ENTRY_SIZE;
        start = lm_big_u32(entry + 4);
        words = lm_big_u32(entry + 8) * lm_big_u32(entry + 12) / 4 + 1;
    }
    uint8_t *at = file + (start + 4 * (size_t)below(words)) % (size - 3);
    put(at, awkward(lm_big_u32(at)));
}

/* Reads the strings that game code can reach, and copies and destroys objects. */
static void update(void)
{
    uint32_t step = lm_world.step;
    for (lm_index i = 0; step == 0 && i < lm_world.slot_count && i < VISITED; i++) {
        lm_object object = lm_handle_of(i);
        sink = strlen(lm_object_get_name(object)) + lm_object_has_tag(object, "loose") +
               strlen(lm_property_get_text(object, "says", "")) + lm_walls_has_tag(i, "edge");
    }
    if (step == 1) lm_object_spawn(lm_object_find_tagged("loose", LM_NO_OBJECT));
    if (step == 2) lm_object_spawn(lm_object_find("Lift"));
    if (step == 3) lm_body_set_velocity(lm_player_get(), (lm_vec3){0, 300, 0});
    if (step == 5) lm_clock_set(1.7f);
    if (step == 6) lm_object_destroy(lm_object_find("Lift"));
    if (step == 7) lm_object_destroy(lm_player_get());
    lm_ray_cast((lm_vec3){0, -2, 1}, (lm_vec3){0, 1, -0.1f}, 50, LM_NO_OBJECT, NULL);
}

static bool plays(const uint8_t *data, size_t size)
{
    uint8_t *file = lm_arena_take(size, 1);
    memcpy(file, data, size);
    if (size >= DIRECTORY) {
        put(file + SIZE, (uint32_t)size);
        put(file + CHECKSUM, lm_file_checksum(file + SECTION_COUNT, size - SECTION_COUNT));
    }
    lm_callbacks = (lm_game){.update = update};
    const char *error = lm_level_open(&(lm_level_source){.file = file, .size = size});
    if (error) {
        assert(error[strlen(error) - 1] == '.');
    } else {
        lm_level_start();
        for (int step = 0; step < STEPS; step++) {
            lm_level_step((lm_pad){0.1f, 1, step == 1 ? LM_BUTTON_A | LM_BUTTON_B : 0, 0});
            if (step % STEPS_A_FRAME == 0) lm_backend_measure(lm_level_plan(), NULL, NULL);
        }
        lm_mixer_mix(&(lm_chunk){0}, lm_backend_read_ahead);
    }
    lm_level_close();
    lm_mixer_reset();
    return !error;
}

#ifdef LIBFUZZER

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    state = seed | 1;
    if (below(4) == 0) return LLVMFuzzerMutate(data, size, most);
    for (uint32_t changes = 1 + below(3); changes > 0; changes--) mutate(data, size);
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    plays(data, size);
    return 0;
}

#else

int main(void)
{
    enum { TRIES = 2800, LARGEST = 1 << 16 };
    static uint8_t original[LARGEST], file[LARGEST];
    size_t size;
    const void *scene = lm_backend_read("scene.l64", &size);
    assert(size <= LARGEST);
    memcpy(original, scene, size);
    int played = 0;
    for (int i = 0; i < TRIES; i++) {
        memcpy(file, original, size);
        for (uint32_t changes = 1 + below(4); changes > 0; changes--) mutate(file, size);
        played += plays(file, below(20) ? size : below(size));
    }
    lm_game_log("%d %d", played, TRIES - played);
    return 0;
}

#endif
