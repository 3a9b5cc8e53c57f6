/* A lamp in front of a portal has an image behind the partner, where it would stand if the two
 * rooms were joined. When the lamp crosses, it and its image change places, so the light does not
 * jump. A lamp that a traveller takes along crosses with the traveller, and so counts as being
 * where that is. The image fades with distance from the aperture, which then lets little light
 * through. */
#include "lamps.h"

#include "../base/arena.h"
#include "../physics/body.h"
#include "../world/changes.h"
#include "../world/constraints/constraints.h"
#include "appearances.h"
#include "usage.h"

#define MAX_LAMPS 64
/* In lengths of the aperture's longer side: an image is at full strength up to the one distance,
 * and is gone at the other. */
#define FULL_DISTANCE 2.0f
#define GONE_DISTANCE 4.0f
#define GRAZING 0.25f   /* the slope from an aperture's rim below which an image fades too */
#define SAME_PLACE 0.1f /* in radii; there an image would only double its lamp */

static struct {
    lm_lamp *lamps;
    uint32_t count;
    float time_offset; /* of the views that they hold for, or LM_FAR_AWAY for none */
} found;

const char *lm_lamps_open(void)
{
    LM_ADOPT(found);
    return LM_TAKE(found.lamps, lm_scene.light_count ? MAX_LAMPS : 0) ? NULL : LM_OUT_OF_MEMORY;
}

void lm_lamps_reset(void) { found.time_offset = LM_FAR_AWAY; }

bool lm_lamp_outshines(const lm_lamp_choice *a, const lm_lamp_choice *b)
{
    if (a->strength != b->strength) return a->strength > b->strength;
    if (a->distance != b->distance) return a->distance < b->distance;
    const lm_light *p = &a->lamp->light, *q = &b->lamp->light;
    return lm_precedes(p->place, q->place) ||
           (!lm_precedes(q->place, p->place) && p->color > q->color);
}

/* Once the list is full, it keeps the lamps that shine most on the view's eye. */
static void add(lm_lamp lamp, const lm_view *view)
{
    uint32_t color = lamp.light.color;
    lamp.brightness = (float)lm_most(color >> 24, lm_most(color >> 16 & 255, color >> 8 & 255));
    if (found.count < MAX_LAMPS) {
        found.lamps[found.count++] = lamp;
        return;
    }
    lm_usage_hit(LM_BUDGET_LAMPS);
    found.time_offset = LM_FAR_AWAY;
    lm_sphere eye = {view->eye.origin, 0};
    lm_lamp_choice weakest = lm_lamp_weigh(&lamp, &eye);
    for (uint32_t i = 0; i < MAX_LAMPS; i++) {
        lm_lamp_choice other = lm_lamp_weigh(&found.lamps[i], &eye);
        if (lm_lamp_outshines(&weakest, &other)) weakest = other;
    }
    if (weakest.lamp != &lamp) found.lamps[weakest.lamp - found.lamps] = lamp;
}

/* The traveller that an object goes along with, by parents and constraints, or NULL. */
static const lm_body *carrier_of(lm_index index)
{
    while (index != LM_NO_INDEX && lm_world.slots[index].flags & LM_PHYSICAL) {
        if (lm_world.slots[index].flags & LM_FREE) return lm_body_of(index);
        lm_index leader = lm_world.slots[index].parent;
        LM_EACH_CONSTRAINT (c, index) {
            const lm_constraint *constraint = &lm_constraints.items[c];
            bool moves =
                constraint->type == LM_COPY_OBJECT || constraint->type == LM_RELATIVE_OFFSET;
            if (moves && constraint->channels & LM_POSITION && constraint->target != LM_NO_INDEX)
                leader = constraint->target;
        }
        index = leader;
    }
    return NULL;
}

/* The share of its light that a lamp at `place` sends through the portal. */
static float share_through(const lm_portal *portal, lm_vec3 place)
{
    const lm_matrix *m = &lm_world.matrices[portal->object];
    float squared = lm_dot(m->y, m->y), side = 2 * lm_max(portal->half_width, portal->half_height);
    lm_vec3 offset = lm_sub(place, m->origin);
    float farthest = (GONE_DISTANCE + 1) * side;
    if (squared < LM_TINY || !(lm_dot(offset, offset) < farthest * farthest * squared)) return 0;
    lm_vec3 local = lm_mul(lm_matrix_project(m, offset), 1 / squared);
    if (local.y > 1e-3f) return 0;
    lm_vec3 from_rim = {lm_max(fabsf(local.x) - portal->half_width, 0), 0,
                        lm_max(fabsf(local.z) - portal->half_height, 0)};
    float height = lm_max(-local.y, 0), low = GRAZING * lm_length(from_rim);
    from_rim.y = height;
    float near = (GONE_DISTANCE - lm_length(from_rim) / side) / (GONE_DISTANCE - FULL_DISTANCE);
    return lm_clamp(near, 0, 1) * (height < low ? height / low : 1);
}

static void add_images(const lm_light *light, lm_vec3 place, const lm_view *view)
{
    LM_EACH_PORTAL (portal) {
        if (!portal->partner) continue;
        float share = share_through(portal, place);
        if (share == 0 || !lm_portal_is_active(portal)) continue;
        lm_matrix through = lm_portal_matrix(portal);
        lm_light image = {lm_light_dim(light->color, share),
                          lm_matrix_point(&through, light->place),
                          light->radius * lm_length(through.x)};
        if (image.radius > 0 &&
            lm_length(lm_sub(image.place, light->place)) > SAME_PLACE * light->radius)
            add((lm_lamp){.light = image,
                          .is_image = true,
                          .exit = lm_portal_plane(portal->partner)},
                view);
    }
}

static void add_object(lm_index index, const lm_view *view)
{
    lm_light_record record = lm_changes_light(index, view->time_offset);
    const lm_matrix *m = &lm_world.matrices[index];
    const lm_body *carrier = carrier_of(index);
    bool is_sun = record.radius == 0, per_view = lm_world.slots[index].flags & LM_PER_VIEW;
    lm_light light = {record.color, is_sun ? lm_normalize(m->z) : m->origin, record.radius};
    if (carrier) light.radius *= carrier->size;
    if (per_view && !is_sun) light.radius *= lm_length(view->eye.x);
    add((lm_lamp){.light = light}, view);
    if (per_view) /* it goes through with each view's eye */
        found.time_offset = LM_FAR_AWAY;
    else if (!is_sun)
        add_images(&light, carrier ? lm_appearance_anchor(carrier->object) : light.place, view);
}

const lm_lamp *lm_lamps_find(const lm_view *view, uint32_t *count)
{
    if (view->time_offset != found.time_offset) {
        found.time_offset = view->time_offset;
        found.count = 0;
        for (uint32_t i = 0; i < lm_world.light_count; i++)
            if (lm_is_shown(lm_world.lights[i])) add_object(lm_world.lights[i], view);
    }
    *count = found.count;
    return found.lamps;
}
