#include "record.h"

#include "../../base/hash.h"
#include "../../physics/body.h"
#include "../levels/manifest.h"
#include "../rules/variables.h"
#include "bytes.h"

#define SAVE_VERSION 1
#define ONE 65536.0f /* in fixed point, which unlike a float has no bits that mean nothing */
#define FARTHEST 32767.0f

/* Offsets in the record, and in one of the variables that end it. */
enum { VERSION = 0, KIND = 1, LEVEL = 2, PREVIOUS = 6, OBJECT = 10, NUMBERS = 14, VARIABLES = 58 };
enum { NAME = 0, VALUE = 3, VARIABLE_SIZE = 7 };
enum { NUMBER_COUNT = (VARIABLES - NUMBERS) / 4 };

_Static_assert((LM_RECORD_ROOM - VARIABLES) / VARIABLE_SIZE == LM_MAX_SAVED_VARIABLES, "room");

/* Where the next variable goes. */
static struct {
    uint8_t *record;
    size_t size;
    bool overflows;
} out;

/* A checkpoint's numbers, in the record's order. */
static float *number_at(lm_checkpoint *c, int index)
{
    float *numbers[NUMBER_COUNT] = {&c->position.x, &c->position.y, &c->position.z, &c->rotation.w,
                                    &c->rotation.x, &c->rotation.y, &c->rotation.z, &c->size,
                                    &c->gravity.x,  &c->gravity.y,  &c->gravity.z};
    return numbers[index];
}

static void write_variable(uint32_t hash, int32_t value, bool is_named)
{
    if (out.size + VARIABLE_SIZE > LM_RECORD_ROOM) {
        out.overflows |= is_named;
        return;
    }
    lm_put_bytes(out.record + out.size + NAME, 3, hash);
    lm_put_bytes(out.record + out.size + VALUE, 4, (uint32_t)value);
    out.size += VARIABLE_SIZE;
}

static uint32_t hash_of_level(uint32_t level)
{
    return level == LM_NONE ? 0 : lm_hash(lm_manifest_name(level));
}

size_t lm_record_write(uint8_t record[LM_RECORD_ROOM], const lm_destination *place)
{
    lm_checkpoint checkpoint = place->checkpoint;
    record[VERSION] = SAVE_VERSION;
    record[KIND] = (uint8_t)checkpoint.kind;
    lm_put_bytes(record + LEVEL, 4, hash_of_level(place->level));
    lm_put_bytes(record + PREVIOUS, 4, hash_of_level(place->previous));
    lm_put_bytes(record + OBJECT, 4, checkpoint.object);
    for (int i = 0; i < NUMBER_COUNT; i++) {
        float number = lm_clamp(*number_at(&checkpoint, i), -FARTHEST, FARTHEST);
        lm_put_bytes(record + NUMBERS + 4 * i, 4, (uint32_t)(int32_t)roundf(number * ONE));
    }
    out.record = record;
    out.size = VARIABLES;
    out.overflows = false;
    lm_variables_each_saved(write_variable);
    return out.overflows ? 0 : out.size;
}

bool lm_record_is_readable(const uint8_t *record, size_t size)
{
    return size >= VARIABLES && (size - VARIABLES) % VARIABLE_SIZE == 0 &&
           record[VERSION] == SAVE_VERSION && record[KIND] < LM_CHECKPOINT_KINDS;
}

static lm_checkpoint read_checkpoint(const uint8_t *record)
{
    lm_checkpoint c = {.kind = record[KIND], .object = lm_get_bytes(record + OBJECT, 4)};
    for (int i = 0; i < NUMBER_COUNT; i++)
        *number_at(&c, i) = (float)(int32_t)lm_get_bytes(record + NUMBERS + 4 * i, 4) / ONE;
    c.rotation = lm_quat_normalize(c.rotation);
    c.size = lm_clamp(c.size, LM_SMALLEST_SIZE, LM_LARGEST_SIZE);
    return c;
}

/* If the level is gone, the one before it stands in, or else the first that is played. An object
 * may still be found there, as when the level has only been renamed. A mere spot means nothing. */
static lm_destination read_place(const uint8_t *record)
{
    lm_destination place = {lm_manifest_find(lm_get_bytes(record + LEVEL, 4)),
                            lm_manifest_find(lm_get_bytes(record + PREVIOUS, 4)),
                            read_checkpoint(record)};
    if (place.level != LM_NONE) return place;
    place.level = place.previous != LM_NONE ? place.previous : lm_manifest_first_played();
    place.previous = LM_NONE;
    if (place.checkpoint.kind == LM_AT_SPOT) place.checkpoint.kind = LM_AT_START;
    return place;
}

lm_destination lm_record_read(const uint8_t *record, size_t size)
{
    lm_variables_reset();
    for (const uint8_t *at = record + VARIABLES; at < record + size; at += VARIABLE_SIZE)
        lm_variables_restore(lm_get_bytes(at + NAME, 3), (int32_t)lm_get_bytes(at + VALUE, 4));
    return read_place(record);
}
