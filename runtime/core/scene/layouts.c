/* What the loader expects of each section. Written by tools/generate_format.py from
 * exporters/format. Make any change there. */
/* clang-format off */
#include "layouts.h"

static const lm_field_layout SCEN_FIELDS[] = {
    {0, 1, LM_FIELD_INDEX, LM_SECTION_TEXT}, /* title */
    {8, 1, LM_FIELD_INDEX, LM_SECTION_OBJS}, /* camera */
    {40, 4, LM_FIELD_FLOAT, 0}, /* frames_per_second */
};

static const lm_field_layout OBJS_FIELDS[] = {
    {0, 1, LM_FIELD_INDEX, LM_SECTION_TEXT}, /* name */
    {8, 1, LM_FIELD_OPTIONAL_INDEX, LM_SECTION_OBJS}, /* parent */
    {12, 1, LM_FIELD_OPTIONAL_INDEX, LM_SECTION_MESH}, /* mesh */
    {16, 1, LM_FIELD_OPTIONAL_INDEX, LM_SECTION_LITE}, /* light */
    {20, 1, LM_FIELD_OPTIONAL_INDEX, LM_SECTION_CAMS}, /* camera */
    {24, 1, LM_FIELD_RANGE, LM_SECTION_TAGS}, /* tags.first */
    {32, 1, LM_FIELD_RANGE, LM_SECTION_PROP}, /* properties.first */
    {40, 1, LM_FIELD_RANGE, LM_SECTION_CONS}, /* constraints.first */
    {48, 1, LM_FIELD_RANGE, LM_SECTION_TRAK}, /* tracks.first */
    {56, 13, LM_FIELD_FLOAT, 0}, /* placement.transform.position.x */
};

static const lm_field_layout TAGS_FIELDS[] = {
    {0, 1, LM_FIELD_INDEX, LM_SECTION_TEXT},
};

static const lm_field_layout PROP_FIELDS[] = {
    {0, 1, LM_FIELD_INDEX, LM_SECTION_TEXT}, /* name */
    {4, 1, LM_FIELD_CHOICE, 4}, /* type */
    {12, 3, LM_FIELD_FLOAT, 0}, /* vector.x */
};

static const lm_field_layout CONS_FIELDS[] = {
    {0, 1, LM_FIELD_CHOICE, 4}, /* type */
    {8, 1, LM_FIELD_OPTIONAL_INDEX, LM_SECTION_OBJS}, /* target */
    {12, 10, LM_FIELD_FLOAT, 0}, /* offset.position.x */
    {52, 2, LM_FIELD_CHOICE, 6}, /* track_axis */
};

static const lm_field_layout CAMS_FIELDS[] = {
    {4, 6, LM_FIELD_FLOAT, 0}, /* frustum.left */
};

static const lm_field_layout LITE_FIELDS[] = {
    {4, 1, LM_FIELD_FLOAT, 0}, /* radius */
};

static const lm_field_layout TRAK_FIELDS[] = {
    {0, 1, LM_FIELD_CHOICE, 12}, /* channel */
    {4, 1, LM_FIELD_INDEX, LM_SECTION_KEYS}, /* first_float */
};

static const lm_field_layout KEYS_FIELDS[] = {
    {0, 1, LM_FIELD_FLOAT, 0},
};

static const lm_field_layout CUTS_FIELDS[] = {
    {0, 1, LM_FIELD_INDEX, LM_SECTION_OBJS}, /* camera */
    {4, 1, LM_FIELD_FLOAT, 0}, /* frame */
};

static const lm_field_layout PORT_FIELDS[] = {
    {0, 1, LM_FIELD_INDEX, LM_SECTION_OBJS}, /* object */
    {4, 1, LM_FIELD_OPTIONAL_INDEX, LM_SECTION_PORT}, /* partner */
    {12, 3, LM_FIELD_FLOAT, 0}, /* width */
};

static const lm_field_layout MESH_FIELDS[] = {
    {0, 1, LM_FIELD_RANGE, LM_SECTION_BTCH}, /* batches.first */
    {8, 7, LM_FIELD_FLOAT, 0}, /* origin.x */
};

static const lm_field_layout BTCH_FIELDS[] = {
    {0, 1, LM_FIELD_INDEX, LM_SECTION_MATL}, /* material */
    {4, 1, LM_FIELD_RANGE, LM_SECTION_VERT}, /* pairs.first */
    {12, 1, LM_FIELD_RANGE, LM_SECTION_INDX}, /* indices.first */
    {20, 6, LM_FIELD_FLOAT, 0}, /* center.x */
};

static const lm_field_layout MATL_FIELDS[] = {
    {36, 1, LM_FIELD_OPTIONAL_INDEX, LM_SECTION_TEXR}, /* tiles[0].texture */
    {64, 2, LM_FIELD_FLOAT, 0}, /* tiles[0].offset[0] */
    {72, 1, LM_FIELD_OPTIONAL_INDEX, LM_SECTION_TEXR}, /* tiles[1].texture */
    {100, 2, LM_FIELD_FLOAT, 0}, /* tiles[1].offset[0] */
};

static const lm_field_layout TEXR_FIELDS[] = {
    {0, 1, LM_FIELD_CHOICE, 9}, /* format */
};

static const lm_field_layout PHYS_FIELDS[] = {
    {4, 3, LM_FIELD_FLOAT, 0}, /* gravity.x */
};

static const lm_field_layout COLL_FIELDS[] = {
    {0, 1, LM_FIELD_CHOICE, 4}, /* mode */
    {4, 1, LM_FIELD_OPTIONAL_INDEX, LM_SECTION_TREE}, /* tree */
    {8, 1, LM_FIELD_OPTIONAL_INDEX, LM_SECTION_BODY}, /* body */
    {12, 2, LM_FIELD_FLOAT, 0}, /* friction */
};

static const lm_field_layout BODY_FIELDS[] = {
    {0, 1, LM_FIELD_CHOICE, 3}, /* shape */
    {8, 9, LM_FIELD_FLOAT, 0}, /* mass */
};

static const lm_field_layout PLYR_FIELDS[] = {
    {0, 1, LM_FIELD_INDEX, LM_SECTION_OBJS}, /* object */
    {4, 7, LM_FIELD_FLOAT, 0}, /* height */
    {36, 6, LM_FIELD_FLOAT, 0}, /* camera_distance */
    {60, 1, LM_FIELD_RANGE, LM_SECTION_GAIT}, /* gaits.first */
};

static const lm_field_layout WALK_FIELDS[] = {
    {0, 1, LM_FIELD_INDEX, LM_SECTION_OBJS}, /* object */
    {4, 7, LM_FIELD_FLOAT, 0}, /* height */
    {36, 6, LM_FIELD_FLOAT, 0}, /* camera_distance */
    {60, 1, LM_FIELD_RANGE, LM_SECTION_GAIT}, /* gaits.first */
};

static const lm_field_layout GAIT_FIELDS[] = {
    {0, 1, LM_FIELD_CHOICE, 4}, /* gait */
    {4, 1, LM_FIELD_INDEX, LM_SECTION_CLIP}, /* clip */
};

static const lm_field_layout WALL_FIELDS[] = {
    {4, 6, LM_FIELD_INDEX, LM_SECTION_TEXT}, /* names[0] */
    {28, 5, LM_FIELD_FLOAT, 0}, /* near_distance */
    {52, 1, LM_FIELD_FLOAT, 0}, /* margin */
};

static const lm_field_layout WTAG_FIELDS[] = {
    {0, 1, LM_FIELD_CHOICE, 6}, /* wall */
    {4, 1, LM_FIELD_INDEX, LM_SECTION_TEXT}, /* text */
};

static const lm_field_layout TREE_FIELDS[] = {
    {0, 1, LM_FIELD_INDEX, LM_SECTION_NODE}, /* first_node */
    {8, 1, LM_FIELD_RANGE, LM_SECTION_FACE}, /* faces.first */
    {16, 1, LM_FIELD_RANGE, LM_SECTION_PNTS}, /* points.first */
    {24, 6, LM_FIELD_FLOAT, 0}, /* origin.x */
};

static const lm_field_layout VARS_FIELDS[] = {
    {0, 1, LM_FIELD_INDEX, LM_SECTION_TEXT},
};

static const lm_field_layout RULE_FIELDS[] = {
    {0, 1, LM_FIELD_OPTIONAL_INDEX, LM_SECTION_OBJS}, /* owner */
    {8, 1, LM_FIELD_CHOICE, 14}, /* event */
    {16, 1, LM_FIELD_RANGE, LM_SECTION_COND}, /* conditions.first */
    {24, 1, LM_FIELD_RANGE, LM_SECTION_ACTN}, /* actions.first */
    {36, 1, LM_FIELD_FLOAT, 0}, /* seconds */
    {40, 1, LM_FIELD_CHOICE, 3}, /* visitor */
    {44, 1, LM_FIELD_INDEX, LM_SECTION_TEXT}, /* tag */
    {48, 2, LM_FIELD_FLOAT, 0}, /* min_size */
};

static const lm_field_layout COND_FIELDS[] = {
    {0, 1, LM_FIELD_INDEX, LM_SECTION_VARS}, /* variable */
    {4, 1, LM_FIELD_CHOICE, 4}, /* test */
};

static const lm_field_layout ACTN_FIELDS[] = {
    {0, 1, LM_FIELD_CHOICE, 41}, /* type */
    {8, 2, LM_FIELD_OPTIONAL_INDEX, LM_SECTION_OBJS}, /* target */
    {16, 1, LM_FIELD_OPTIONAL_INDEX, LM_SECTION_VARS}, /* variable */
    {28, 1, LM_FIELD_INDEX, LM_SECTION_TEXT}, /* text */
    {32, 1, LM_FIELD_OPTIONAL_INDEX, LM_SECTION_PICT}, /* picture */
    {40, 4, LM_FIELD_FLOAT, 0}, /* seconds */
    {56, 1, LM_FIELD_INDEX, LM_SECTION_TEXT}, /* level */
    {60, 1, LM_FIELD_FLOAT, 0}, /* volume */
};

static const lm_field_layout CLIP_FIELDS[] = {
    {0, 1, LM_FIELD_INDEX, LM_SECTION_TEXT}, /* name */
    {4, 1, LM_FIELD_INDEX, LM_SECTION_OBJS}, /* object */
    {12, 1, LM_FIELD_RANGE, LM_SECTION_PART}, /* parts.first */
    {20, 1, LM_FIELD_FLOAT, 0}, /* length */
    {24, 1, LM_FIELD_RANGE, LM_SECTION_CRIG}, /* rigs.first */
};

static const lm_field_layout PART_FIELDS[] = {
    {0, 1, LM_FIELD_INDEX, LM_SECTION_OBJS}, /* object */
    {4, 1, LM_FIELD_RANGE, LM_SECTION_TRAK}, /* tracks.first */
    {12, 13, LM_FIELD_FLOAT, 0}, /* placement.transform.position.x */
};

static const lm_field_layout CRIG_FIELDS[] = {
    {0, 1, LM_FIELD_INDEX, LM_SECTION_RIGS}, /* rig */
    {4, 1, LM_FIELD_INDEX, LM_SECTION_MOTN}, /* motion */
};

static const lm_field_layout RIGS_FIELDS[] = {
    {0, 1, LM_FIELD_INDEX, LM_SECTION_OBJS}, /* object */
    {4, 1, LM_FIELD_RANGE, LM_SECTION_BONE}, /* bones.first */
    {12, 1, LM_FIELD_INDEX, LM_SECTION_MOTN}, /* motion */
    {16, 1, LM_FIELD_FLOAT, 0}, /* step */
};

static const lm_field_layout BONE_FIELDS[] = {
    {0, 1, LM_FIELD_OPTIONAL_INDEX, LM_SECTION_BONE}, /* parent */
    {8, 7, LM_FIELD_FLOAT, 0}, /* position.x */
};

static const lm_field_layout MOTN_FIELDS[] = {
    {0, 1, LM_FIELD_RANGE, LM_SECTION_BKEY}, /* keys.first */
    {12, 1, LM_FIELD_FLOAT, 0}, /* ticks_per_frame */
};

static const lm_field_layout SKIN_FIELDS[] = {
    {0, 1, LM_FIELD_INDEX, LM_SECTION_OBJS}, /* object */
    {4, 1, LM_FIELD_INDEX, LM_SECTION_RIGS}, /* rig */
    {8, 13, LM_FIELD_FLOAT, 0}, /* placement.transform.position.x */
};

static const lm_field_layout CONE_FIELDS[] = {
    {0, 6, LM_FIELD_FLOAT, 0}, /* apex.x */
};

static const lm_field_layout SOCK_FIELDS[] = {
    {0, 1, LM_FIELD_INDEX, LM_SECTION_OBJS}, /* object */
    {4, 1, LM_FIELD_INDEX, LM_SECTION_RIGS}, /* rig */
};

static const lm_field_layout CHNG_FIELDS[] = {
    {0, 1, LM_FIELD_CHOICE, 2}, /* subject */
    {8, 1, LM_FIELD_OPTIONAL_INDEX, LM_SECTION_CLIP}, /* clip */
    {12, 1, LM_FIELD_RANGE, LM_SECTION_TRAK}, /* tracks.first */
    {20, 1, LM_FIELD_RANGE, LM_SECTION_MATL}, /* variants.first */
};

static const lm_field_layout DRFT_FIELDS[] = {
    {0, 1, LM_FIELD_INDEX, LM_SECTION_MATL}, /* material */
    {12, 4, LM_FIELD_FLOAT, 0}, /* speed */
};

static const lm_field_layout GLYP_FIELDS[] = {
    {16, 1, LM_FIELD_OPTIONAL_INDEX, LM_SECTION_TEXR}, /* texture */
};

static const lm_field_layout PICT_FIELDS[] = {
    {0, 1, LM_FIELD_INDEX, LM_SECTION_TEXT}, /* name */
    {12, 1, LM_FIELD_RANGE, LM_SECTION_TEXR}, /* tiles.first */
};

static const lm_field_layout SNDS_FIELDS[] = {
    {0, 2, LM_FIELD_INDEX, LM_SECTION_TEXT}, /* name */
};

static const lm_field_layout AUDI_FIELDS[] = {
    {0, 1, LM_FIELD_FLOAT, 0}, /* volume */
    {4, 1, LM_FIELD_OPTIONAL_INDEX, LM_SECTION_SNDS}, /* music */
    {8, 1, LM_FIELD_FLOAT, 0}, /* music_volume */
};

static const lm_field_layout SPKR_FIELDS[] = {
    {0, 1, LM_FIELD_INDEX, LM_SECTION_OBJS}, /* object */
    {4, 1, LM_FIELD_OPTIONAL_INDEX, LM_SECTION_SNDS}, /* sound */
    {12, 4, LM_FIELD_FLOAT, 0}, /* volume */
    {28, 1, LM_FIELD_CHOICE, 7}, /* distance_model */
    {32, 6, LM_FIELD_FLOAT, 0}, /* distance_reference */
};

static const lm_field_layout FOLY_FIELDS[] = {
    {0, 1, LM_FIELD_INDEX, LM_SECTION_OBJS}, /* object */
    {4, 4, LM_FIELD_OPTIONAL_INDEX, LM_SECTION_SNDS}, /* impact */
    {20, 1, LM_FIELD_FLOAT, 0}, /* volume */
};

static const lm_field_layout ROOM_FIELDS[] = {
    {0, 17, LM_FIELD_FLOAT, 0}, /* center.x */
};

static const lm_field_layout CELL_FIELDS[] = {
    {0, 4, LM_FIELD_FLOAT, 0}, /* normal.x */
    {16, 2, LM_FIELD_OPTIONAL_INDEX, LM_SECTION_CELL}, /* front */
    {24, 1, LM_FIELD_RANGE, LM_SECTION_OPEN}, /* openings.first */
    {32, 1, LM_FIELD_RANGE, LM_SECTION_HELD}, /* contents.first */
};

static const lm_field_layout OPEN_FIELDS[] = {
    {0, 1, LM_FIELD_INDEX, LM_SECTION_CELL}, /* cell */
    {4, 3, LM_FIELD_FLOAT, 0}, /* normal.x */
    {20, 12, LM_FIELD_FLOAT, 0}, /* corners[0].x */
};

static const lm_field_layout FIXT_FIELDS[] = {
    {0, 1, LM_FIELD_INDEX, LM_SECTION_OBJS},
};

static const lm_field_layout HELD_FIELDS[] = {
    {0, 1, LM_FIELD_OPTIONAL_INDEX, LM_SECTION_FIXT}, /* fixture */
};

static const lm_field_layout OCCL_FIELDS[] = {
    {0, 1, LM_FIELD_INDEX, LM_SECTION_OBJS}, /* object */
    {4, 6, LM_FIELD_FLOAT, 0}, /* center.x */
};

const lm_section_layout lm_layouts[LM_SECTION_COUNT] = {
    {"SCEN", "its settings", 56, 4, 1, 1, SCEN_FIELDS, 3},
    {"OBJS", "an object", 108, 4, 0, 8192, OBJS_FIELDS, 10},
    {"TAGS", "a tag", 4, 4, 0, UINT32_MAX, TAGS_FIELDS, 1},
    {"PROP", "a custom property", 24, 4, 0, UINT32_MAX, PROP_FIELDS, 3},
    {"CONS", "a constraint", 64, 4, 0, 8192, CONS_FIELDS, 4},
    {"CAMS", "a camera", 28, 4, 0, UINT32_MAX, CAMS_FIELDS, 1},
    {"LITE", "a light", 8, 4, 0, 32, LITE_FIELDS, 1},
    {"TRAK", "an animation track", 12, 4, 0, UINT32_MAX, TRAK_FIELDS, 2},
    {"KEYS", "a keyframe", 4, 4, 0, UINT32_MAX, KEYS_FIELDS, 1},
    {"CUTS", "a camera cut", 8, 4, 0, UINT32_MAX, CUTS_FIELDS, 2},
    {"PORT", "a portal", 24, 4, 0, 128, PORT_FIELDS, 3},
    {"MESH", "a mesh", 36, 4, 0, UINT32_MAX, MESH_FIELDS, 2},
    {"BTCH", "a batch of triangles", 44, 4, 0, UINT32_MAX, BTCH_FIELDS, 4},
    {"VERT", "a vertex", 32, 1, 0, UINT32_MAX, NULL, 0},
    {"INDX", "a strip", 1, 1, 0, UINT32_MAX, NULL, 0},
    {"MATL", "a material", 108, 4, 0, 1024, MATL_FIELDS, 4},
    {"TEXR", "a texture", 24, 4, 0, UINT32_MAX, TEXR_FIELDS, 1},
    {"TEXL", "its texels", 1, 1, 0, UINT32_MAX, NULL, 0},
    {"PHYS", "its physics", 16, 4, 1, 1, PHYS_FIELDS, 1},
    {"COLL", "a collider", 20, 4, 0, UINT32_MAX, COLL_FIELDS, 4},
    {"BODY", "a rigid body", 44, 4, 0, 256, BODY_FIELDS, 2},
    {"PLYR", "its player", 68, 4, 0, 1, PLYR_FIELDS, 4},
    {"WALK", "a character", 68, 4, 0, 256, WALK_FIELDS, 4},
    {"GAIT", "a character", 8, 4, 0, UINT32_MAX, GAIT_FIELDS, 2},
    {"WALL", "its walls", 56, 4, 1, 1, WALL_FIELDS, 3},
    {"WTAG", "its walls", 8, 4, 0, UINT32_MAX, WTAG_FIELDS, 2},
    {"TREE", "a collision mesh", 48, 4, 0, UINT32_MAX, TREE_FIELDS, 4},
    {"NODE", "a collision mesh", 12, 2, 0, UINT32_MAX, NULL, 0},
    {"FACE", "a collision mesh", 6, 2, 0, UINT32_MAX, NULL, 0},
    {"PNTS", "a collision mesh", 6, 2, 0, UINT32_MAX, NULL, 0},
    {"VARS", "a variable", 4, 4, 0, 1024, VARS_FIELDS, 1},
    {"RULE", "a rule", 56, 4, 0, 4096, RULE_FIELDS, 8},
    {"COND", "a rule's condition", 12, 4, 0, 16384, COND_FIELDS, 2},
    {"ACTN", "a rule's action", 64, 4, 0, 16384, ACTN_FIELDS, 8},
    {"CLIP", "a clip", 32, 4, 0, UINT32_MAX, CLIP_FIELDS, 5},
    {"PART", "a clip's part", 64, 4, 0, UINT32_MAX, PART_FIELDS, 3},
    {"CRIG", "a clip", 8, 4, 0, UINT32_MAX, CRIG_FIELDS, 2},
    {"RIGS", "a rig", 20, 4, 0, UINT32_MAX, RIGS_FIELDS, 4},
    {"BONE", "a bone", 36, 4, 0, UINT32_MAX, BONE_FIELDS, 2},
    {"MOTN", "a rig's motion", 16, 4, 0, UINT32_MAX, MOTN_FIELDS, 2},
    {"BKEY", "a rig's motion", 2, 2, 0, UINT32_MAX, NULL, 0},
    {"SKIN", "a skin", 60, 4, 0, UINT32_MAX, SKIN_FIELDS, 3},
    {"VBON", "a skin", 1, 1, 0, UINT32_MAX, NULL, 0},
    {"CONE", "a skin", 24, 4, 0, UINT32_MAX, CONE_FIELDS, 1},
    {"SOCK", "a socket", 12, 4, 0, UINT32_MAX, SOCK_FIELDS, 2},
    {"CHNG", "a material's or a light's keys", 28, 4, 0, UINT32_MAX, CHNG_FIELDS, 4},
    {"DRFT", "a scrolling texture", 28, 4, 0, UINT32_MAX, DRFT_FIELDS, 2},
    {"FONT", "its font", 8, 4, 0, 1, NULL, 0},
    {"GLYP", "a letter", 44, 4, 0, UINT32_MAX, GLYP_FIELDS, 1},
    {"PICT", "a picture", 20, 4, 0, UINT32_MAX, PICT_FIELDS, 2},
    {"SNDS", "a sound", 16, 4, 0, UINT32_MAX, SNDS_FIELDS, 1},
    {"AUDI", "its sound settings", 12, 4, 0, 1, AUDI_FIELDS, 3},
    {"SPKR", "a speaker", 56, 4, 0, UINT32_MAX, SPKR_FIELDS, 5},
    {"FOLY", "an object's sounds", 24, 4, 0, UINT32_MAX, FOLY_FIELDS, 3},
    {"ROOM", "its rooms", 68, 4, 0, 1, ROOM_FIELDS, 1},
    {"CELL", "a cell", 40, 4, 0, 8191, CELL_FIELDS, 4},
    {"OPEN", "an opening", 68, 4, 0, UINT32_MAX, OPEN_FIELDS, 3},
    {"FIXT", "a fixture", 4, 4, 0, UINT32_MAX, FIXT_FIELDS, 1},
    {"HELD", "a cell's contents", 16, 4, 0, UINT32_MAX, HELD_FIELDS, 1},
    {"OCCL", "an occluder", 28, 4, 0, UINT32_MAX, OCCL_FIELDS, 2},
    {"TEXT", "its text", 1, 1, 1, UINT32_MAX, NULL, 0},
};
