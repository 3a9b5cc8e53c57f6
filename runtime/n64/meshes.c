/* Tiny3D multiplies matrices in 16.16 fixed point, which cannot span a world of many sizes. So each
 * instance's whole matrix is worked out in floats and given as the projection, scaled to use the
 * range well, and the model-view matrix stays the same. Lights are then in the mesh's own space. */
#include "meshes.h"

#include <t3d/t3d.h>

#include "../core/base/arena.h"
#include "../core/base/assertion.h"
#include "../core/draw/materials.h"
#include "../core/draw/queue.h"
#include "../core/draw/seams.h"
#include "../core/draw/sphere_map.h"
#include "backfaces.h"
#include "material.h"
#include "matrices.h"
#include "skins.h"
#include "viewport.h"

#define SHRINK 128.0f    /* from stored vertices to the space in which lights work */
#define LARGEST 15000.0f /* clip coordinate that survives the guard band's doubling */
#define BEST_W 2000.0f   /* at which the matrix and the RSP's 1 / w are equally exact */
#define LARGEST_ENTRY 32000.0f
#define WIDTH_ERROR (1280.0f / 1281) /* Tiny3D rounds its scale up */
/* The RDP samples a pixel at its top left corner, so the picture moves half a pixel that way. The
 * RSP's rounding down does an eighth of that pixel. */
#define SAMPLE_SHIFT 0.375f
#define OBLIQUE_REACH 2.5f   /* how much larger than the rest an oblique lens may make z */
#define SIZE_PER_RADIUS 2.0f /* Tiny3D's lamps are at full strength out to half their size */
#define PASSING_INDICES (LM_CUT_INDICES + 2 * LM_CUT_PAIRS + 3 * LM_CUT_DRAWS)

/* What the RSP was last given in the view in hand. */
typedef struct {
    const lm_lens *lens;
    uint32_t material, flags;
    const lm_instance *placed, *lit;
    bool plain_light; /* the lights are set for a material that is not lit */
} rsp_state;

static rsp_state state;

static struct {
    rspq_block_t **materials;
    int16_t *indices; /* each batch's, in Tiny3D's form */
    uint32_t *first_index;

    /* What the RSP reads during a frame. */
    T3DMat4FP *shrink, *matrices;
    lm_vertex_pair *cut_pairs;
    int16_t *cut_indices, *kept_indices;
    uint32_t cut_pairs_used, cut_indices_used;
    uint32_t *matrix_frames, frame; /* in which each instance's matrix was last written */
    const uint8_t *kept_source;     /* the plan's kept indices */
    uint32_t kept_generation, converted[LM_KEPT_INDICES / 4 / 32]; /* a bit for each start */
} level;

static void convert(const uint8_t *from, uint32_t count, int16_t *to)
{
    for (uint32_t i = 0; i < count; i++)
        to[i] = (int16_t)((from[i] & ~LM_STRIP_RESTART) | (from[i] & LM_STRIP_RESTART) << 8);
    t3d_indexbuffer_convert(to, count);
    data_cache_hit_writeback(to, count * sizeof *to);
}

static bool convert_batches(void)
{
    uint32_t total = 0;
    if (!LM_TAKE(level.first_index, lm_scene.batch_count)) return false;
    for (uint32_t i = 0; i < lm_scene.batch_count; i++) {
        level.first_index[i] = total;
        total += lm_padded_indices(lm_scene.batches[i].indices.count);
    }
    if (!LM_TAKE(level.indices, total)) return false;
    for (uint32_t i = 0; i < lm_scene.batch_count; i++) {
        lm_range range = lm_scene.batches[i].indices;
        convert(lm_scene.indices + range.first, range.count, level.indices + level.first_index[i]);
    }
    data_cache_hit_writeback(lm_scene.pairs, lm_scene.pair_count * sizeof *lm_scene.pairs);
    return true;
}

static float shrink_of(const lm_instance *instance)
{
    return instance->pose ? LM_SKIN_SHRINK : SHRINK;
}

const char *lm_meshes_open(void)
{
    LM_ADOPT(level);
    bool cuts = lm_scene.portal_count > 0;
    if (!convert_batches() || !LM_TAKE(level.materials, lm_scene.materials.count) ||
        !LM_TAKE(level.shrink, 1) || !LM_TAKE(level.matrices, lm_queue_capacity()) ||
        !LM_TAKE(level.matrix_frames, lm_queue_capacity()) ||
        !LM_TAKE(level.cut_pairs, (cuts ? LM_CUT_PAIRS : 0) + lm_sphere_map_capacity()) ||
        !LM_TAKE(level.kept_indices, cuts ? LM_KEPT_INDICES : 0) ||
        !LM_TAKE(level.cut_indices, cuts ? PASSING_INDICES : 0))
        return LM_OUT_OF_MEMORY;
    lm_n64_matrix_store(
        level.shrink,
        (float[4][4]){{1 / SHRINK}, {0, 1 / SHRINK}, {0, 0, 1 / SHRINK}, {0, 0, 0, 1}});
    for (uint32_t i = 0; i < lm_scene.materials.count; i++) {
        if (lm_scene.materials.records[i].flags & LM_MATERIAL_CHANGES) continue;
        rspq_block_begin();
        lm_material_apply(&lm_scene.materials, i, !lm_seams_may_hide(i));
        level.materials[i] = rspq_block_end();
    }
    const char *error = lm_backfaces_open();
    return error ? error : lm_n64_skins_open();
}

void lm_meshes_close(void)
{
    rspq_wait();
    for (uint32_t i = 0; level.materials && i < lm_scene.materials.count; i++)
        if (level.materials[i]) rspq_block_free(level.materials[i]);
}

void lm_meshes_begin_frame(const lm_plan *plan)
{
    if (plan->kept_generation != level.kept_generation)
        memset(level.converted, 0, sizeof level.converted);
    level.kept_generation = plan->kept_generation;
    level.kept_source = plan->kept_indices;
    level.frame++;
    level.cut_pairs_used = level.cut_indices_used = 0;
    lm_backfaces_begin_frame(plan);
    lm_n64_skins_begin_frame();
    lm_viewport_reset();
}

static float power_of_two_below(float x)
{
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    bits &= 0xFF800000;
    memcpy(&x, &bits, sizeof x);
    return x;
}

/* The factor that makes the most of fixed point. Clip space is the same under any. With a power of
 * two, the RSP's rough division errs alike for a corner that two objects share. */
static float best_scale(const lm_lens *lens, const lm_instance *instance, float columns[4][4])
{
    float nearest = 1, largest = instance->widest;
    if (lens->orthographic) {
        float range = lens->far_distance - lens->near_distance;
        largest = lm_max(largest, 1 + (instance->farthest - instance->nearest) / range);
    } else {
        nearest = lm_max(instance->nearest, lens->near_distance);
        largest = lm_max(lm_max(largest, nearest), lm_max(instance->farthest, -instance->nearest));
    }
    if (lens->oblique) largest *= OBLIQUE_REACH;
    float entry = 0;
    for (int c = 0; c < 4; c++)
        for (int r = 0; r < 4; r++) entry = lm_max(entry, fabsf(columns[c][r]));
    return power_of_two_below(
        lm_min(lm_min(LARGEST / largest, BEST_W / nearest), LARGEST_ENTRY / entry));
}

static void place(const lm_lens *lens, const lm_instance *instance)
{
    size_t number = instance - lm_queue_instances();
    if (level.matrix_frames[number] != level.frame) {
        level.matrix_frames[number] = level.frame;
        float columns[4][4];
        lm_plan_project(lens, &instance->to_view, columns);
        for (int c = 0; c < 4; c++) {
            columns[c][0] -= columns[c][3] * (2 * SAMPLE_SHIFT / LM_SCREEN_WIDTH);
            columns[c][1] += columns[c][3] * (2 * SAMPLE_SHIFT / LM_SCREEN_HEIGHT);
        }
        for (int c = 0; c < 3; c++)
            for (int r = 0; r < 4; r++) columns[c][r] *= shrink_of(instance);
        float scale = best_scale(lens, instance, columns);
        for (int c = 0; c < 4; c++)
            for (int r = 0; r < 4; r++) columns[c][r] *= r == 0 ? scale * WIDTH_ERROR : scale;
        lm_n64_matrix_store(&level.matrices[number], columns);
    }
    t3d_matrix_set_proj(&level.matrices[number]);
    if (instance->pose)
        lm_n64_skins_begin_instance(lens);
    else
        t3d_matrix_set(level.shrink, false);
}

/* Dithering takes 248 for white, so a light is dimmed by as much. */
static void unpack(uint32_t color, uint8_t bytes[4])
{
    color -= color >> 5 & 0x07070700;
    for (int i = 0; i < 4; i++) bytes[i] = color >> (24 - 8 * i);
}

static void set_light(int slot, const lm_light *light, uint32_t color, bool all_round, float shrink)
{
    uint8_t bytes[4];
    unpack(color, bytes);
    T3DVec3 place = {{light->place.x, light->place.y, light->place.z}};
    if (light->radius == 0) {
        /* Tiny3D keeps the last light's place in a slot that is given none. */
        if (lm_dot(light->place, light->place) < 0.01f) place.v[2] = 1;
        t3d_light_set_directional(slot, bytes, &place);
        return;
    }
    t3d_vec3_scale(&place, &place, 1 / shrink);
    if (fabsf(place.v[0]) < 0.25f && fabsf(place.v[1]) < 0.25f) place.v[1] = 0.25f; /* likewise */
    t3d_light_set_point(slot, bytes, &place, light->radius * (SIZE_PER_RADIUS / shrink), all_round);
}

/* Fog is a light too, with nothing but alpha. */
static void light(const lm_instance *instance, bool plain)
{
    const lm_light *clearness = &instance->clearness;
    uint8_t ambient[4];
    unpack(plain ? 0xFFFFFFFF : lm_scene.settings->ambient, ambient);
    ambient[3] = clearness->radius > 0 ? 0 : clearness->color;
    t3d_light_set_ambient(ambient);
    int count = 0;
    for (; !plain && count < instance->light_count; count++)
        set_light(count, &instance->lights[count], instance->lights[count].color & ~0xFFu, false,
                  shrink_of(instance));
    if (clearness->radius > 0) set_light(count++, clearness, 0xFF, true, shrink_of(instance));
    t3d_light_set_count(count);
}

/* One that changes has no block, and is set afresh in each view. */
static void set_material(uint32_t number)
{
    if (level.materials[number]) {
        rspq_block_run(level.materials[number]);
        return;
    }
    lm_material_set one = lm_scene.materials;
    one.records = lm_materials_record(number);
    lm_material_apply(&one, 0, !lm_seams_may_hide(number));
}

static void prepare(const lm_draw *draw)
{
    const lm_material_record *material = &lm_scene.materials.records[draw->material];
    const lm_instance *instance = draw->instance;
    bool plain = !(material->flags & LM_MATERIAL_LIT);
    bool unlit = plain && lm_scene.settings->fog_start == 0;
    uint32_t flags = T3D_FLAG_DEPTH | T3D_FLAG_SHADED | (unlit ? T3D_FLAG_NO_LIGHT : 0) |
                     (material->tiles[0].texture != LM_NONE ? T3D_FLAG_TEXTURED : 0) |
                     (lm_draw_culls(draw, false)  ? T3D_FLAG_CULL_BACK
                      : lm_draw_culls(draw, true) ? T3D_FLAG_CULL_FRONT
                                                  : 0);
    if (draw->material != state.material) set_material(draw->material);
    if (flags != state.flags) t3d_state_set_drawflags(flags);
    rspq_flush();
    if (instance != state.placed) place(state.lens, instance);
    if (!unlit && (instance != state.lit || plain != state.plain_light)) {
        light(instance, plain);
        state.lit = instance;
        state.plain_light = plain;
    }
    state.material = draw->material;
    state.flags = flags;
    state.placed = instance;
}

/* The core reuses its memory for the next frame while the RSP still draws this one. */
static const lm_vertex_pair *keep_pairs(const lm_draw *draw)
{
    if (draw->pairs >= lm_scene.pairs && draw->pairs < lm_scene.pairs + lm_scene.pair_count)
        return draw->pairs;
    lm_vertex_pair *kept = level.cut_pairs + level.cut_pairs_used;
    level.cut_pairs_used += draw->pair_count;
    memcpy(kept, draw->pairs, draw->pair_count * sizeof *kept);
    data_cache_hit_writeback(kept, draw->pair_count * sizeof *kept);
    return kept;
}

static int16_t *convert_once(const lm_draw *draw)
{
    uint32_t at = draw->indices - level.kept_source, *word = &level.converted[at / 128],
             bit = 1u << at / 4 % 32;
    if (!(*word & bit)) convert(draw->indices, draw->index_count, level.kept_indices + at);
    *word |= bit;
    return level.kept_indices + at;
}

static int16_t *keep_indices(const lm_draw *draw)
{
    if (draw->batch == LM_KEPT) return convert_once(draw);
    if (draw->batch != LM_NONE) return level.indices + level.first_index[draw->batch];
    LM_ASSERT(level.cut_indices_used + lm_padded_indices(draw->index_count) <= PASSING_INDICES,
              "Give PASSING_INDICES room for all that the core can cut");
    int16_t *kept = level.cut_indices + level.cut_indices_used;
    level.cut_indices_used += lm_padded_indices(draw->index_count);
    convert(draw->indices, draw->index_count, kept);
    return kept;
}

void lm_meshes_begin_view(const lm_lens *lens)
{
    state = (rsp_state){.lens = lens, .material = LM_NONE};
    lm_viewport_suit(lens);
}

void lm_meshes_draw(const lm_draw *draw)
{
    if (draw->material != state.material || draw->instance != state.placed) prepare(draw);
    lm_viewport_lift(lm_lens_lift(state.lens, draw));
    bool sifts = lm_backfaces_begin_draw(state.lens, draw);
    LM_EACH_LOAD (load, draw) {
        if (load.instance->pose && lm_n64_skins_faces_away(&load)) continue;
        lm_strips strips = {keep_indices(&load), load.index_count};
        if (sifts) lm_backfaces_sift(load.batch, &strips);
        if (strips.count == 0) continue;
        if (load.instance->pose)
            lm_n64_skins_load(&load, keep_pairs(&load));
        else
            t3d_vert_load((const T3DVertPacked *)keep_pairs(&load), 0, 2 * load.pair_count);
        t3d_tri_draw_strip_and_sync(strips.indices, strips.count);
        rspq_flush(); /* or the RSP would sleep until a whole buffer of commands is full */
    }
}
