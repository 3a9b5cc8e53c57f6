/* Opens, plays and closes the levels that filesystem/order lists, a digit each. For each it logs
 * the level, a digest of all that happened, how many handles from before still named something,
 * and the memory in use afterwards. */
#include <stdio.h>
#include <string.h>

#include "core/backend.h"
#include "core/base/arena.h"
#include "core/game/callbacks.h"
#include "core/game/level.h"

#define STEPS 90
#define STEPS_A_FRAME 30

static uint32_t digest;
static lm_object own, spawned[2]; /* of the level before, until this one replaces them */
static int step, revived;

static void mix(const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) digest = (digest ^ ((const uint8_t *)bytes)[i]) * 16777619u;
}

static void mix_name(lm_object object)
{
    const char *name = lm_object_get_name(object);
    mix(name, strlen(name));
}

static void contact(lm_object body, const lm_hit *hit)
{
    mix_name(body);
    mix(&hit->point, sizeof hit->point);
}

static void trigger(lm_object volume, lm_object visitor, bool entered)
{
    mix_name(entered ? volume : visitor);
}

static void cross(lm_object traveller, lm_object portal)
{
    mix_name(traveller);
    mix_name(portal);
}

/* Ends with as much as it can out of its first state, for the next level to stumble on. */
static void update(void)
{
    lm_object crate = lm_object_find("Crate");
    if (step == 1) {
        lm_object copies[2] = {lm_object_spawn(crate), lm_object_spawn(crate)};
        revived =
            lm_object_exists(own) + lm_object_exists(spawned[0]) + lm_object_exists(spawned[1]);
        own = lm_player_get();
        lm_object_destroy(copies[0]);
        spawned[0] = lm_object_spawn(crate);
        spawned[1] = copies[1];
        if (!own || !spawned[0] || !spawned[1]) lm_game_log("nothing was spawned");
    }
    if (step == STEPS - 10) {
        lm_constraint_add(lm_object_find("Camera"), LM_RELATIVE_OFFSET, crate, LM_POSITION);
        lm_camera_set(lm_object_find("Camera"));
        lm_walls_update(0.5f, 20);
        lm_clock_set_rate(-2);
    }
    step++;
}

static void mix_frame(void)
{
    const lm_plan *plan = lm_level_plan();
    lm_backend_measure(plan, NULL, NULL);
    mix((uint32_t[]){plan->views, lm_plan_triangles(plan)}, 2 * sizeof(uint32_t));
    for (int y = 0; y < LM_SCREEN_HEIGHT; y += 40) {
        uint8_t row[LM_SCREEN_WIDTH][3];
        lm_backend_read_row(y, row);
        mix(row, sizeof row);
    }
}

static void play(char number)
{
    char name[] = {number, 0};
    lm_level_source source = {.number = (uint32_t)(number - '0'), .drawn = true};
    source.file = lm_backend_read(name, &source.size);
    const char *error = lm_level_open(&source);
    if (error) lm_game_log("@error %s", error);
    digest = step = 0;
    lm_level_start();
    while (step < STEPS) {
        /* B goes down on the first step, and is still held on the last. */
        lm_level_step((lm_pad){step < 70 ? 0 : 1, 1, LM_BUTTON_B | LM_BUTTON_C_DOWN, 0});
        mix(lm_world.matrices, lm_world.slot_count * sizeof(lm_matrix));
        if (step % STEPS_A_FRAME == 0) mix_frame();
    }
    lm_level_close();
    lm_game_log("%c %lu %d %lu", number, (unsigned long)digest, revived,
                (unsigned long)lm_backend_memory());
}

int main(void)
{
    static char order[256];
    size_t size;
    lm_backend_start();
    lm_backend_print("@start");
    const char *file = lm_backend_read("order", &size);
    memcpy(order, file, size);
    lm_arena_release();
    lm_callbacks =
        (lm_game){.update = update, .contact = contact, .trigger = trigger, .cross = cross};
    lm_backend_open(true);
    for (const char *number = order; *number; number++) play(*number);
    lm_backend_print("@end");
    lm_backend_close();
}
