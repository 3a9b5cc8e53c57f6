#include "lights.h"

#include "lamps.h"
#include "usage.h"

#define FAINTEST 3.0f /* of 255 */
#define MISSED 16.0f  /* the strength from which it shows that a light was left out */
/* A lamp further than this many of a mesh's radii lights it as a sun would, which costs the RSP a
 * third as much and keeps the lamp's place within 16 bits. */
#define DISTANT 8.0f

static lm_light fog; /* in the world's space */
static const lm_lamp *lamps;
static uint32_t lamp_count;

/* A mesh's stored space, as it lies in the world. */
typedef struct {
    lm_matrix axes; /* of unit length */
    lm_vec3 per_metre;
    const lm_sphere *bounds;
} space;

void lm_lights_begin(const lm_view *view)
{
    lamps = lm_lamps_find(view, &lamp_count);
    fog = (lm_light){255, view->eye.origin, lm_scene.settings->fog_start * lm_length(view->eye.x)};
}

static float shorten(lm_vec3 *axis)
{
    float squared = lm_dot(*axis, *axis), k = squared > LM_TINY ? 1 / sqrtf(squared) : 0;
    *axis = lm_mul(*axis, k);
    return k;
}

static LM_HOT_PLAN lm_light within(const space *s, const lm_light *light)
{
    if (light->radius == 0)
        return (lm_light){light->color, lm_matrix_project(&s->axes, light->place), 0};
    lm_vec3 offset = lm_matrix_project(&s->axes, lm_sub(light->place, s->axes.origin));
    float distance = lm_length(offset), size = s->bounds->radius;
    if (!(distance < DISTANT * size))
        return (lm_light){lm_light_dim(light->color, lm_light_falloff(light->radius, distance)),
                          lm_normalize(offset), 0};
    lm_vec3 k = s->per_metre;
    float radius = lm_min(light->radius, distance + size) * lm_min(k.x, lm_min(k.y, k.z));
    return (lm_light){
        light->color, {offset.x * k.x, offset.y * k.y, offset.z * k.z}, lm_max(radius, 1)};
}

/* Whether any of the batches reaches in front of a plane in the world. */
static bool reaches(const lm_matrix *placed, lm_range batches, const lm_plane *plane)
{
    lm_vec3 normal = lm_matrix_project(placed, plane->normal);
    float height = lm_plane_distance(plane, placed->origin);
    const lm_batch_record *first = lm_scene.batches + batches.first;
    for (const lm_batch_record *batch = first; batch < first + batches.count; batch++)
        if (height + lm_dot(normal, batch->center) + lm_dot(lm_abs(normal), batch->half) > 0)
            return true;
    return false;
}

LM_HOT_PLAN bool lm_lights_choose(lm_instance *instance, const lm_matrix *placed,
                                  const lm_sphere *whole, const lm_lit_part *part)
{
    const lm_sphere *round = &part->bounds;
    bool clear =
        fog.radius == 0 || lm_length(lm_sub(round->center, fog.place)) + round->radius < fog.radius;
    instance->clearness.color = 255;
    instance->clearness.radius = 0;
    instance->light_count = 0;
    if (clear && lamp_count == 0) return true;
    space s = {.axes = *placed, .bounds = whole};
    s.per_metre = lm_v3(shorten(&s.axes.x), shorten(&s.axes.y), shorten(&s.axes.z));
    if (!clear) instance->clearness = within(&s, &fog);

    lm_lamp_choice chosen[LM_INSTANCE_LIGHTS];
    uint32_t count = 0;
    float missed = 0;
    for (const lm_lamp *lamp = lamps; lamp < lamps + lamp_count; lamp++) {
        lm_lamp_choice choice = lm_lamp_weigh(lamp, round);
        if (!(choice.strength >= FAINTEST)) continue;
        if (lamp->is_image && !reaches(placed, part->batches, &lamp->exit)) continue;
        if (count < LM_INSTANCE_LIGHTS) {
            chosen[count++] = choice;
            continue;
        }
        if (!part->is_least) return false;
        lm_lamp_choice *weakest = chosen;
        for (uint32_t k = 1; k < count; k++)
            if (lm_lamp_outshines(weakest, &chosen[k])) weakest = &chosen[k];
        missed = lm_max(missed, lm_min(choice.strength, weakest->strength));
        if (lm_lamp_outshines(&choice, weakest)) *weakest = choice;
    }
    if (missed >= MISSED) lm_usage_hit(LM_BUDGET_LIGHTS);
    for (uint32_t k = 0; k < count; k++) instance->lights[k] = within(&s, &chosen[k].lamp->light);
    instance->light_count = (uint8_t)count;
    return true;
}
