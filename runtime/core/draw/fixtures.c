#include "fixtures.h"

#include <string.h>

#include "../base/arena.h"

#define FIXTURE_WORDS(bits) (((bits) + 31) / 32)
#define LONGEST_NORMAL 8192.0f /* so that three coordinates times this fit 31 bits */
#define FARTHEST_SIDE 1.7e9f   /* and are less than this */

/* A plane on the grid, in whole numbers, which the console tries boxes against twice as fast. */
typedef struct {
    int32_t normal[3], least;
    uint32_t shifts[3]; /* that take from a span the end that is further in front */
} grid_side;

static struct {
    uint32_t *loose, *wanted; /* a bit for each slot; the wanted are the loose and those in sight */
    uint32_t *firsts;         /* by object, and one more: where its fixtures start */
    uint8_t *seen;            /* by fixture; it holds for the objects that are wanted */
    lm_aspect grid;
    uint32_t revision;
    bool sees_all;
} state;

static inline bool has(const uint32_t *set, uint32_t bit) { return set[bit / 32] >> bit % 32 & 1; }
static inline void put(uint32_t *set, uint32_t bit) { set[bit / 32] |= 1u << bit % 32; }

const char *lm_fixtures_open(void)
{
    LM_ADOPT(state);
    uint32_t any = lm_rooms.cell_count > 0, words = any * FIXTURE_WORDS(lm_world.slot_capacity);
    uint32_t objects = any * (lm_scene.object_count + 1);
    if (!LM_TAKE(state.loose, words) || !LM_TAKE(state.wanted, words) ||
        !LM_TAKE(state.firsts, objects) || !LM_TAKE(state.seen, lm_rooms.fixture_count))
        return LM_OUT_OF_MEMORY;
    for (uint32_t object = 0, next = 0; object < objects; object++) {
        state.firsts[object] = next;
        while (next < lm_rooms.fixture_count && lm_rooms.fixtures[next] == object) next++;
    }
    return NULL;
}

static void find_loose(void)
{
    state.revision = lm_world.revision;
    memset(state.loose, 0, FIXTURE_WORDS(lm_world.slot_count) * sizeof *state.loose);
    for (lm_index i = 0; i < lm_world.slot_count; i++) {
        bool is_fixed = i < lm_scene.object_count && state.firsts[i + 1] > state.firsts[i] &&
                        lm_is_undisturbed(i);
        if (!is_fixed && lm_world.slots[i].flags & LM_ALIVE) put(state.loose, i);
    }
}

/* No coordinate is negative, so rounding the normal up loses nothing that is in front. */
static void round_side(const lm_plane *plane, grid_side *side)
{
    const float normal[3] = {plane->normal.x, plane->normal.y, plane->normal.z};
    float longest = lm_max(lm_max(fabsf(normal[0]), fabsf(normal[1])), fabsf(normal[2]));
    float k = LONGEST_NORMAL / lm_max(longest, 1e-12f);
    for (int i = 0; i < 3; i++) {
        side->normal[i] =
            (int32_t)lm_clamp(normal[i] * k, -LONGEST_NORMAL, LONGEST_NORMAL) + (normal[i] > 0);
        side->shifts[i] = normal[i] > 0 ? 16 : 0;
    }
    side->least = (int32_t)lm_clamp(-plane->constant * k, -FARTHEST_SIDE, FARTHEST_SIDE);
}

static inline bool is_within(const uint32_t spans[3], const grid_side sides[4])
{
    for (const grid_side *side = sides; side < sides + 4; side++) {
        int32_t x = (uint16_t)(spans[0] >> side->shifts[0]),
                y = (uint16_t)(spans[1] >> side->shifts[1]),
                z = (uint16_t)(spans[2] >> side->shifts[2]);
        if (x * side->normal[0] + y * side->normal[1] + z * side->normal[2] < side->least)
            return false;
    }
    return true;
}

static bool is_on(const lm_tiles *tiles, const uint32_t spans[3])
{
    lm_vec3 low = {(uint16_t)spans[0], (uint16_t)spans[1], (uint16_t)spans[2]};
    lm_vec3 high = {(uint16_t)(spans[0] >> 16), (uint16_t)(spans[1] >> 16),
                    (uint16_t)(spans[2] >> 16)};
    lm_vec3 half = lm_mul(lm_sub(high, low), 0.5f);
    return lm_tiles_meet(tiles, lm_sight_project(&state.grid, lm_add(low, half), half));
}

static void look_into(const lm_glimpse *glimpse)
{
    lm_plane planes[4];
    grid_side sides[4];
    lm_glimpse_sides(glimpse, &state.grid, planes);
    for (int i = 0; i < 4; i++) round_side(&planes[i], &sides[i]);
    lm_range range = lm_rooms.cells[glimpse->leaf].contents;
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        const lm_part_record *part = &lm_rooms.contents[i];
        bool is_group = part->fixture == LM_NONE;
        if (!is_within(part->spans, sides)) {
            if (is_group) i += LM_PARTS_IN_GROUP;
            continue;
        }
        if (is_group) continue;
        uint32_t object = lm_rooms.fixtures[part->fixture];
        bool is_wanted = has(state.wanted, object);
        if (is_wanted && state.seen[part->fixture]) continue;
        if (glimpse->is_ragged && !is_on(&glimpse->tiles, part->spans)) continue;
        if (!is_wanted) {
            put(state.wanted, object);
            uint32_t first = state.firsts[object], count = state.firsts[object + 1] - first;
            if (count > 1) memset(state.seen + first, 0, count);
        }
        state.seen[part->fixture] = true;
    }
}

void lm_fixtures_begin(const lm_view *view)
{
    lm_sight_recall(view);
    uint32_t count;
    const lm_glimpse *glimpses = lm_sight_glimpses(&count);
    if ((state.sees_all = !glimpses)) return;
    if (state.revision != lm_world.revision) find_loose();
    memcpy(state.wanted, state.loose, FIXTURE_WORDS(lm_world.slot_count) * sizeof *state.loose);
    const lm_rooms_record *rooms = lm_rooms.extent;
    lm_matrix grid = {rooms->steps[0], rooms->steps[1], rooms->steps[2], rooms->origin};
    lm_sight_aspect(&grid, &state.grid);
    for (uint32_t i = 0; i < count; i++) look_into(&glimpses[i]);
}

LM_HOT_PLAN uint32_t lm_fixtures_next(uint32_t from)
{
    if (state.sees_all) return from;
    for (; from < lm_world.slot_count; from = (from | 31) + 1)
        for (uint32_t bits = state.wanted[from / 32] >> from % 32; bits; bits >>= 1, from++)
            if (bits & 1) return from;
    return from;
}

LM_HOT_PLAN bool lm_fixtures_may_show(lm_index object, const lm_sphere *bounds)
{
    return state.sees_all || !has(state.loose, object) || lm_sight_sees_sphere(bounds);
}

LM_HOT_PLAN const uint8_t *lm_fixtures_batches(lm_index object)
{
    if (state.sees_all || has(state.loose, object)) return NULL;
    uint32_t first = state.firsts[object];
    return state.firsts[object + 1] - first > 1 ? state.seen + first : NULL;
}
