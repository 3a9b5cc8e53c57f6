/* The loaded scene's colliders, bodies, player, walls and trees. */
#ifndef LM_SCENE_PHYSICS_H
#define LM_SCENE_PHYSICS_H

#include "scene.h"

typedef struct {
    const lm_physics_record *settings;
    const lm_collider_record *colliders;
    const lm_body_record *bodies;
    const lm_player_record *player, *walkers;
    const lm_gait_record *gaits;
    const lm_walls_record *walls;
    const lm_wall_tag_record *wall_tags;
    const lm_tree_record *trees;
    const lm_node_record *nodes;
    const lm_face_record *faces;
    const lm_point_record *points;
    uint32_t body_count, player_count, walker_count, wall_tag_count, tree_count, node_count,
        face_count, point_count;
} lm_physics_sections;

extern lm_physics_sections lm_physics;

/* Returns NULL, or a sentence that says what is wrong with the file. */
const char *lm_physics_read(void);

#endif
