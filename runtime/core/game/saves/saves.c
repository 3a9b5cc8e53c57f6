/* Joins the save's record to the chip. The calls of liminal.h that save and load are here too. */
#include "saves.h"

#include "../../base/hash.h"
#include "../calls/calls.h"
#include "../rules/variables.h"
#include "record.h"

static bool is_open;

static const uint8_t *readable_record(size_t *size)
{
    const uint8_t *record = lm_chip_record(size);
    return record && lm_record_is_readable(record, *size) ? record : NULL;
}

static void publish(const char *variable, bool value)
{
    if (lm_variables_exist(variable)) lm_variables_set_named(variable, value);
}

static void publish_both(void)
{
    size_t size;
    publish(LM_HAS_SAVE, readable_record(&size) != NULL);
    publish(LM_CAN_SAVE, lm_chip_works());
}

static void open_chip(void)
{
    LM_REQUIRE_LEVEL();
    if (!is_open) lm_chip_open(lm_hash(lm_scene.text + lm_scene.settings->title));
    is_open = true;
}

const char *lm_saves_open(void)
{
    if (!lm_variables_exist(LM_HAS_SAVE) && !lm_variables_exist(LM_CAN_SAVE)) return NULL;
    open_chip();
    publish_both();
    return NULL;
}

bool lm_saves_step(void)
{
    if (!is_open || !lm_chip_works()) return false;
    bool is_busy = lm_chip_step();
    if (!lm_chip_works()) publish_both();
    return is_busy;
}

void lm_saves_finish(void)
{
    while (lm_saves_step()) continue;
    is_open = false;
}

bool lm_game_can_save(void)
{
    open_chip();
    return lm_chip_works();
}

bool lm_game_has_save(void)
{
    size_t size;
    open_chip();
    return readable_record(&size) != NULL;
}

bool lm_game_save(void)
{
    open_chip();
    uint8_t record[LM_RECORD_ROOM];
    lm_destination place = lm_travel_whereabouts();
    size_t size = lm_record_write(record, &place);
    if (size == 0) {
        lm_game_log("The game was not saved: over %d variables are not 0. Use fewer.",
                    LM_MAX_SAVED_VARIABLES);
        return false;
    }
    lm_chip_store(record, size);
    lm_chip_step();
    publish_both();
    return lm_chip_works();
}

bool lm_game_load(void)
{
    size_t size;
    open_chip();
    const uint8_t *record = readable_record(&size);
    if (!record) return false;
    lm_destination place = lm_record_read(record, size);
    lm_travel_request(&place);
    return true;
}
