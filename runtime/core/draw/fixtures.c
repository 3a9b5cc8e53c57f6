#include "fixtures.h"

#include <string.h>

#include "../base/arena.h"

#define FIXTURE_WORDS(bits) (((bits) + 31) / 32)

static struct {
    uint32_t *loose, *wanted; /* a bit for each slot; the wanted are the loose and those in sight */
    uint32_t *firsts;         /* by object, and one more: where its fixtures start */
    uint8_t *seen;            /* by fixture; it holds for the objects that are wanted */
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
        while (next < lm_rooms.fixture_count && lm_rooms.fixtures[next].object == object) next++;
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

static bool shows(const lm_glimpse *glimpse, const lm_plane sides[4],
                  const lm_fixture_record *fixture)
{
    for (const lm_plane *side = sides; side < sides + 4; side++)
        if (lm_plane_distance(side, fixture->center) + lm_dot(lm_abs(side->normal), fixture->half) <
            0)
            return false;
    return lm_tiles_meet(&glimpse->tiles, lm_sight_project(fixture->center, fixture->half));
}

static void look_into(const lm_glimpse *glimpse)
{
    lm_plane sides[4];
    lm_sight_sides(glimpse, sides);
    lm_range range = lm_rooms.cells[glimpse->leaf].contents;
    const uint32_t *number = lm_rooms.contents + range.first;
    for (const uint32_t *end = number + range.count; number < end; number++) {
        const lm_fixture_record *fixture = &lm_rooms.fixtures[*number];
        uint32_t object = fixture->object;
        bool is_wanted = has(state.wanted, object);
        if (is_wanted && state.seen[*number]) continue;
        if (!glimpse->is_whole && !shows(glimpse, sides, fixture)) continue;
        if (!is_wanted) {
            put(state.wanted, object);
            uint32_t first = state.firsts[object], count = state.firsts[object + 1] - first;
            if (count > 1) memset(state.seen + first, 0, count);
        }
        state.seen[*number] = true;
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
