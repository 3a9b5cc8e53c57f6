/* The tour's code. The doors, the stair, the corridor and the bridge need no code: this adds
 * the scene in the theatre, a way back from a fall, and the ending. */
#include <math.h>

#include "liminal.h"
#include "liminal_ids.h"

#define TAU 6.2831853f
#define CYCLE 6.0f /* seconds after which all animation repeats, as in timing.py */
#define ERA (2 * CYCLE)
#define SPARKS 12
#define SPARK_LIFE 2.0f

#define EACH_CRATE(crate)                                                                          \
    for (lm_object crate = LM_NO_OBJECT; (crate = lm_object_find_tagged("crate", crate));)

static bool on_stage, won;
static float seconds; /* since the theatre's scene or the ending began */
static lm_object sparks[SPARKS];

/* Keeps the present from running into the past, and the past into the present. */
static void hold_era(void)
{
    float clock = lm_clock_get();
    if (fmodf(clock, ERA) > ERA - 1) lm_clock_set(clock - CYCLE);
}

/* Gravity goes round the picture, so the crates tumble along each of its edges in turn. */
static void tumble_crates(void)
{
    double angle = seconds * TAU / CYCLE; /* in floats, C libraries differ in the last bit */
    lm_vec3 gravity = {0, (float)(6 * sin(angle)), (float)(-6 * cos(angle))};
    EACH_CRATE(crate) lm_body_set_gravity(crate, gravity);
}

static void set_stage(bool entered)
{
    on_stage = entered;
    seconds = 0;
    lm_camera_set(entered ? LM_ID_Stage_Camera : LM_NO_OBJECT);
    EACH_CRATE(crate) lm_object_set_visible(crate, entered); /* hidden bodies cost no time */
    if (entered) {
        lm_walls_update(LM_WALLS_DEFAULT, LM_WALLS_DEFAULT);
        EACH_CRATE(crate) lm_body_set_spin(crate, (lm_vec3){-4, 1, 2});
        lm_game_log("The camera holds the crates");
    } else {
        lm_walls_remove();
    }
}

/* A fountain of stars, each of which starts again as it fades. */
static void throw_sparks(void)
{
    lm_vec3 source = lm_object_get_transform(LM_ID_Goal).position;
    for (int i = 0; i < SPARKS; i++) {
        float age = fmodf(fmaxf(seconds - SPARK_LIFE * (float)i / SPARKS, 0), SPARK_LIFE);
        float bearing = 2.4f * (float)i, size = 2 * sinf(age / SPARK_LIFE * TAU / 2) + 0.01f;
        lm_vec3 place = {source.x + 3.4f * age * cosf(bearing), source.y + 3 * age * sinf(bearing),
                         source.z + age * (6 - 3 * age)};
        lm_quat turn = {cosf(2 * age), 0, sinf(2 * age), 0};
        lm_object_set_transform(sparks[i], (lm_transform){place, turn, {size, size, size}});
    }
}

static void win(void)
{
    won = true;
    seconds = 0;
    lm_object_set_visible(LM_ID_Star, false);
    for (int i = 0; i < SPARKS; i++) {
        sparks[i] = lm_object_spawn(LM_ID_Spark);
        lm_object_set_visible(sparks[i], true);
    }
    throw_sparks();
    lm_game_log("Good morning! You reached the star");
}

static void update(void)
{
    hold_era();
    seconds += LM_STEP;
    if (on_stage) tumble_crates();
    if (won) throw_sparks();
}

static void trigger(lm_object volume, lm_object visitor, bool entered)
{
    if (visitor != lm_player_get()) return;
    if (volume == LM_ID_Gallery) set_stage(entered);
    if (volume == LM_ID_Goal) {
        if (entered && !won) win();
        lm_camera_set(entered ? LM_ID_Last_Camera : LM_NO_OBJECT);
    }
    if (volume == LM_ID_Clouds && entered) {
        lm_object_set_transform(visitor, lm_object_get_transform(LM_ID_Terrace));
        lm_body_set_velocity(visitor, (lm_vec3){0, 0, 0});
    }
}

static void cross(lm_object traveller, lm_object portal)
{
    if (traveller != lm_player_get()) return;
    lm_game_log("Through %s", lm_object_get_name(portal));
    /* No sky is seen from the corridor, so it stays behind, and costs nothing there. */
    if (portal == LM_ID_Ceiling_Door || portal == LM_ID_Parlour_Door)
        lm_constraint_remove(LM_ID_Dusk_Sky, 0);
    if (portal == LM_ID_Corridor_Exit)
        lm_constraint_add(LM_ID_Dusk_Sky, LM_COPY_CAMERA, LM_NO_OBJECT, LM_POSITION);
}

int main(void)
{
    return lm_game_run(&(lm_game){.update = update, .trigger = trigger, .cross = cross});
}
