/* The rooms' sections of the scene file. */
#ifndef LM_SCENE_ROOMS_H
#define LM_SCENE_ROOMS_H

#include "scene.h"

typedef struct {
    const lm_rooms_record *extent;
    const lm_cell_record *cells;
    const lm_opening_record *openings;
    const uint32_t *fixtures; /* the object of each */
    const lm_part_record *contents;
    const lm_occluder_record *occluders;
    uint32_t cell_count; /* zero if walls hide nothing */
    uint32_t fixture_count, occluder_count;
} lm_room_sections;

extern lm_room_sections lm_rooms;

/* Call it after lm_scene_open. Returns NULL, or a sentence that says what is wrong with the file.
 */
const char *lm_rooms_read(void);

static inline bool lm_cell_is_leaf(const lm_cell_record *cell) { return cell->front == LM_NONE; }

#endif
