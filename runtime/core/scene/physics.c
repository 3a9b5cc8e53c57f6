/* sections.c has checked each field by itself. These are the rules between fields. */
#include "physics.h"

#include "file.h"
#include "sections.h"

lm_physics_sections lm_physics;
static lm_physics_sections *const p = &lm_physics;

static void find_sections(uint32_t *collider_count)
{
    LM_SECTION(PHYS, p->settings, NULL);
    LM_SECTION(COLL, p->colliders, collider_count);
    LM_SECTION(BODY, p->bodies, &p->body_count);
    LM_SECTION(PLYR, p->player, &p->player_count);
    LM_SECTION(WALK, p->walkers, &p->walker_count);
    LM_SECTION(GAIT, p->gaits, NULL);
    LM_SECTION(WALL, p->walls, NULL);
    LM_SECTION(WTAG, p->wall_tags, &p->wall_tag_count);
    LM_SECTION(TREE, p->trees, &p->tree_count);
    LM_SECTION(NODE, p->nodes, &p->node_count);
    LM_SECTION(FACE, p->faces, &p->face_count);
    LM_SECTION(PNTS, p->points, &p->point_count);
}

static bool fraction(float x) { return x >= 0 && x <= 1; }
static bool positive(lm_vec3 v) { return v.x > 0 && v.y > 0 && v.z > 0; }

static bool switches_body(const lm_object_record *object)
{
    for (uint32_t i = 0; i < object->tracks.count; i++)
        if (lm_scene.tracks[object->tracks.first + i].channel == LM_TRACK_DYNAMIC) return true;
    return false;
}

static bool colliders_ok(void)
{
    uint32_t bodies = 0;
    for (uint32_t i = 0; i < lm_scene.object_count; i++) {
        const lm_collider_record *r = &p->colliders[i];
        if (r->friction < 0 || r->restitution < 0) return false;
        if (r->body != LM_NONE && r->body != bodies++) return false;
        bool has_both = r->body != LM_NONE && r->tree != LM_NONE;
        if (switches_body(&lm_scene.objects[i]) ? r->body == LM_NONE : has_both) return false;
    }
    return bodies == p->body_count;
}

static bool bodies_ok(void)
{
    for (const lm_body_record *r = p->bodies; r < p->bodies + p->body_count; r++)
        if (r->shape > LM_BOX || r->mass < 1e-3f || !positive(r->half) ||
            !fraction(r->velocity_kept) || !fraction(r->spin_kept))
            return false;
    return lm_file_spans(p->body_count + p->walker_count, p->settings->spare_bodies, LM_MAX_BODIES);
}

static bool player_ok(const lm_player_record *r)
{
    return p->colliders[r->object].body == LM_NONE && p->colliders[r->object].tree == LM_NONE &&
           r->radius >= 1e-4f && r->height >= 2.5f * r->radius && r->speed >= 0 && r->jump >= 0 &&
           r->step_share <= 0.5f && fabsf(r->pitch) <= LM_PI / 2 && r->camera_distance >= 0;
}

/* They are in the order of their objects, so none has two. */
static bool walkers_ok(void)
{
    for (const lm_player_record *r = p->walkers; r < p->walkers + p->walker_count; r++)
        if (!player_ok(r) || (r > p->walkers && r[-1].object >= r->object) ||
            (p->player_count && p->player->object == r->object))
            return false;
    return true;
}

static bool walls_ok(const lm_walls_record *r)
{
    return r->friction >= 0 && r->restitution >= 0 && r->epsilon >= 0;
}

/* Each tree's faces follow those of the last, so that each face is checked only once. */
static bool trees_ok(void)
{
    uint32_t face = 0;
    for (const lm_tree_record *r = p->trees; r < p->trees + p->tree_count; r++) {
        if (!positive(r->step) || r->depth > LM_MAX_TREE_DEPTH ||
            !lm_file_spans(r->first_node, (2u << r->depth) - 1, p->node_count) ||
            r->faces.first != face)
            return false;
        for (; face < r->faces.first + r->faces.count; face++)
            for (int corner = 0; corner < 3; corner++)
                if (p->faces[face].points[corner] >= r->points.count) return false;
    }
    return true;
}

const char *lm_physics_read(void)
{
    uint32_t collider_count;
    find_sections(&collider_count);
    if (collider_count != lm_scene.object_count || !colliders_ok())
        return lm_section_damaged(LM_SECTION_COLL);
    if (!bodies_ok()) return lm_section_damaged(LM_SECTION_BODY);
    if (p->player_count && !player_ok(p->player)) return lm_section_damaged(LM_SECTION_PLYR);
    if (!walkers_ok()) return lm_section_damaged(LM_SECTION_WALK);
    if (!walls_ok(p->walls)) return lm_section_damaged(LM_SECTION_WALL);
    return trees_ok() ? NULL : lm_section_damaged(LM_SECTION_TREE);
}
