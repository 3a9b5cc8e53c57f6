#include "cells.h"

#include "../base/arena.h"

lm_cells_state lm_cells;

const char *lm_cells_open(void)
{
    LM_ADOPT(lm_cells);
    uint32_t count = lm_rooms.cell_count;
    if (!LM_TAKE(lm_cells.cells, count) || !LM_TAKE(lm_cells.breaches, count ? LM_MAX_BREACHES : 0))
        return LM_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < count; i++) {
        const lm_cell_record *cell = &lm_rooms.cells[i];
        if (lm_cell_is_leaf(cell)) continue;
        lm_cells.cells[cell->front].parent = lm_cells.cells[cell->back].parent = (uint16_t)i;
    }
    return NULL;
}

bool lm_cells_hold(const lm_solid *solid)
{
    const lm_matrix *box = &solid->box;
    lm_vec3 half = lm_add(lm_add(lm_abs(box->x), lm_abs(box->y)), lm_abs(box->z));
    lm_vec3 corner = lm_add(lm_abs(lm_sub(box->origin, lm_rooms.extent->center)), half);
    return lm_length(corner) + solid->margin < lm_rooms.extent->radius;
}

bool lm_cells_search(const lm_solid *solid, uint32_t stamp, bool (*visit)(uint32_t leaf))
{
    uint32_t stack[LM_MAX_CELL_DEPTH + 1], depth = 0;
    float margin = solid->margin + lm_rooms.extent->slack;
    for (stack[depth++] = 0; depth > 0;) {
        uint32_t number = stack[--depth];
        if (stamp && lm_cells.cells[number].stamp != stamp) continue;
        const lm_cell_record *cell = &lm_rooms.cells[number];
        if (lm_cell_is_leaf(cell)) {
            if (visit(number)) return true;
            continue;
        }
        lm_vec3 tilt = lm_abs(lm_matrix_project(&solid->box, cell->normal));
        float reach = tilt.x + tilt.y + tilt.z + margin;
        float height = lm_dot(cell->normal, solid->box.origin) + cell->constant;
        if (height > -reach) stack[depth++] = cell->front;
        if (height < reach) stack[depth++] = cell->back;
    }
    return false;
}

static void add_breach(lm_vec3 center, lm_vec3 half)
{
    if (lm_cells.breach_count == LM_MAX_BREACHES) {
        const lm_matrix *last = &lm_cells.breaches[--lm_cells.breach_count].box;
        lm_vec3 apart = lm_abs(lm_mul(lm_sub(center, last->origin), 0.5f));
        center = lm_lerp(center, last->origin, 0.5f);
        half = lm_add(apart, lm_v3(lm_max(half.x, last->x.x), lm_max(half.y, last->y.y),
                                   lm_max(half.z, last->z.z)));
    }
    lm_cells.breaches[lm_cells.breach_count++] =
        (lm_solid){{{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}, center}, 0};
}

static uint16_t breach_in_hand;

static bool note_breach(uint32_t leaf)
{
    lm_cells.cells[leaf].breaches |= breach_in_hand;
    return false;
}

void lm_cells_update(void)
{
    if (lm_cells.revision == lm_world.revision) return;
    lm_cells.revision = lm_world.revision;
    lm_cells.breach_count = 0;
    for (uint32_t i = 0; i < lm_rooms.occluder_count; i++) {
        const lm_occluder_record *occluder = &lm_rooms.occluders[i];
        if (!lm_is_undisturbed((lm_index)occluder->object))
            add_breach(occluder->center, occluder->half);
    }
    if (lm_cells.breach_count == 0) return;
    for (uint32_t i = 0; i < lm_rooms.cell_count; i++) lm_cells.cells[i].breaches = 0;
    for (uint32_t i = 0; i < lm_cells.breach_count; i++) {
        breach_in_hand = (uint16_t)(1u << i);
        lm_cells_search(&lm_cells.breaches[i], 0, note_breach);
    }
}
