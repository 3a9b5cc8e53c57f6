/* Plays a script of pad input in place of real time, and reports in lines of text that begin with
 * @. Only a simulation links this file, which stands in for core/game/run.c.
 *
 * exporters/launch/script.py writes the script, and exporters/launch/report.py reads the report.
 * Both are private to one version of Liminal64. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../core/backend.h"
#include "../core/base/arena.h"
#include "../core/draw/hud.h"
#include "../core/game/callbacks.h"
#include "../core/game/cameras.h"
#include "../core/game/level.h"
#include "../core/game/rules/trace.h"
#include "../core/game/rules/variables.h"
#include "../core/game/saves/saves.h"
#include "../core/game/screen/screen.h"
#include "../core/game/session.h"
#include "../core/game/stats.h"
#include "../core/scene/file.h"
#include "../core/sound/mixer.h"
#include "../core/world/pose.h"
#include "fill.h"

/* An action holds the pad for some steps, and then reports. */
enum { STEPS = 0, HELD = 4, STICK_X = 6, STICK_Y = 7, FLAGS = 8, ACTION_SIZE = 12 };
enum {
    REPORT_STATE = 1,
    REPORT_FRAME = 2,
    REPORT_PICTURE = 4,
    REPORT_RULES = 8,
    REPORT_SAVE = 16,
    REPORT_SOUND = 32
};

#define UL(number) ((unsigned long)(number))

static uint8_t *script;
static size_t script_size;
static uint32_t steps_taken; /* in all levels */
static uint32_t last_step_us, worst_step_us, steps_us, steps_timed;

/* The script outlasts any level, so it is copied out of the arena. */
static bool read_script(void)
{
    const void *file = lm_backend_read("liminal-script.bin", &script_size);
    script = file ? malloc(script_size) : NULL;
    if (script) memcpy(script, file, script_size);
    lm_arena_release();
    return script != NULL;
}

static bool script_asks_for(uint32_t report)
{
    for (size_t at = 0; at + ACTION_SIZE <= script_size; at += ACTION_SIZE)
        if (lm_big_u32(script + at + FLAGS) & report) return true;
    return false;
}

static char *put_hex(char *text, const uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        *text++ = "0123456789abcdef"[bytes[i] >> 4];
        *text++ = "0123456789abcdef"[bytes[i] & 15];
    }
    *text = 0;
    return text;
}

/* By their bits, which lose nothing and need no printf. */
static char *put_floats(char *text, const void *floats, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(float)) {
        uint32_t bits;
        memcpy(&bits, (const char *)floats + at, sizeof bits);
        uint8_t bytes[] = {(uint8_t)(bits >> 24), (uint8_t)(bits >> 16), (uint8_t)(bits >> 8),
                           (uint8_t)bits};
        text = put_hex(text, bytes, sizeof bytes);
    }
    return text;
}

static void report_object(lm_index index)
{
    lm_object handle = lm_handle_of(index);
    const lm_slot *slot = &lm_world.slots[index];
    char line[256];
    char *end = line + sprintf(line, "@object %u %d %d ", slot->record, lm_is_shown(index),
                               lm_body_is_asleep(handle));
    end = put_floats(end, &lm_world.matrices[index], sizeof(lm_matrix));
    if (slot->flags & LM_FREE) {
        lm_vec3 motion[] = {lm_body_get_velocity(handle), lm_body_get_spin(handle),
                            lm_body_get_gravity(handle)};
        put_floats(end, motion, sizeof motion);
    }
    lm_backend_print(line);
}

/* Users' text goes in hexadecimal, so that it can hold anything. */
static void report_text(const char *heading, const char *text, size_t length)
{
    char *line = malloc(strlen(heading) + 2 * length + 1);
    if (!line) return;
    put_hex(line + strlen(strcpy(line, heading)), (const uint8_t *)text, length);
    lm_backend_print(line);
    free(line);
}

static void report_variable(const char *name, int32_t value)
{
    char heading[32];
    sprintf(heading, "@variable %ld ", (long)value);
    report_text(heading, name, strlen(name));
}

static void report_line(const char *line, size_t length) { report_text("@text ", line, length); }

static void report_rule(const lm_rule_record *rule)
{
    long owner = rule->owner == LM_NONE ? -1 : (long)rule->owner;
    lm_game_log("@rule %lu %ld %lu %lu", UL(steps_taken), owner, UL(rule->number),
                UL(lm_world.level));
}

/* Objects that copy the camera are reported where the camera's own view shows them. */
static void report_state(void)
{
    lm_pose_save();
    lm_camera camera = lm_cameras_current();
    lm_pose_show(0, &camera.followed);
    char line[256];
    char *end = line + sprintf(line, "@state %lu %lu %lu %lu ", UL(steps_taken),
                               UL(steps_timed ? steps_us / steps_timed : 0), UL(worst_step_us),
                               UL(lm_world.level));
    end = put_floats(end, &(float){lm_clock_get()}, sizeof(float));
    put_floats(end, &camera.eye, sizeof camera.eye);
    lm_backend_print(line);
    for (lm_index i = 0; i < lm_world.slot_count; i++)
        if (lm_world.slots[i].flags & LM_ALIVE) report_object(i);
    lm_pose_restore();
    lm_variables_each(report_variable);
    lm_hud_listener = report_line;
    lm_screen_compose(true);
    lm_hud_listener = NULL;
    worst_step_us = steps_us = steps_timed = 0;
}

static void report_frame(void)
{
    uint64_t start = lm_backend_microseconds();
    const lm_plan *plan = lm_level_plan();
    uint32_t plan_us = (uint32_t)(lm_backend_microseconds() - start);
    lm_frame_cost cost = lm_backend_measure(plan, lm_callbacks.draw, NULL);
    const char *caption = lm_stats_caption(plan, last_step_us + plan_us + cost.rsp_us);
    if (caption) lm_backend_measure(plan, lm_callbacks.draw, caption); /* with its own time on it */
    lm_game_log("@frame %lu %lu %lu %lu %lu %lu %lu %lu %lu %lu %lu", UL(steps_taken),
                UL(plan->views), UL(lm_plan_triangles(plan)), UL(plan->dropped), UL(last_step_us),
                UL(plan_us), UL(cost.cpu_us), UL(cost.rsp_us), UL(cost.pixels),
                UL(lm_backend_memory()), UL(lm_fill_estimate(plan)));
}

static void report_picture(void)
{
    static char line[8 + LM_SCREEN_WIDTH * 6] = "@row ";
    for (int y = 0; y < LM_SCREEN_HEIGHT; y++) {
        uint8_t rgb[LM_SCREEN_WIDTH][3];
        lm_backend_read_row(y, rgb);
        put_hex(line + 5, (const uint8_t *)rgb, sizeof rgb);
        lm_backend_print(line);
    }
}

/* The chip as it is once all has been written. A game that has left it alone may still have one. */
static void report_save(void)
{
    while (lm_saves_step()) continue;
    for (uint32_t block = 0; lm_game_can_save() && block < LM_SAVE_BLOCKS; block++) {
        uint8_t bytes[LM_SAVE_BLOCK_SIZE];
        lm_backend_read_save(block, bytes);
        report_text("@save ", (const char *)bytes, sizeof bytes);
    }
}

/* Mixes as much as a device would have taken by the end of this step. */
static void report_sound(void)
{
    static char line[32 + 2 * sizeof(lm_chunk)];
    static uint32_t steps, chunks;
    if ((uint64_t)chunks * LM_CHUNK_FRAMES * 60 >= (uint64_t)++steps * LM_SOUND_RATE) return;
    chunks++;
    lm_chunk chunk;
    uint64_t start = lm_backend_microseconds();
    lm_mixer_mix(&chunk, lm_backend_read_ahead);
    char *end = line + sprintf(line, "@sound %lu ", UL(lm_backend_microseconds() - start));
    for (int i = 0; i < 2 * LM_CHUNK_FRAMES; i++) {
        uint16_t sample = (uint16_t)chunk.frames[i / 2][i % 2];
        end = put_hex(end, (uint8_t[]){(uint8_t)(sample >> 8), (uint8_t)sample}, sizeof sample);
    }
    lm_backend_print(line);
}

/* False if a level could not be loaded. */
static bool step(lm_pad pad)
{
    uint64_t start = lm_backend_microseconds();
    steps_taken++;
    const char *error = lm_session_step(pad);
    last_step_us = (uint32_t)(lm_backend_microseconds() - start);
    if (last_step_us > worst_step_us) worst_step_us = last_step_us;
    steps_us += last_step_us;
    steps_timed++;
    if (steps_taken % 256 == 0) lm_backend_print("@alive");
    return !error;
}

static bool play_script(void)
{
    bool records = script_asks_for(REPORT_SOUND);
    for (size_t at = 0; at + ACTION_SIZE <= script_size; at += ACTION_SIZE) {
        const uint8_t *action = script + at;
        lm_pad pad = {(int8_t)action[STICK_X] / 100.0f, (int8_t)action[STICK_Y] / 100.0f,
                      (uint32_t)action[HELD] << 8 | action[HELD + 1], 0};
        for (uint32_t left = lm_big_u32(action + STEPS); left > 0; left--) {
            if (!step(pad)) return false;
            if (records) report_sound();
        }
        uint32_t flags = lm_big_u32(action + FLAGS);
        if (flags & REPORT_STATE) report_state();
        if (flags & REPORT_FRAME) report_frame();
        if (flags & REPORT_FRAME && flags & REPORT_PICTURE) report_picture();
        if (flags & REPORT_SAVE) report_save();
    }
    lm_backend_print("@end");
    return true;
}

int lm_game_run(const lm_game *game)
{
    volatile char gap[lm_backend_stack_gap()];
    (void)(gap[0] = 0);
    lm_backend_start();
#ifdef N64
    lm_backend_print("@start"); /* all before this is the emulator's */
#endif
    bool started = false;
    if (read_script()) {
        if (script_asks_for(REPORT_RULES)) lm_trace_listener = report_rule;
        started = !lm_session_open(game, script_asks_for(REPORT_FRAME) ? LM_SCREEN_HIDDEN
                                                                       : LM_SCREEN_NONE);
    } else {
        lm_backend_print("@error The simulation's script is missing, or does not fit in memory.");
    }
    bool played = started && play_script();
    free(script);
    lm_session_close();
    return !played;
}
