#include "lights.h"

#define FAINTEST 3.0f /* of 255 */
/* A lamp further than this many of a mesh's radii lights it as a sun would, which costs the RSP a
 * third as much and keeps the lamp's place within 16 bits. */
#define DISTANT 8.0f

static lm_light lights[LM_MAX_LIGHTS], fog; /* in the world's space */
static float brightness[LM_MAX_LIGHTS];
static uint32_t light_count;

/* A mesh's stored space, as it lies in the world. */
typedef struct {
    lm_matrix axes; /* of unit length */
    lm_vec3 per_metre;
    const lm_sphere *bounds;
} space;

void lm_lights_begin(const lm_matrix *eye)
{
    light_count = 0;
    for (uint32_t i = 0; i < lm_world.light_count; i++) {
        lm_index index = lm_world.lights[i];
        if (!lm_is_shown(index)) continue;
        const lm_light_record *record = &lm_scene.lights[lm_record_of(index)->light];
        const lm_matrix *m = &lm_world.matrices[index];
        uint32_t color = record->color;
        brightness[light_count] = lm_max(
            (float)(color >> 24), lm_max((float)(color >> 16 & 255), (float)(color >> 8 & 255)));
        lights[light_count++] =
            (lm_light){color, record->radius > 0 ? m->origin : lm_normalize(m->z), record->radius};
    }
    fog = (lm_light){255, eye->origin, lm_scene.settings->fog_start * lm_length(eye->x)};
}

static float falloff(float radius, float distance)
{
    return distance > radius ? radius * radius / (distance * distance) : 1;
}

static uint32_t dimmed(uint32_t color, float strength)
{
    uint32_t k = (uint32_t)lm_clamp(strength * 256, 0, 256);
    return ((color >> 8 & 0x00FF00FF) * k & 0xFF00FF00) |
           ((color & 0x00FF00FF) * k >> 8 & 0x00FF00FF);
}

static float shorten(lm_vec3 *axis)
{
    float squared = lm_dot(*axis, *axis), k = squared > LM_TINY ? 1 / sqrtf(squared) : 0;
    *axis = lm_mul(*axis, k);
    return k;
}

static lm_light within(const space *s, const lm_light *light)
{
    if (light->radius == 0)
        return (lm_light){light->color, lm_matrix_project(&s->axes, light->place), 0};
    lm_vec3 offset = lm_matrix_project(&s->axes, lm_sub(light->place, s->axes.origin));
    float distance = lm_length(offset), size = s->bounds->radius;
    if (!(distance < DISTANT * size))
        return (lm_light){dimmed(light->color, falloff(light->radius, distance)),
                          lm_normalize(offset), 0};
    lm_vec3 k = s->per_metre;
    float radius = lm_min(light->radius, distance + size) * lm_min(k.x, lm_min(k.y, k.z));
    return (lm_light){
        light->color, {offset.x * k.x, offset.y * k.y, offset.z * k.z}, lm_max(radius, 1)};
}

bool lm_lights_choose(lm_instance *instance, const lm_matrix *placed, const lm_sphere *whole,
                      const lm_sphere *part)
{
    bool clear =
        fog.radius == 0 || lm_length(lm_sub(part->center, fog.place)) + part->radius < fog.radius;
    instance->clearness.color = 255;
    instance->clearness.radius = 0;
    instance->light_count = 0;
    if (clear && light_count == 0) return true;
    space s = {.axes = *placed, .bounds = whole};
    s.per_metre = lm_v3(shorten(&s.axes.x), shorten(&s.axes.y), shorten(&s.axes.z));
    if (!clear) instance->clearness = within(&s, &fog);

    float strengths[LM_INSTANCE_LIGHTS];
    uint32_t count = 0, wanted = 0;
    for (uint32_t i = 0; i < light_count; i++) {
        const lm_light *light = &lights[i];
        float strength = brightness[i];
        if (light->radius > 0)
            strength *= falloff(light->radius,
                                lm_length(lm_sub(light->place, part->center)) - part->radius);
        if (!(strength >= FAINTEST)) continue;
        wanted++;
        uint32_t slot = count;
        if (count == LM_INSTANCE_LIGHTS) {
            slot = 0;
            for (uint32_t k = 1; k < count; k++)
                if (strengths[k] < strengths[slot]) slot = k;
            if (strengths[slot] >= strength) continue;
        } else {
            count++;
        }
        strengths[slot] = strength;
        instance->lights[slot] = within(&s, light);
    }
    instance->light_count = (uint8_t)count;
    return wanted == count;
}
