#include "physics.h"

#include "file.h"

lm_physics_sections lm_physics;
static lm_physics_sections *const p = &lm_physics;

static bool find_sections(void)
{
    uint32_t count;
    return LM_SECTION("PHYS", 4, p->settings, count) && count == 1 &&
           LM_SECTION("WALL", 4, p->walls, count) && count == 1 &&
           LM_SECTION("COLL", 4, p->colliders, count) && count == lm_scene.object_count &&
           LM_SECTION("PLYR", 4, p->player, p->player_count) && p->player_count <= 1 &&
           LM_SECTION("BODY", 4, p->bodies, p->body_count) &&
           LM_SECTION("WTAG", 4, p->wall_tags, p->wall_tag_count) &&
           LM_SECTION("TREE", 4, p->trees, p->tree_count) &&
           LM_SECTION("NODE", 2, p->nodes, p->node_count) &&
           LM_SECTION("FACE", 2, p->faces, p->face_count) &&
           LM_SECTION("PNTS", 2, p->points, p->point_count);
}

static bool fraction(float x) { return x >= 0 && x <= 1; }
static bool positive(lm_vec3 v) { return v.x > 0 && v.y > 0 && v.z > 0; }

static bool colliders_ok(void)
{
    uint32_t bodies = 0;
    for (uint32_t i = 0; i < lm_scene.object_count; i++) {
        const lm_collider_record *r = &p->colliders[i];
        if (!LM_FLOATS_FROM(r, friction) || r->friction < 0 || r->restitution < 0 ||
            r->mode > LM_COLLIDE_TRIGGER || (r->tree != LM_NONE && r->tree >= p->tree_count))
            return false;
        if (r->body != LM_NONE && (r->body != bodies++ || r->tree != LM_NONE)) return false;
    }
    return bodies == p->body_count;
}

static bool bodies_ok(void)
{
    for (const lm_body_record *r = p->bodies; r < p->bodies + p->body_count; r++)
        if (!LM_FLOATS_FROM(r, mass) || r->shape > LM_BOX || r->mass < 1e-3f ||
            !positive(r->half) || !fraction(r->velocity_kept) || !fraction(r->spin_kept))
            return false;
    return LM_FLOATS_FROM(p->settings, gravity) &&
           lm_file_spans(p->body_count, p->settings->spare_bodies, LM_MAX_BODIES);
}

static bool player_ok(const lm_player_record *r)
{
    return LM_FLOATS_FROM(r, height) && r->object < lm_scene.object_count &&
           p->colliders[r->object].body == LM_NONE && p->colliders[r->object].tree == LM_NONE &&
           r->radius >= 1e-4f && r->height >= 2.5f * r->radius && r->speed >= 0 && r->jump >= 0;
}

static bool walls_ok(const lm_walls_record *r)
{
    for (int i = 0; i < LM_WALL_COUNT; i++)
        if (r->names[i] >= lm_scene.text_size) return false;
    for (uint32_t i = 0; i < p->wall_tag_count; i++)
        if (p->wall_tags[i].text >= lm_scene.text_size) return false;
    return LM_FLOATS_FROM(r, near_distance) && r->friction >= 0 && r->restitution >= 0 &&
           r->epsilon >= 0;
}

/* Each tree's faces follow those of the last, so that each face is checked only once. */
static bool trees_ok(void)
{
    uint32_t face = 0;
    for (const lm_tree_record *r = p->trees; r < p->trees + p->tree_count; r++) {
        if (!LM_FLOATS_FROM(r, origin) || !positive(r->step) || r->depth > LM_MAX_TREE_DEPTH ||
            !lm_file_spans(r->first_node, (2u << r->depth) - 1, p->node_count) ||
            !lm_file_spans(r->points.first, r->points.count, p->point_count) ||
            r->faces.first != face || !lm_file_spans(face, r->faces.count, p->face_count))
            return false;
        for (; face < r->faces.first + r->faces.count; face++)
            for (int corner = 0; corner < 3; corner++)
                if (p->faces[face].points[corner] >= r->points.count) return false;
    }
    return true;
}

const char *lm_physics_read(void)
{
    if (!find_sections()) return lm_file_damaged("its physics");
    if (!colliders_ok()) return lm_file_damaged("a collider");
    if (!bodies_ok()) return lm_file_damaged("a rigid body");
    if (p->player_count && !player_ok(p->player)) return lm_file_damaged("its player");
    if (!walls_ok(p->walls)) return lm_file_damaged("its walls");
    return trees_ok() ? NULL : lm_file_damaged("a collision mesh");
}
