/* Makes random materials, and puts those that pass the check through the desktop's decoders. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gl/combiner.h"
#include "gl/texture.h"

static uint32_t state = 1;

static uint32_t random_word(void)
{
    state ^= state << 13;
    state ^= state >> 17;
    return state ^= state << 5;
}

static uint32_t below(uint32_t limit) { return random_word() % limit; }

static lm_texture_record random_texture(void)
{
    lm_texture_record texture = {.format = below(LM_TEXTURE_FORMATS), .colors = 1 + below(20)};
    texture.width = below(2) ? 1u << below(9) : 1 + below(100);
    texture.height = 1u << below(9);
    texture.texels = 8 * below(300);
    texture.palette = 8 * below(600);
    return texture;
}

static void damage(void *records, size_t size)
{
    uint32_t word = random_word();
    word >>= below(32);
    memcpy((char *)records + 4 * below((uint32_t)size / 4), &word, 4);
}

/* What sections.c has seen to, before lm_material_check is called. */
static bool fields_ok(const lm_material_set *set)
{
    for (int i = 0; i < 2; i++) {
        const lm_tile_record *tile = &set->records->tiles[i];
        if (set->textures[i].format >= LM_TEXTURE_FORMATS ||
            (tile->texture != LM_NONE && tile->texture >= set->texture_count))
            return false;
    }
    return true;
}

int main(void)
{
    enum { TRIES = 30000, TEXEL_SIZE = 4400 };
    static uint32_t colors[LM_MAX_TEXELS];
    static uint8_t texels[TEXEL_SIZE];
    for (int i = 0; i < TEXEL_SIZE; i++) texels[i] = (uint8_t)random_word();
    int passed = 0;
    for (int i = 0; i < TRIES; i++) {
        lm_texture_record textures[2] = {random_texture(), random_texture()};
        lm_material_record material = {.flags = random_word(), .tiles[1].texture = 1};
        for (int cycle = 0; cycle < 2; cycle++) {
            material.color[cycle] = random_word() & 0x0F0F1F07;
            material.alpha[cycle] = random_word() & 0x07070707;
        }
        if (below(2)) damage(textures, sizeof textures);
        if (below(2)) damage(&material, sizeof material);
        lm_material_set set = {&material, textures, texels, 1, 2, TEXEL_SIZE};
        if (!fields_ok(&set) || lm_material_check(&set)) continue;
        passed++;
        uint32_t bits = 0;
        for (int tile = 0; tile < 2; tile++) {
            uint32_t index = material.tiles[tile].texture;
            if (index == LM_NONE || (tile && index == material.tiles[0].texture)) continue;
            lm_texture_decode(&set, &textures[index], colors);
            bits +=
                textures[index].width * textures[index].height * lm_texture_bits(&textures[index]);
        }
        if (bits > 8 * 4096 || !strstr(lm_combiner_source(&material), "gl_FragColor")) abort();
    }
    printf("%d %d\n", passed, TRIES - passed);
}
