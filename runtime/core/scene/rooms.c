#include "rooms.h"

#include "../base/arena.h"
#include "sections.h"

lm_room_sections lm_rooms;

/* A cell comes just before all that is in its front half, and that before its back half. Returns
 * the number after the last of them, or LM_NONE if it is not so. */
static uint32_t tree_end(uint32_t number, uint32_t depth)
{
    const lm_cell_record *cell = &lm_rooms.cells[number];
    if (lm_cell_is_leaf(cell)) return number + 1;
    bool ok = depth < LM_MAX_CELL_DEPTH && cell->front == number + 1 && cell->back != LM_NONE &&
              cell->back == tree_end(cell->front, depth + 1);
    return ok ? tree_end(cell->back, depth + 1) : LM_NONE;
}

static bool fixtures_ok(void)
{
    const uint32_t *fixtures = lm_rooms.fixtures;
    for (uint32_t first = 0, end = 0; first < lm_rooms.fixture_count; first = end) {
        uint32_t object = fixtures[first], mesh = lm_scene.objects[object].mesh;
        while (end < lm_rooms.fixture_count && fixtures[end] == object) end++;
        if (mesh == LM_NONE || (first > 0 && fixtures[first - 1] > object)) return false;
        if (end - first != 1 && end - first != lm_scene.meshes[mesh].batches.count) return false;
    }
    return true;
}

const char *lm_rooms_read(void)
{
    LM_ADOPT(lm_rooms);
    lm_room_sections *r = &lm_rooms;
    uint32_t extent_count, opening_count;
    LM_SECTION(ROOM, r->extent, &extent_count);
    LM_SECTION(CELL, r->cells, &r->cell_count);
    LM_SECTION(OPEN, r->openings, &opening_count);
    LM_SECTION(FIXT, r->fixtures, &r->fixture_count);
    LM_SECTION(HELD, r->contents, NULL);
    LM_SECTION(OCCL, r->occluders, &r->occluder_count);
    if (extent_count != (r->cell_count > 0)) return lm_section_damaged(LM_SECTION_ROOM);
    if (r->cell_count && tree_end(0, 0) != r->cell_count)
        return lm_section_damaged(LM_SECTION_CELL);
    for (uint32_t i = 0; i < opening_count; i++)
        if (!lm_cell_is_leaf(&r->cells[r->openings[i].cell]))
            return lm_section_damaged(LM_SECTION_OPEN);
    return fixtures_ok() ? NULL : lm_section_damaged(LM_SECTION_FIXT);
}
