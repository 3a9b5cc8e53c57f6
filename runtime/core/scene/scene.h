/* The loaded scene: the file's sections, checked once so that nothing else need check them. */
#ifndef LM_SCENE_H
#define LM_SCENE_H

#include <stddef.h>

#include "format.h"
#include "material.h"

typedef struct {
    const lm_scene_record *settings;
    const char *text;
    const lm_object_record *objects;
    const uint32_t *tags;
    const lm_property_record *properties;
    const lm_constraint_record *constraints;
    const lm_camera_record *cameras;
    const lm_light_record *lights;
    const lm_track_record *tracks;
    const float *keys;
    const lm_cut_record *cuts;
    const lm_mesh_record *meshes;
    const lm_batch_record *batches;
    const lm_vertex_pair *pairs;
    const uint8_t *indices;
    const lm_portal_record *portals;
    lm_material_set materials;
    uint32_t text_size, object_count, tag_count, property_count, constraint_count, camera_count,
        light_count, track_count, key_count, cut_count, mesh_count, batch_count, pair_count,
        index_count, portal_count;
} lm_scene_sections;

extern lm_scene_sections lm_scene;

/* Returns NULL, or a sentence that says what is wrong with the file. */
const char *lm_scene_open(void *data, size_t size);

#endif
