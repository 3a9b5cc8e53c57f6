/* sections.c checks each field by itself. These are the rules between fields. */
#include "scene.h"

#include "file.h"
#include "sections.h"

lm_scene_sections lm_scene;
static lm_scene_sections *const s = &lm_scene;

static void find_sections(void)
{
    lm_material_set *materials = &s->materials;
    LM_SECTION(SCEN, s->settings, NULL);
    LM_SECTION(TEXT, s->text, &s->text_size);
    LM_SECTION(OBJS, s->objects, &s->object_count);
    LM_SECTION(TAGS, s->tags, &s->tag_count);
    LM_SECTION(PROP, s->properties, &s->property_count);
    LM_SECTION(CONS, s->constraints, &s->constraint_count);
    LM_SECTION(CAMS, s->cameras, &s->camera_count);
    LM_SECTION(LITE, s->lights, &s->light_count);
    LM_SECTION(TRAK, s->tracks, &s->track_count);
    LM_SECTION(KEYS, s->keys, &s->key_count);
    LM_SECTION(CUTS, s->cuts, &s->cut_count);
    LM_SECTION(MESH, s->meshes, &s->mesh_count);
    LM_SECTION(BTCH, s->batches, &s->batch_count);
    LM_SECTION(VERT, s->pairs, &s->pair_count);
    LM_SECTION(INDX, s->indices, &s->index_count);
    LM_SECTION(PORT, s->portals, &s->portal_count);
    LM_SECTION(MATL, materials->records, &materials->count);
    LM_SECTION(TEXR, materials->textures, &materials->texture_count);
    LM_SECTION(TEXL, materials->texels, &materials->texel_size);
}

static bool is_camera(uint32_t object) { return s->objects[object].camera != LM_NONE; }

static bool settings_ok(const lm_scene_record *r)
{
    return is_camera(r->camera) &&
           lm_file_spans(s->object_count, r->spare_objects, LM_MAX_OBJECTS) &&
           lm_file_spans(s->constraint_count, r->spare_constraints, LM_MAX_CONSTRAINTS) &&
           r->portal_depth <= LM_MAX_PORTAL_DEPTH && r->portal_views <= LM_MAX_PORTAL_VIEWS &&
           r->frames_per_second >= 0.001f && r->frame_count >= 1 && r->fog_start >= 0 &&
           r->history >= 0 && r->history <= LM_MAX_HISTORY;
}

static bool object_ok(const lm_object_record *r)
{
    return r->parent != LM_NONE || !(r->flags & LM_OBJECT_INSTANCE);
}

static bool property_ok(const lm_property_record *r)
{
    return r->type != LM_PROPERTY_TEXT || (uint32_t)r->integer < s->text_size;
}

static bool constraint_ok(const lm_constraint_record *r)
{
    if (r->type != LM_LOOK_AT)
        return r->channels <= (LM_POSITION | LM_SCALE | LM_ROTATION) && r->look == 0;
    return r->channels == LM_ROTATION && r->up_axis <= LM_AXIS_Z && r->up_axis != r->track_axis % 3;
}

static bool light_ok(const lm_light_record *r) { return r->radius >= 0; }
static bool cut_ok(const lm_cut_record *r) { return is_camera(r->camera); }
static bool mesh_ok(const lm_mesh_record *r) { return r->radius >= 1; }

static bool track_ok(const lm_track_record *r)
{
    return r->key_count > 0 &&
           r->key_count <= (s->key_count - r->first_float) / lm_track_stride(r->channel);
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
    return r->indices.count <= lm_cache_room(r->pairs.count) &&
           strips_ok(s->indices + r->indices.first, r->indices.count, 2 * r->pairs.count);
}

static bool portal_ok(const lm_portal_record *r)
{
    uint32_t self = (uint32_t)(r - s->portals);
    return r->width > 0 && r->height > 0 &&
           (r->partner == LM_NONE ||
            (r->partner != self && s->portals[r->partner].partner == self));
}

#define CHECK_EACH(tag, records, count, ok)                                                        \
    for (uint32_t i = 0; i < (count); i++)                                                         \
        if (!ok(&(records)[i])) return lm_section_damaged(LM_SECTION_##tag)

const char *lm_scene_open(void *data, size_t size)
{
    const char *error = lm_file_open(data, size);
    if (!error) error = lm_sections_open();
    if (error) return error;
    find_sections();
    if (s->text[s->text_size - 1] != 0) return lm_section_damaged(LM_SECTION_TEXT);
    if (!settings_ok(s->settings)) return lm_section_damaged(LM_SECTION_SCEN);
    CHECK_EACH(OBJS, s->objects, s->object_count, object_ok);
    CHECK_EACH(PROP, s->properties, s->property_count, property_ok);
    CHECK_EACH(CONS, s->constraints, s->constraint_count, constraint_ok);
    CHECK_EACH(LITE, s->lights, s->light_count, light_ok);
    CHECK_EACH(TRAK, s->tracks, s->track_count, track_ok);
    CHECK_EACH(CUTS, s->cuts, s->cut_count, cut_ok);
    CHECK_EACH(MESH, s->meshes, s->mesh_count, mesh_ok);
    CHECK_EACH(BTCH, s->batches, s->batch_count, batch_ok);
    CHECK_EACH(PORT, s->portals, s->portal_count, portal_ok);
    error = lm_material_check(&s->materials);
    return error ? lm_file_damaged(error) : NULL;
}
