#include "changes.h"

#include <string.h>

#include "animation.h"
#include "clock.h"
#include "playback.h"

#define MOST_VALUES 6

/* The tracks that decide a material or a light, each with its frame and its share. */
typedef struct {
    struct {
        lm_range tracks;
        float frame, weight;
    } layers[LM_MAX_LAYERS];
    uint32_t count;
} blend;

/* The world clock's record of a light, of a material or of what a variant stands in for, or NULL.
 */
static const lm_change_record *find(enum lm_subject subject, uint32_t number)
{
    for (const lm_change_record *r = lm_changes.records; r < lm_changes.records + lm_changes.count;
         r++)
        if (r->subject == subject &&
            (r->number == number || number - r->variants.first < r->variants.count))
            return r;
    return NULL;
}

static bool is_for_same(const lm_change_record *r, const lm_change_record *first)
{
    return r < lm_changes.records + lm_changes.count && r->subject == first->subject &&
           r->number == first->number;
}

/* NULL if the clip does not change what `first` is for. */
static const lm_change_record *find_in(const lm_clip_record *clip, const lm_change_record *first)
{
    for (const lm_change_record *r = first + 1; clip && is_for_same(r, first); r++)
        if (r->clip != LM_NONE && &lm_clips.clips[r->clip] == clip) return r;
    return NULL;
}

/* The latest of the clips that change it counts: any, or those on `object` and its ancestors. */
static blend blend_of(const lm_change_record *first, lm_index object, float offset)
{
    float frame = offset == 0 ? lm_clock.frame : lm_clock_frame_at(lm_clock.time + (double)offset);
    lm_cues chosen = {0};
    for (const lm_change_record *r = first + 1; is_for_same(r, first) && r->clip != LM_NONE; r++) {
        lm_cues own = lm_playback_showing(&lm_clips.clips[r->clip], object);
        if (own.order > chosen.order) chosen = own;
    }
    blend b = {{{first->tracks, frame, 1}}, chosen.count ? chosen.count : 1};
    for (uint32_t i = 0; i < chosen.count; i++) {
        const lm_change_record *r = find_in(chosen.items[i].clip, first);
        b.layers[i].tracks = (r ? r : first)->tracks;
        b.layers[i].frame = r ? chosen.items[i].frame : frame;
        b.layers[i].weight = chosen.items[i].weight;
    }
    return b;
}

/* Leaves the values as they are unless every layer has the channel. */
static bool read(const blend *b, uint32_t channel, uint32_t count, float *values)
{
    float own[MOST_VALUES], sum[MOST_VALUES] = {0};
    for (uint32_t i = 0; i < b->count; i++) {
        if (!lm_animation_values(b->layers[i].tracks, channel, b->layers[i].frame, own))
            return false;
        for (uint32_t k = 0; k < count; k++) sum[k] += own[k] * b->layers[i].weight;
    }
    memcpy(values, sum, count * sizeof *values);
    return true;
}

static uint32_t pack(const float channels[4])
{
    uint32_t color = 0;
    for (int i = 0; i < 4; i++)
        color = color << 8 | (uint32_t)(int32_t)(lm_clamp(channels[i], 0, 255) + 0.5f);
    return color;
}

uint32_t lm_changes_variant(uint32_t material, float offset)
{
    const lm_change_record *first = find(LM_CHANGE_MATERIAL, material);
    if (!first) return material;
    blend b = blend_of(first, LM_NO_INDEX, offset);
    uint32_t layer = b.count > 1 && b.layers[1].weight > b.layers[0].weight;
    float number = 0;
    lm_animation_values(b.layers[layer].tracks, LM_TRACK_VARIANT, b.layers[layer].frame, &number);
    return first->variants.first +
           (uint32_t)(int32_t)lm_clamp(number, 0, (float)(first->variants.count - 1));
}

/* Moves what the tile shows by so many of its texels, if that axis repeats. */
static void slide(lm_tile_record *tile, uint32_t axis, double texels)
{
    if (tile->texture == LM_NONE || tile->clamp[axis]) return;
    const lm_texture_record *texture = &lm_scene.materials.textures[tile->texture];
    double period = (axis ? texture->height : texture->width) * (tile->mirror[axis] ? 2 : 1);
    double moved = (double)tile->offset[axis] - texels + 0.125;
    tile->offset[axis] = floorf((float)(moved - period * floor(moved / period)) * 4) / 4;
}

static void drift(lm_material_record *material, uint32_t number, float offset)
{
    double time = lm_clock.time + (double)offset;
    for (const lm_drift_record *d = lm_changes.drifts;
         d < lm_changes.drifts + lm_changes.drift_count; d++) {
        if (d->material != number) continue;
        double texels = (double)d->speed * time;
        if (d->amplitude != 0) {
            double turns = (double)d->frequency * time / (2 * (double)LM_PI);
            float angle = (float)(turns - floor(turns)) * 2 * LM_PI + d->phase;
            texels += (double)(d->amplitude * (sinf(angle) - sinf(d->phase)));
        }
        slide(&material->tiles[d->tile], d->axis, texels);
    }
}

lm_material_record lm_changes_material(uint32_t number, float offset)
{
    lm_material_record material = lm_scene.materials.records[number];
    drift(&material, number, offset);
    const lm_change_record *first = find(LM_CHANGE_MATERIAL, number);
    if (!first) return material;
    blend b = blend_of(first, LM_NO_INDEX, offset);
    float values[MOST_VALUES];
    if (read(&b, LM_TRACK_PRIMITIVE, 4, values)) material.primitive = pack(values);
    if (read(&b, LM_TRACK_ENVIRONMENT, 4, values)) material.environment = pack(values);
    if (material.flags & LM_MATERIAL_WARPED || !read(&b, LM_TRACK_MAPPING, 6, values))
        return material;
    for (lm_tile_record *tile = material.tiles; tile < material.tiles + 2; tile++)
        for (uint32_t axis = 0; tile->texture != LM_NONE && axis < 2; axis++)
            slide(tile, axis, (double)ldexpf(values[3 * axis + 2], -tile->shift[axis]));
    return material;
}

void lm_changes_mapping(uint32_t material, float offset, float mapping[6])
{
    memcpy(mapping, (const float[6]){1, 0, 0, 0, 1, 0}, 6 * sizeof *mapping);
    const lm_change_record *first = find(LM_CHANGE_MATERIAL, material);
    if (!first) return;
    blend b = blend_of(first, LM_NO_INDEX, offset);
    read(&b, LM_TRACK_MAPPING, 6, mapping);
}

lm_light_record lm_changes_light(lm_index object, float offset)
{
    uint32_t number = lm_record_of(object)->light;
    lm_light_record light = lm_scene.lights[number];
    const lm_change_record *first = find(LM_CHANGE_LIGHT, number);
    if (!first) return light;
    blend b = blend_of(first, object, offset);
    float values[4];
    if (!read(&b, LM_TRACK_LIGHT, 4, values)) return light;
    light.color = pack((const float[4]){values[0], values[1], values[2], 255});
    if (light.radius > 0) light.radius = lm_max(values[3], 1e-3f * light.radius);
    return light;
}
