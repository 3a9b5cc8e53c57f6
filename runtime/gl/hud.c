#include "hud.h"

#include "../core/draw/hud.h"
#include "color.h"
#include "material.h"
#include "stream.h"

static void add_corner(const lm_sprite *sprite, int right, int down)
{
    float x = (float)(right * sprite->width), y = (float)(down * sprite->height);
    lm_gl_vertex vertex = {.position = {(sprite->x + x) * 2 / LM_SCREEN_WIDTH - 1,
                                        1 - (sprite->y + y) * 2 / LM_SCREEN_HEIGHT, 0, 1}};
    for (int i = 0; i < 4; i++) vertex.color[i] = lm_gl_channel(sprite->color, i);
    if (sprite->texture != LM_NONE) {
        const lm_texture_record *texture = &lm_scene.materials.textures[sprite->texture];
        vertex.texel[0] = (sprite->s + x) / (float)texture->width;
        vertex.texel[1] = (sprite->t + y) / (float)texture->height;
    }
    lm_gl_stream_add(&vertex);
}

void lm_gl_hud_draw(void)
{
    static const int CORNERS[6][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}};
    uint32_t count;
    const lm_sprite *sprites = lm_hud_sprites(&count);
    lm_gl.Disable(GL_DEPTH_TEST);
    lm_gl.Disable(GL_CULL_FACE);
    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || sprites[i].texture != sprites[i - 1].texture) {
            lm_gl_stream_flush();
            lm_gl_material_sprite(sprites[i].texture);
        }
        for (int n = 0; n < 6; n++) add_corner(&sprites[i], CORNERS[n][0], CORNERS[n][1]);
    }
    lm_gl_stream_flush();
    lm_gl.Enable(GL_DEPTH_TEST);
}
