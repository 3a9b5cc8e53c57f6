#include "shading.h"

#include "../core/draw/skins.h"
#include "../core/draw/vertex.h"
#include "color.h"

/* Returns the light's strength at a point, and the unit vector toward it. */
static float reaching(const lm_light *light, lm_vec3 point, lm_vec3 *toward)
{
    *toward = light->place;
    if (light->radius == 0) return 1;
    lm_vec3 offset = lm_sub(light->place, point);
    float share = light->radius / lm_max(lm_length(offset), light->radius);
    *toward = lm_normalize(offset);
    return share * share;
}

static void find_light(const lm_instance *instance, const lm_vertex *vertex, float rgb[3])
{
    for (int i = 0; i < 3; i++) rgb[i] = lm_gl_channel(lm_scene.settings->ambient, i);
    for (const lm_light *light = instance->lights; light < instance->lights + instance->light_count;
         light++) {
        lm_vec3 toward;
        float strength = reaching(light, vertex->position, &toward);
        strength *= lm_max(lm_dot(toward, vertex->normal), 0);
        for (int i = 0; i < 3; i++) rgb[i] += strength * lm_gl_channel(light->color, i);
    }
}

static lm_gl_vertex shade(const lm_draw *draw, uint32_t index, float columns[4][4])
{
    lm_vertex vertex = lm_vertex_read(lm_draw_vertices(draw), index);
    lm_gl_vertex out = {.color = {1, 1, 1, 1},
                        .texel = {vertex.texel[0] / 32, vertex.texel[1] / 32}};
    lm_vec3 p = vertex.position, toward;
    for (int i = 0; i < 4; i++)
        out.position[i] =
            columns[0][i] * p.x + columns[1][i] * p.y + columns[2][i] * p.z + columns[3][i];
    out.position[2] = 2 * out.position[2] + out.position[3];

    if (lm_scene.materials.records[draw->material].flags & LM_MATERIAL_LIT)
        find_light(draw->instance, &vertex, out.color);
    const lm_light *clearness = &draw->instance->clearness;
    out.color[3] = reaching(clearness, p, &toward) * lm_gl_channel(clearness->color, 3);
    for (int i = 0; i < 4; i++) out.color[i] = lm_min(out.color[i], 1) * vertex.color[i] / 255;
    return out;
}

void lm_gl_shade(const lm_lens *lens, const lm_draw *draw, lm_gl_vertex cache[LM_CACHE_VERTICES])
{
    float columns[4][4];
    lm_plan_project(lens, &draw->instance->to_view, columns);
    for (uint32_t i = 0; i < 2u * draw->pair_count; i++) cache[i] = shade(draw, i, columns);
}
