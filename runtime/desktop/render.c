#include "render.h"

#include <SDL_opengl.h>

#include "../core/draw/vertex.h"
#include "material.h"

typedef struct {
    float position[4], color[4], texel[2];
} shaded;

static float channel(uint32_t color, int index)
{
    return (float)(color >> (24 - 8 * index) & 255) / 255;
}

static void triangle(const lm_corner corners[3])
{
    for (const lm_corner *c = corners; c < corners + 3; c++)
        glVertex3f(c->x * 2 / LM_SCREEN_WIDTH - 1, 1 - c->y * 2 / LM_SCREEN_HEIGHT,
                   c->depth * 2 - 1);
}

static void draw_shape(const lm_shape *shape)
{
    GLboolean paints = shape->mode != LM_SHAPE_DEPTH;
    lm_gl_material_none();
    glDisable(GL_CULL_FACE);
    glDepthFunc(shape->mode == LM_SHAPE_SOLID ? GL_LESS : GL_ALWAYS);
    glColorMask(paints, paints, paints, paints);
    glColor3f(channel(shape->color, 0), channel(shape->color, 1), channel(shape->color, 2));
    glBegin(GL_TRIANGLES);
    lm_shape_triangulate(shape, triangle);
    glEnd();
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthFunc(GL_LESS);
}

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
    for (int i = 0; i < 3; i++) rgb[i] = channel(lm_scene.settings->ambient, i);
    for (const lm_light *light = instance->lights; light < instance->lights + instance->light_count;
         light++) {
        lm_vec3 toward;
        float strength = reaching(light, vertex->position, &toward);
        strength *= lm_max(lm_dot(toward, vertex->normal), 0);
        for (int i = 0; i < 3; i++) rgb[i] += strength * channel(light->color, i);
    }
}

static shaded shade(const lm_draw *draw, uint32_t index, float columns[4][4])
{
    lm_vertex vertex = lm_vertex_read(draw->pairs, index);
    shaded out = {.color = {1, 1, 1, 1}, .texel = {vertex.texel[0] / 32, vertex.texel[1] / 32}};
    lm_vec3 p = vertex.position, toward;
    for (int i = 0; i < 4; i++)
        out.position[i] =
            columns[0][i] * p.x + columns[1][i] * p.y + columns[2][i] * p.z + columns[3][i];
    out.position[2] = 2 * out.position[2] + out.position[3];

    if (lm_scene.materials.records[draw->material].flags & LM_MATERIAL_LIT)
        find_light(draw->instance, &vertex, out.color);
    const lm_light *clearness = &draw->instance->clearness;
    out.color[3] = reaching(clearness, p, &toward) * channel(clearness->color, 3);
    for (int i = 0; i < 4; i++) out.color[i] = lm_min(out.color[i], 1) * vertex.color[i] / 255;
    return out;
}

static void draw_meshes(const lm_lens *lens, const lm_draw *first)
{
    uint32_t material = LM_NONE;
    for (const lm_draw *draw = first; draw; draw = draw->next) {
        if (draw->material != material)
            lm_gl_material_apply(draw->material, lm_scene.settings->background);
        material = draw->material;
        bool back = lm_draw_culls(draw, false);
        (back || lm_draw_culls(draw, true) ? glEnable : glDisable)(GL_CULL_FACE);
        glCullFace(back ? GL_BACK : GL_FRONT);

        float columns[4][4];
        shaded cache[LM_CACHE_VERTICES];
        lm_plan_project(lens, &draw->instance->to_view, columns);
        for (uint32_t i = 0; i < 2u * draw->pair_count; i++) cache[i] = shade(draw, i, columns);
        glBegin(GL_TRIANGLES);
        for (lm_strip_walk walk = lm_strip_start(draw->indices, draw->index_count);
             lm_strip_next(&walk);) {
            uint8_t corners[3];
            lm_strip_triangle(&walk, corners);
            for (int i = 0; i < 3; i++) {
                const shaded *vertex = &cache[corners[i]];
                glColor4fv(vertex->color);
                glTexCoord2fv(vertex->texel);
                glVertex4fv(vertex->position);
            }
        }
        glEnd();
    }
}

static void set_scissor(lm_rect box, int left, int bottom, int zoom)
{
    glScissor(left + box.left * zoom, bottom + (LM_SCREEN_HEIGHT - box.bottom) * zoom,
              (box.right - box.left) * zoom, (box.bottom - box.top) * zoom);
}

void lm_gl_render(const lm_plan *plan, int left, int bottom, int zoom)
{
    uint32_t background = lm_scene.settings->background;
    glViewport(left, bottom, LM_SCREEN_WIDTH * zoom, LM_SCREEN_HEIGHT * zoom);
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LESS);
    set_scissor(LM_WHOLE_SCREEN, left, bottom, zoom);
    lm_gl_material_none();
    glClearColor(channel(background, 0), channel(background, 1), channel(background, 2), 1);
    glClear(GL_DEPTH_BUFFER_BIT | (plan->clears ? GL_COLOR_BUFFER_BIT : 0));
    for (const lm_command *c = plan->commands; c < plan->commands + plan->command_count; c++) {
        switch (c->type) {
        case LM_COMMAND_SCISSOR: set_scissor(c->scissor, left, bottom, zoom); break;
        case LM_COMMAND_SHAPE: draw_shape(&c->shape); break;
        case LM_COMMAND_MESHES: draw_meshes(&c->meshes.lens, c->meshes.first); break;
        }
    }
    lm_gl_material_none();
    glDisable(GL_SCISSOR_TEST);
}
