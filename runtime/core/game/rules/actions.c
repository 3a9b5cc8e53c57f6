#include "actions.h"

#include "../callbacks.h"
#include "../screen/menu.h"
#include "../screen/screen.h"
#include "variables.h"

static void set(const lm_action *a) { lm_variables_set(a->record->variable, a->record->value); }

static void add(const lm_action *a)
{
    uint32_t variable = a->record->variable;
    lm_variables_set(variable, lm_saturated_sum(lm_variables_get(variable), a->record->value));
}

static bool passes(const lm_action *a)
{
    const lm_action_record *r = a->record;
    return lm_variables_test(r->variable, r->option, r->value);
}

static void show(const lm_action *a) { lm_object_show(a->target); }
static void hide(const lm_action *a) { lm_object_hide(a->target); }
static void destroy(const lm_action *a) { lm_object_destroy(a->target); }
static void spawn(const lm_action *a) { lm_object_spawn_at(a->target, a->place); }

/* The action's vector, which is in the axes of its place if it has one. */
static lm_vec3 vector_of(const lm_action *a)
{
    lm_matrix axes = lm_matrix_from_quat(lm_object_get_transform(a->place).rotation);
    return lm_matrix_vector(&axes, a->record->vector);
}

static void push(const lm_action *a) { lm_object_push(a->target, vector_of(a)); }
static void set_gravity(const lm_action *a) { lm_object_set_gravity(a->target, vector_of(a)); }

static void teleport(const lm_action *a)
{
    bool is_scene = a->task->rule->owner == LM_NONE && a->record->target == LM_NONE &&
                    !(a->record->flags & LM_ACTION_ON_VISITOR);
    lm_object_teleport(is_scene ? lm_player_get() : a->target, a->place);
}

static void checkpoint(const lm_action *a) { lm_player_set_checkpoint(a->place); }

static void respawn(const lm_action *a)
{
    (void)a;
    lm_player_respawn();
}

static void freeze(const lm_action *a) { lm_player_set_frozen(a->record->type == LM_DO_FREEZE); }

static void open_portal(const lm_action *a)
{
    lm_portal_set_open(a->target, a->record->type == LM_DO_OPEN_PORTAL);
}

static void link_portal(const lm_action *a) { lm_portal_link(a->target, a->place); }
static void shoot_portal(const lm_action *a)
{
    lm_portal_shoot(a->target, lm_scene.text + a->record->text);
}

static void set_clock(const lm_action *a) { lm_clock_set(a->record->seconds); }
static void set_clock_rate(const lm_action *a) { lm_clock_set_rate(a->record->seconds); }

static void camera(const lm_action *a)
{
    if (!lm_camera_set(a->target) && a->record->target == LM_NONE) lm_camera_set(LM_NO_OBJECT);
}

static void walls(const lm_action *a)
{
    if (a->record->type == LM_DO_WALLS_UP)
        lm_walls_update(LM_WALLS_DEFAULT, LM_WALLS_DEFAULT);
    else
        lm_walls_remove();
}

static void constrain(const lm_action *a)
{
    lm_object followed = a->place != LM_NO_OBJECT ? a->place : a->task->visitor;
    int channels = LM_POSITION | (a->record->flags & LM_ACTION_ROTATION ? LM_ROTATION : 0);
    if (a->record->option == LM_LOOK_AT) channels = LM_ROTATION;
    lm_constraint_add(a->target, (lm_constraint_type)a->record->option, followed, channels);
}

static void release(const lm_action *a) { lm_constraint_release(a->target); }

static void call(const lm_action *a)
{
    if (lm_callbacks.call)
        lm_callbacks.call(lm_scene.text + a->record->text, a->task->owner, a->task->visitor);
}

static void play_clip(const lm_action *a)
{
    uint32_t flags = a->record->flags;
    if (lm_clip_fade(a->target, lm_scene.text + a->record->text, flags & LM_ACTION_BACKWARD,
                     flags & LM_ACTION_LOOP, a->record->seconds))
        lm_clip_set_speed(a->target, a->record->vector.x);
}

static void stop_clip(const lm_action *a) { lm_clip_stop(a->target); }

static void walk_to(const lm_action *a)
{
    lm_character_walk_to(a->target, a->place, a->record->vector.x, a->record->vector.y);
}

static bool is_there(const lm_action *a)
{
    return !a->record->option || !lm_character_is_walking(a->target);
}

static void say(const lm_action *a)
{
    lm_screen_say(lm_scene.text + a->record->text, a->record->option, a->record->seconds);
}

static void show_image(const lm_action *a)
{
    const lm_action_record *r = a->record;
    lm_screen_put_picture(r->picture == LM_NONE ? NULL : &lm_hud.pictures[r->picture], r->option,
                          r->seconds);
}

static const char *variable_of(const lm_action_record *r)
{
    return lm_scene.text + lm_rules.variables[r->variable];
}

static void choose(const lm_action *a)
{
    lm_screen_choose(lm_scene.text + a->record->text, variable_of(a->record));
}

static bool is_chosen(const lm_action *a) { return !lm_menu_is_pending(variable_of(a->record)); }

static void fade(const lm_action *a)
{
    lm_screen_fade(a->record->color >> 8, a->record->seconds,
                   a->record->flags & LM_ACTION_BACKWARD);
}

/* The level that the action names, or LM_NO_LEVEL. */
static lm_level level_of(const lm_action *a)
{
    const char *name = lm_scene.text + a->record->level;
    return *name ? lm_level_find(name) : LM_NO_LEVEL;
}

static void go_to_level(const lm_action *a)
{
    lm_level level = level_of(a);
    lm_level_go(level ? level : lm_level_get(), lm_scene.text + a->record->text);
}

static void new_game(const lm_action *a) { lm_game_new(level_of(a)); }

static void save_or_load(const lm_action *a)
{
    if (a->record->type == LM_DO_SAVE)
        lm_game_save();
    else
        lm_game_load();
}

static const char *sound_of(const lm_action *a)
{
    const char *name = lm_scene.text + a->record->text;
    return *name ? name : NULL;
}

/* The sound of something that has just been destroyed is still heard. */
static void play_sound(const lm_action *a)
{
    bool loops = a->record->flags & LM_ACTION_LOOP;
    lm_object source = loops || lm_object_exists(a->target) ? a->target : LM_NO_OBJECT;
    lm_sound_play(source, sound_of(a), a->record->volume, loops);
}

static void stop_sound(const lm_action *a) { lm_sound_stop(a->target, sound_of(a)); }

static void music(const lm_action *a)
{
    lm_music_play(sound_of(a), a->record->volume, a->record->seconds);
}

const lm_action_kind lm_action_kinds[LM_ACTION_TYPES] = {
    [LM_DO_SET] = {.begin = set},
    [LM_DO_ADD] = {.begin = add},
    [LM_DO_WAIT] = {.takes_time = true},
    [LM_DO_WAIT_UNTIL] = {.is_over = passes},
    [LM_DO_SHOW] = {.begin = show},
    [LM_DO_HIDE] = {.begin = hide},
    [LM_DO_DESTROY] = {.begin = destroy},
    [LM_DO_SPAWN] = {.begin = spawn},
    [LM_DO_PUSH] = {.begin = push},
    [LM_DO_SET_GRAVITY] = {.begin = set_gravity},
    [LM_DO_TELEPORT] = {.begin = teleport},
    [LM_DO_CHECKPOINT] = {.begin = checkpoint},
    [LM_DO_RESPAWN] = {.begin = respawn},
    [LM_DO_FREEZE] = {.begin = freeze},
    [LM_DO_UNFREEZE] = {.begin = freeze},
    [LM_DO_OPEN_PORTAL] = {.begin = open_portal},
    [LM_DO_CLOSE_PORTAL] = {.begin = open_portal},
    [LM_DO_LINK_PORTAL] = {.begin = link_portal},
    [LM_DO_SHOOT_PORTAL] = {.begin = shoot_portal},
    [LM_DO_SET_CLOCK] = {.begin = set_clock},
    [LM_DO_CLOCK_RATE] = {.begin = set_clock_rate},
    [LM_DO_CAMERA] = {.begin = camera},
    [LM_DO_WALLS_UP] = {.begin = walls},
    [LM_DO_WALLS_DOWN] = {.begin = walls},
    [LM_DO_CONSTRAIN] = {.begin = constrain},
    [LM_DO_RELEASE] = {.begin = release},
    [LM_DO_CALL] = {.begin = call},
    [LM_DO_PLAY_CLIP] = {.begin = play_clip},
    [LM_DO_STOP_CLIP] = {.begin = stop_clip},
    [LM_DO_WALK_TO] = {.begin = walk_to, .is_over = is_there},
    [LM_DO_SAY] = {.begin = say},
    [LM_DO_SHOW_IMAGE] = {.begin = show_image},
    [LM_DO_CHOOSE] = {.begin = choose, .is_over = is_chosen},
    [LM_DO_FADE] = {.begin = fade, .takes_time = true},
    [LM_DO_GO_TO_LEVEL] = {.begin = go_to_level},
    [LM_DO_SAVE] = {.begin = save_or_load},
    [LM_DO_LOAD] = {.begin = save_or_load},
    [LM_DO_NEW_GAME] = {.begin = new_game},
    [LM_DO_PLAY_SOUND] = {.begin = play_sound},
    [LM_DO_STOP_SOUND] = {.begin = stop_sound},
    [LM_DO_MUSIC] = {.begin = music},
};
