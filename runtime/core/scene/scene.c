#include "scene.h"

#include "file.h"

lm_scene_sections lm_scene;
static lm_scene_sections *const s = &lm_scene;

static bool within(lm_range range, uint32_t total)
{
    return lm_file_spans(range.first, range.count, total);
}

static bool optional(uint32_t index, uint32_t total) { return index == LM_NONE || index < total; }

static bool is_camera(uint32_t object)
{
    return object < s->object_count && s->objects[object].camera != LM_NONE;
}

static bool find_sections(void)
{
    uint32_t settings_count;
    lm_material_set *materials = &s->materials;
    return LM_SECTION("SCEN", 4, s->settings, settings_count) && settings_count == 1 &&
           LM_SECTION("TEXT", 1, s->text, s->text_size) &&
           LM_SECTION("OBJS", 4, s->objects, s->object_count) &&
           LM_SECTION("TAGS", 4, s->tags, s->tag_count) &&
           LM_SECTION("PROP", 4, s->properties, s->property_count) &&
           LM_SECTION("CONS", 4, s->constraints, s->constraint_count) &&
           LM_SECTION("CAMS", 4, s->cameras, s->camera_count) &&
           LM_SECTION("LITE", 4, s->lights, s->light_count) &&
           LM_SECTION("TRAK", 4, s->tracks, s->track_count) &&
           LM_SECTION("KEYS", 4, s->keys, s->key_count) &&
           LM_SECTION("CUTS", 4, s->cuts, s->cut_count) &&
           LM_SECTION("MESH", 4, s->meshes, s->mesh_count) &&
           LM_SECTION("BTCH", 4, s->batches, s->batch_count) &&
           LM_SECTION("VERT", 1, s->pairs, s->pair_count) &&
           LM_SECTION("INDX", 1, s->indices, s->index_count) &&
           LM_SECTION("PORT", 4, s->portals, s->portal_count) &&
           LM_SECTION("MATL", 4, materials->records, materials->count) &&
           LM_SECTION("TEXR", 4, materials->textures, materials->texture_count) &&
           LM_SECTION("TEXL", 1, materials->texels, materials->texel_size);
}

static bool settings_ok(const lm_scene_record *r)
{
    return LM_FLOATS_FROM(r, frames_per_second) && r->title < s->text_size &&
           is_camera(r->camera) &&
           lm_file_spans(s->object_count, r->spare_objects, LM_MAX_OBJECTS) &&
           lm_file_spans(s->constraint_count, r->spare_constraints, LM_MAX_CONSTRAINTS) &&
           s->materials.count <= LM_MAX_MATERIALS && s->portal_count <= LM_MAX_PORTALS &&
           r->portal_depth <= LM_MAX_PORTAL_DEPTH && r->portal_views <= LM_MAX_PORTAL_VIEWS &&
           r->frames_per_second >= 0.001f && r->frame_count >= 1 && r->fog_start >= 0 &&
           r->history >= 0 && r->history <= LM_MAX_HISTORY;
}

static bool object_ok(const lm_object_record *r)
{
    bool instance = r->flags & LM_OBJECT_INSTANCE;
    return LM_FLOATS_FROM(r, placement) && r->name < s->text_size &&
           optional(r->parent, s->object_count) && (r->parent != LM_NONE || !instance) &&
           optional(r->mesh, s->mesh_count) && optional(r->light, s->light_count) &&
           optional(r->camera, s->camera_count) && within(r->tags, s->tag_count) &&
           within(r->properties, s->property_count) &&
           within(r->constraints, s->constraint_count) && within(r->tracks, s->track_count);
}

static bool tag_ok(const uint32_t *tag) { return *tag < s->text_size; }

static bool property_ok(const lm_property_record *r)
{
    return LM_FLOATS_FROM(r, vector) && r->name < s->text_size && r->type <= LM_PROPERTY_TEXT &&
           (r->type != LM_PROPERTY_TEXT || (uint32_t)r->integer < s->text_size);
}

static bool constraint_ok(const lm_constraint_record *r)
{
    return LM_FLOATS_FROM(r, offset) && r->type <= LM_COPY_CAMERA && r->channels <= 7 &&
           optional(r->target, s->object_count);
}

static bool camera_ok(const lm_camera_record *r) { return LM_FLOATS_FROM(r, frustum); }
static bool light_ok(const lm_light_record *r)
{
    return LM_FLOATS_FROM(r, radius) && r->radius >= 0;
}
static bool key_ok(const float *key) { return lm_file_floats(key, sizeof *key); }
static bool cut_ok(const lm_cut_record *r)
{
    return LM_FLOATS_FROM(r, frame) && is_camera(r->camera);
}

static bool track_ok(const lm_track_record *r)
{
    return r->channel < LM_TRACK_CHANNELS && r->key_count > 0 && r->first_float <= s->key_count &&
           r->key_count <= (s->key_count - r->first_float) / lm_track_stride(r->channel);
}

static bool mesh_ok(const lm_mesh_record *r)
{
    return LM_FLOATS_FROM(r, origin) && within(r->batches, s->batch_count) && r->radius >= 1;
}

/* Every strip has three indices or more, and all name vertices of the batch. */
static bool strips_ok(const uint8_t *indices, uint32_t count, uint32_t vertex_count)
{
    uint32_t length = 0;
    for (uint32_t i = 0; i < count; i++, length++) {
        if (indices[i] & LM_STRIP_RESTART) {
            if (length < 3) return false;
            length = 0;
        }
        if ((uint32_t)(indices[i] & ~LM_STRIP_RESTART) >= vertex_count) return false;
    }
    return length >= 3;
}

static bool batch_ok(const lm_batch_record *r)
{
    return LM_FLOATS_FROM(r, center) && r->material < s->materials.count &&
           within(r->pairs, s->pair_count) && within(r->indices, s->index_count) &&
           r->indices.count <= lm_cache_room(r->pairs.count) &&
           strips_ok(s->indices + r->indices.first, r->indices.count, 2 * r->pairs.count);
}

static bool portal_ok(const lm_portal_record *r)
{
    uint32_t self = (uint32_t)(r - s->portals);
    return LM_FLOATS_FROM(r, width) && r->object < s->object_count && r->width > 0 &&
           r->height > 0 &&
           (r->partner == LM_NONE || (r->partner < s->portal_count && r->partner != self &&
                                      s->portals[r->partner].partner == self));
}

#define CHECK_EACH(records, count, ok, what)                                                       \
    for (uint32_t i = 0; i < (count); i++)                                                         \
        if (!ok(&(records)[i])) return lm_file_damaged(what)

const char *lm_scene_open(void *data, size_t size)
{
    const char *error = lm_file_open(data, size);
    if (error) return error;
    if (!find_sections()) return lm_file_damaged("a section's layout");
    if (s->text_size == 0 || s->text[s->text_size - 1] != 0) return lm_file_damaged("its text");
    if (!settings_ok(s->settings)) return lm_file_damaged("its settings");
    CHECK_EACH(s->objects, s->object_count, object_ok, "an object");
    CHECK_EACH(s->tags, s->tag_count, tag_ok, "a tag");
    CHECK_EACH(s->properties, s->property_count, property_ok, "a custom property");
    CHECK_EACH(s->constraints, s->constraint_count, constraint_ok, "a constraint");
    CHECK_EACH(s->cameras, s->camera_count, camera_ok, "a camera");
    CHECK_EACH(s->lights, s->light_count, light_ok, "a light");
    CHECK_EACH(s->tracks, s->track_count, track_ok, "an animation track");
    CHECK_EACH(s->keys, s->key_count, key_ok, "a keyframe");
    CHECK_EACH(s->cuts, s->cut_count, cut_ok, "a camera cut");
    CHECK_EACH(s->meshes, s->mesh_count, mesh_ok, "a mesh");
    CHECK_EACH(s->batches, s->batch_count, batch_ok, "a batch of triangles");
    CHECK_EACH(s->portals, s->portal_count, portal_ok, "a portal");
    error = lm_material_check(&s->materials);
    return error ? lm_file_damaged(error) : NULL;
}
