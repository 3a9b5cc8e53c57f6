/* Liminal64's runtime: all that game code needs, from C or C++.
 *
 * Axes and units are Blender's: Z is up, lengths are metres and angles radians. Objects keep their
 * Blender names. The world advances in steps of 1/60 s, on NTSC and PAL alike.
 *
 * Call these functions from the callbacks of lm_game, with finite numbers. Given a stale handle or
 * LM_NO_OBJECT, one does nothing and returns false, zero or its fallback, unless it says otherwise.
 * Text that they return lasts as long as the level. Names that begin with lm_ or LM_ are reserved.
 *
 * SPDX-License-Identifier: MIT
 */
#ifndef LIMINAL_H
#define LIMINAL_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LM_STEP (1.0f / 60.0f) /* seconds in one step */

typedef struct {
    float x, y, z;
} lm_vec3;

typedef struct {
    float w, x, y, z;
} lm_quat;

typedef struct {
    lm_vec3 position;
    lm_quat rotation;
    lm_vec3 scale;
} lm_transform;

/* The points x where normal . x + constant = 0. */
typedef struct {
    lm_vec3 normal;
    float constant;
} lm_plane;

/* Names one object for ever: once it is destroyed, its handle is stale and names no other.
 * "liminal_ids.h" has a ready-made handle, LM_ID_<name>, for each object of the scene. */
typedef uint32_t lm_object;
#define LM_NO_OBJECT ((lm_object)0)

/* Names a level. "liminal_ids.h" has LM_LEVEL_<level> for each, and LM_ID_<level>_<name> for its
 * objects. Their handles are stale in every other level. */
typedef uint32_t lm_level;
#define LM_NO_LEVEL ((lm_level)0)

/* ---- The game ---- */

/* Where a ray met a surface, or where a body began to touch one. */
typedef struct {
    lm_object object; /* what was hit; LM_NO_OBJECT for a frustum wall */
    int wall;         /* the lm_wall that was hit, or -1 */
    lm_vec3 point;
    lm_vec3 normal; /* away from what was hit */
    float distance; /* along a ray */
    float speed;    /* at which a body closed in */
} lm_hit;

/* Any callback may be NULL. Set them by name, since later versions may add more at the end. */
typedef struct {
    /* Once, when the level that play begins in has loaded. */
    void (*start)(void);
    /* Before each step. */
    void (*update)(void);
    /* Once a frame, after the scene is drawn. On the console (#ifdef N64) the frame is still
     * attached, and a Tiny3D viewport shows the world at LM_DRAW_UNITS to the metre. It shares the
     * depth of the main view, and is not seen through portals. */
    void (*draw)(void);
    /* A body or the player has begun to touch something. */
    void (*contact)(lm_object body, const lm_hit *hit);
    /* A body or the player has entered or left a trigger volume. */
    void (*trigger)(lm_object volume, lm_object visitor, bool entered);
    /* A body or the player has gone into `portal` and come out of its partner. */
    void (*cross)(lm_object traveller, lm_object portal);
    /* A rule of `owner` has come to a Call action. `visitor` caused its event. Either may be
     * LM_NO_OBJECT. */
    void (*call)(const char *text, lm_object owner, lm_object visitor);
    /* Whenever a level has loaded, before its rules start. The first time, it follows `start`. */
    void (*level)(lm_level level);
} lm_game;

#define LM_DRAW_UNITS 64.0f

#ifdef N64
/* Tiny3D's coordinates end 500 m from zero. For the rest of this call of `draw`, zero is at
 * `origin` in the world, and not at the world's own origin. It waits for the RSP, so call it once.
 */
void lm_draw_set_origin(lm_vec3 origin);
#endif

/* Loads the game and plays it. `game` may be NULL. Returns an exit status on the desktop, and
 * never returns on the console. */
int lm_game_run(const lm_game *game);

/* Prints a line to the emulator's or the desktop's log, as printf formats it, up to 255 bytes. */
void lm_game_log(const char *format, ...)
#ifdef __GNUC__
    __attribute__((format(printf, 1, 2)))
#endif
    ;

enum lm_button {
    LM_BUTTON_A = 1 << 0,
    LM_BUTTON_B = 1 << 1,
    LM_BUTTON_Z = 1 << 2,
    LM_BUTTON_START = 1 << 3,
    LM_BUTTON_L = 1 << 4,
    LM_BUTTON_R = 1 << 5,
    LM_BUTTON_C_UP = 1 << 6,
    LM_BUTTON_C_DOWN = 1 << 7,
    LM_BUTTON_C_LEFT = 1 << 8,
    LM_BUTTON_C_RIGHT = 1 << 9,
    LM_BUTTON_D_UP = 1 << 10,
    LM_BUTTON_D_DOWN = 1 << 11,
    LM_BUTTON_D_LEFT = 1 << 12,
    LM_BUTTON_D_RIGHT = 1 << 13
};

typedef struct {
    float stick_x, stick_y; /* -1 to 1, right and up */
    uint32_t held;          /* lm_button bits */
    uint32_t pressed;       /* those that went down in this step */
} lm_pad;

/* The first controller; on the desktop, the keyboard or a gamepad. */
lm_pad lm_pad_get(void);

/* ---- Variables ---- */

/* The whole numbers that rules read and set. Each starts at 0, and exists by being named. */
int32_t lm_variable_get(const char *name);
void lm_variable_set(const char *name, int32_t value);
/* The sum stops at the ends of the range. */
void lm_variable_add(const char *name, int32_t amount);

/* ---- Levels and saves ---- */

lm_level lm_level_get(void);
/* By its scene's name. LM_NO_LEVEL if there is none. */
lm_level lm_level_find(const char *name);
/* Fades out after this step, and starts the level afresh. The player arrives at the object named
 * `place`, or with NULL at the level's start. Of several calls, the last counts. */
bool lm_level_go(lm_level level, const char *place);

/* Saves the level, the checkpoint and the variables. The console writes them while play goes on.
 * False if the save will not outlast the power. */
bool lm_game_save(void);
/* Takes the save's variables at once, and goes to its level. False if there is no save. */
bool lm_game_load(void);
/* Sets every variable to 0, and goes to `level`, or with LM_NO_LEVEL to the first. A save stays. */
void lm_game_new(lm_level level);
/* As the variables has_save and can_save. Without a chip, a save lasts until the power goes. */
bool lm_game_has_save(void);
bool lm_game_can_save(void);

/* ---- The screen ---- */

typedef enum {
    LM_SUBTITLE,
    LM_CENTER,
    LM_TOP_LEFT,
    LM_TOP_RIGHT,
    LM_BOTTOM_LEFT,
    LM_BOTTOM_RIGHT
} lm_position;

/* Shows UTF-8 text in place of what is at `position`, for `seconds` or with 0 until it is replaced.
 * The text is copied, and {name} in it shows a variable. The game has only the characters that its
 * rules show, and those of Scene > Text > Extra. */
void lm_screen_say(const char *text, lm_position position, float seconds);
/* Likewise for an image, by its name in Blender, at the size at which some rule shows it. NULL
 * takes it off. False if no rule shows such an image. */
bool lm_screen_show_image(const char *name, lm_position position, float seconds);
/* Offers a menu, with an option on each line of `options`, and sets `variable` to 0 and then to
 * the choice, from 1. Both texts must last until then. False if too many menus are waiting. */
bool lm_screen_choose(const char *options, const char *variable);
bool lm_screen_is_choosing(void);
/* Fades to a colour, 0xRRGGBB, or back from it. Text stays in front. */
void lm_screen_fade(uint32_t color, float seconds, bool backward);

/* ---- Sound ---- */

/* A sound goes by its name in Blender. The game has those that some rule, speaker or body of the
 * level uses, and one that is only used as music can only be that. A volume is from 0 to 1.
 *
 * Plays a sound from an object, or with LM_NO_OBJECT from no place. With no `name`, the speakers
 * among the object and its children play their own. A loop that is playing already carries on, at
 * the new volume. False if nothing could be played. */
bool lm_sound_play(lm_object object, const char *name, float volume, bool loop);
/* Stops a sound, or with no `name` all, on an object and its children, or with LM_NO_OBJECT on any.
 */
void lm_sound_stop(lm_object object, const char *name);
/* Fades to a loop of a sound over `seconds`, or with no `name` to silence. The same music carries
 * on, at the new volume. False, and nothing changes, if there is no such sound. */
bool lm_music_play(const char *name, float volume, float seconds);

/* ---- The clock and the camera ---- */

/* Seconds since the scene's first frame. It wraps round the frame range if the scene loops. */
float lm_clock_get(void);
/* Objects catch up at the end of the step. The history that time portals show is forgotten. */
void lm_clock_set(float seconds);
/* 1 is normal, 0 pauses the animation and -1 reverses it. Bodies and the player carry on. */
void lm_clock_set_rate(float rate);

/* The camera that the picture is taken from, or the player if the picture is through its eyes. */
lm_object lm_camera_get(void);
/* Looks through a camera object, or returns false for any other. LM_NO_OBJECT returns to the player
 * or the scene's own cameras. */
bool lm_camera_set(lm_object camera);

/* ---- Objects ---- */

/* The scene's own object comes before any copy of it. */
lm_object lm_object_find(const char *name);
/* The first object with `tag` that comes after `previous`. Start with LM_NO_OBJECT. A loop may
 * destroy what it finds. */
lm_object lm_object_find_tagged(const char *tag, lm_object previous);
bool lm_object_exists(lm_object object);
bool lm_object_has_tag(lm_object object, const char *tag);
const char *lm_object_get_name(lm_object object); /* "" if there is no such object */
lm_object lm_object_get_parent(lm_object object);

/* In world space, without constraints that follow the camera; the identity if there is no such
 * object. A mirrored object has a negative scale on all three axes, as in Blender. */
lm_transform lm_object_get_transform(lm_object object);
/* Takes the object over from its transform keyframes. Its constraints still apply, and they and its
 * children catch up at the end of the step. A body or the player is teleported. */
void lm_object_set_transform(lm_object object, lm_transform transform);
bool lm_object_get_visible(lm_object object);
/* Takes the object over from its visibility keyframes. Its children stay as they are. */
void lm_object_set_visible(lm_object object, bool visible);

/* Copies an object with its children, constraints, tags, properties, rules and body. The copy
 * shares its name, and is never a portal or the player. Returns LM_NO_OBJECT when the scene's spare
 * objects, constraints or bodies have run out. */
lm_object lm_object_spawn(lm_object original);
/* Destroys an object with its children. Constraints that target them are skipped from then on. */
void lm_object_destroy(lm_object object);

/* These act on an object and all its children, as the rules' actions do. */
void lm_object_show(lm_object object);
void lm_object_hide(lm_object object);
/* Adds to the velocity of the bodies among them. */
void lm_object_push(lm_object object, lm_vec3 velocity);
void lm_object_set_gravity(lm_object object, lm_vec3 gravity);
/* To the position and rotation of `place`, at rest. It keeps its size. */
void lm_object_teleport(lm_object object, lm_object place);
/* Spawns a copy, shows it, and teleports it to `place` unless that is LM_NO_OBJECT. */
lm_object lm_object_spawn_at(lm_object original, lm_object place);

/* Blender's custom properties. Integers, booleans and floats convert to each other. */
int32_t lm_property_get_int(lm_object object, const char *name, int32_t fallback);
float lm_property_get_float(lm_object object, const char *name, float fallback);
lm_vec3 lm_property_get_vec3(lm_object object, const char *name, lm_vec3 fallback);
const char *lm_property_get_text(lm_object object, const char *name, const char *fallback);

/* ---- Clips ---- */

/* Plays a Blender action, by its name, on an object and its children. The same clip goes on from
 * where it is. False unless the object, or its original, is an armature with that action, or some
 * rule plays that action on it. */
bool lm_clip_play(lm_object object, const char *name, bool backward, bool loop);
/* Likewise, but blends over `seconds` from how the object was moving. */
bool lm_clip_fade(lm_object object, const char *name, bool backward, bool loop, float seconds);
/* From 0 to 100, where 1 is as in Blender. It holds until a clip is next played. */
void lm_clip_set_speed(lm_object object, float speed);
/* Holds the object where it is. */
void lm_clip_stop(lm_object object);
bool lm_clip_is_playing(lm_object object);

/* ---- Characters ---- */

/* Sends a character walking at `speed` metres a second, straight or through one portal, until it is
 * `distance` from `place`. It follows if that moves on, and LM_NO_OBJECT stops it. False unless it
 * is the player, or some rule sends it or its original walking. */
bool lm_character_walk_to(lm_object character, lm_object place, float speed, float distance);
/* False once it is there. */
bool lm_character_is_walking(lm_object character);
/* The object that stands for a bone, as a constraint's target. A bone has one only if something in
 * the scene is parented or constrained to it, or a rule names it. */
lm_object lm_bone_find(lm_object armature, const char *name);

/* ---- Constraints ---- */

typedef enum {
    LM_COPY_OBJECT = 0,
    LM_RELATIVE_OFFSET = 1,
    LM_COPY_CAMERA = 2,
    LM_LOOK_AT = 3
} lm_constraint_type;
enum lm_channel { LM_POSITION = 1, LM_SCALE = 2, LM_ROTATION = 4 };
#define LM_UPRIGHT 8 /* in place of channels: a Look At turns only about its owner's Z */

/* Appends to the owner's stack and returns the new index, or -1 if that would close a cycle, the
 * owner or target is missing, or no spare constraint is left. LM_NO_OBJECT targets the parent, and
 * Copy Camera needs no target. A relative offset keeps the owner where it is now. `channels` is a
 * sum of lm_channel. A dynamic body or the player may be a target, but ignores its own stack.
 *
 * A Look At turns its owner's -Y to the target, with Z up. It takes LM_ROTATION or LM_UPRIGHT, and
 * with LM_NO_OBJECT it faces the camera of each view. */
int lm_constraint_add(lm_object owner, lm_constraint_type type, lm_object target, int channels);
/* A relative offset is captured again. Returns false, and changes nothing, on a cycle, a missing
 * target or a Copy Camera. */
bool lm_constraint_retarget(lm_object owner, int index, lm_object target);
/* Later constraints move down one index. Muted constraints are not exported and have no index. */
bool lm_constraint_remove(lm_object owner, int index);
int lm_constraint_count(lm_object owner);
/* Removes the whole stack, and leaves the owner where it is. */
void lm_constraint_release(lm_object owner);

/* ---- Bodies ---- */

/* These take a dynamic rigid body or the player, and wake it. */
void lm_body_apply_impulse(lm_object body, lm_vec3 impulse, lm_vec3 world_point);
void lm_body_set_velocity(lm_object body, lm_vec3 velocity);
void lm_body_set_spin(lm_object body, lm_vec3 radians_per_second);
void lm_body_set_gravity(lm_object body, lm_vec3 gravity);
void lm_body_wake(lm_object body);
/* Returns how many bodies have the tag. */
int lm_body_wake_tagged(const char *tag);

lm_vec3 lm_body_get_velocity(lm_object body);
lm_vec3 lm_body_get_spin(lm_object body);
lm_vec3 lm_body_get_gravity(lm_object body);
bool lm_body_is_asleep(lm_object body);

/* The player's object, or LM_NO_OBJECT. */
lm_object lm_player_get(void);
/* Puts the player back at its start, with the size and gravity that it had there. It is at rest,
 * and drops what it carries. The clock and all other objects stay as they are. */
void lm_player_respawn(void);
/* Moves the player's start to `place`, or with LM_NO_OBJECT to where the player is. It starts there
 * with the size and the gravity that it has now. */
void lm_player_set_checkpoint(lm_object place);
/* The pad does not move a frozen player. It still falls, and rules still hear the buttons. */
void lm_player_set_frozen(bool frozen);

/* Finds the first scenery or body within `length` of `origin`, through any portals on the way.
 * `hit` may be NULL. The ray passes through `ignore`, and through what it starts inside. */
bool lm_ray_cast(lm_vec3 origin, lm_vec3 direction, float length, lm_object ignore, lm_hit *hit);

/* ---- Frustum walls ---- */

enum lm_wall {
    LM_WALL_LEFT,
    LM_WALL_RIGHT,
    LM_WALL_TOP,
    LM_WALL_BOTTOM,
    LM_WALL_NEAR,
    LM_WALL_FAR,
    LM_WALL_COUNT
};

#define LM_WALLS_DEFAULT (-1.0f) /* for near or far: what the scene's settings say */

/* The camera's six planes, normals inward, with the scene's margin and whether or not each wall is
 * on. Changes nothing. False if far is not beyond near. */
bool lm_walls_planes(float near_distance, float far_distance, lm_plane planes[LM_WALL_COUNT]);
/* Puts up the walls, which follow the camera from then on, and returns their six names. An override
 * of near or far holds for this step. NULL, and nothing changes, if far is not beyond near. */
const char *const *lm_walls_update(float near_distance, float far_distance);
/* Takes the walls down, and says whether they were up. */
bool lm_walls_remove(void);
const char *const *lm_walls_names(void);
bool lm_walls_has_tag(int wall, const char *tag); /* `wall` is an lm_wall */

/* ---- Portals ---- */

/* Move a portal with lm_object_set_transform. A closed pair is not drawn and not crossed. */
void lm_portal_set_open(lm_object portal, bool open);
/* False too if it has no partner, or either end is hidden. */
bool lm_portal_is_open(lm_object portal);
lm_object lm_portal_get_partner(lm_object portal);
/* Makes an open, two-way pair with the shape, size, gravity setting and time offset of `portal`.
 * Former partners are left unlinked, as is `portal` if `partner` is LM_NO_OBJECT. Otherwise it
 * takes two different portals, or returns false and changes nothing. */
bool lm_portal_link(lm_object portal, lm_object partner);
/* Lays the portal on the scenery that the player aims at, shows it and opens it. The scenery must
 * be flat and at rest, and have `tag` unless that is NULL or empty. The portal is nudged to fit.
 * False, and nothing changes, if it does not. */
bool lm_portal_shoot(lm_object portal, const char *tag);

#ifdef __cplusplus
}
#endif

#endif
