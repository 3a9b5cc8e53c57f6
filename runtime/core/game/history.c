/* History is a ring of samples in the order in which the player lived them. Travel starts a new
 * passage, so one time may be in the ring several times over; the latest passage is the one that
 * counts for bodies, and each shows one of the player's selves. */
#include "history.h"

#include "../base/arena.h"
#include "../physics/physics.h"
#include "../world/clock.h"
#include "../world/pose.h"

#define INTERVAL 4 /* steps between samples */
#define UNIT 32767.0f

typedef struct {
    lm_vec3 position;
    float size; /* the length of its X axis */
    int16_t rotation[4];
    int16_t down[3]; /* the direction of its gravity */
    uint8_t jumps;
} state;

typedef struct {
    double time;
    uint32_t passage;
} sample;

/* Two neighbouring samples, and how far between them a time lies. */
typedef struct {
    const state *a, *b;
    float t, duration;
} moment;

static lm_object *tracked; /* the free objects that the scene starts with */
static state *states;      /* by sample, then by tracked object */
static sample *samples;
static uint32_t tracked_count, capacity, count, newest, passage;

const char *lm_history_open(void)
{
    tracked_count = count = newest = passage = 0;
    capacity = (uint32_t)(lm_scene.settings->history * (60.0f / INTERVAL));
    if (capacity == 0) return NULL;
    capacity += 2;
    if (!LM_TAKE(tracked, lm_world.slot_count)) return LM_OUT_OF_MEMORY;
    for (lm_index i = 0; i < lm_world.slot_count; i++)
        if (lm_world.slots[i].flags & LM_FREE) tracked[tracked_count++] = lm_handle_of(i);
    bool taken = LM_TAKE(samples, capacity) && LM_TAKE(states, capacity * tracked_count);
    return taken ? NULL : LM_OUT_OF_MEMORY;
}

void lm_history_forget(void) { count = 0; }

static int16_t pack(float x) { return (int16_t)(lm_clamp(x, -1, 1) * UNIT); }

static state observe(lm_index index)
{
    lm_transform now = lm_matrix_decompose(&lm_world.matrices[index]);
    lm_quat q = now.rotation;
    lm_vec3 down = lm_normalize(lm_body_get_gravity(lm_handle_of(index)));
    return (state){now.position,
                   fabsf(now.scale.x),
                   {pack(q.w), pack(q.x), pack(q.y), pack(q.z)},
                   {pack(down.x), pack(down.y), pack(down.z)},
                   lm_world.jumps[index]};
}

static void take_sample(void)
{
    if (capacity == 0) return;
    newest = (newest + 1) % capacity;
    if (count < capacity) count++;
    samples[newest] = (sample){lm_clock_time(), passage};
    for (uint32_t i = 0; i < tracked_count; i++) {
        lm_index index = lm_index_of(tracked[i]);
        if (index != LM_NO_INDEX) states[newest * tracked_count + i] = observe(index);
    }
}

void lm_history_record(void)
{
    if (lm_world.step % INTERVAL == 0) take_sample();
}

/* Finds the next moment at `time`, going back from the sample that is `*age` old. */
static bool find(double time, uint32_t *age, moment *found)
{
    uint32_t later = (newest + capacity - *age) % (capacity ? capacity : 1);
    for (; *age + 1 < count; ++*age) {
        uint32_t earlier = later ? later - 1 : capacity - 1;
        const sample *a = &samples[earlier], *b = &samples[later];
        if (a->time <= time && time < b->time && a->passage == b->passage) {
            *found = (moment){&states[earlier * tracked_count], &states[later * tracked_count],
                              (float)((time - a->time) / (b->time - a->time)),
                              (float)(b->time - a->time)};
            ++*age;
            return true;
        }
        later = earlier;
    }
    return false;
}

static lm_quat rotation_of(const state *s)
{
    return lm_quat_normalize(
        (lm_quat){s->rotation[0], s->rotation[1], s->rotation[2], s->rotation[3]});
}

/* The object keeps the proportions that it has now. */
static lm_matrix recall(const moment *when, uint32_t i, lm_index index)
{
    const state *a = &when->a[i], *b = &when->b[i];
    float t = a->jumps == b->jumps ? when->t : 0;
    lm_vec3 scale = lm_matrix_signed_lengths(&lm_world.matrices[index]);
    if (scale.x * scale.x > LM_TINY) scale = lm_mul(scale, a->size / fabsf(scale.x));
    return lm_matrix_compose(&(lm_transform){lm_lerp(a->position, b->position, t),
                                             lm_quat_slerp(rotation_of(a), rotation_of(b), t),
                                             scale});
}

/* The slot of a tracked body that time may move, or LM_NO_INDEX. */
static lm_index bystander(uint32_t i)
{
    lm_index index = lm_index_of(tracked[i]);
    return index == lm_player_index() || index == lm_player_load() ? LM_NO_INDEX : index;
}

void lm_history_show(double time)
{
    moment when;
    uint32_t age = 0;
    if (!find(time, &age, &when)) return;
    for (uint32_t i = 0; i < tracked_count; i++) {
        lm_index index = bystander(i);
        if (index != LM_NO_INDEX) lm_world.matrices[index] = recall(&when, i, index);
    }
}

uint32_t lm_history_selves(double time, lm_matrix selves[LM_MAX_SELVES])
{
    lm_index player = lm_player_index();
    uint32_t found = 0, age = 0, i = 0;
    while (i < tracked_count && tracked[i] != lm_handle_of(player)) i++;
    for (moment when; i < tracked_count && found < LM_MAX_SELVES && find(time, &age, &when);)
        selves[found++] = recall(&when, i, player);
    return found;
}

static void rewind_body(const moment *when, uint32_t i, lm_index index)
{
    const state *a = &when->a[i], *b = &when->b[i];
    lm_object body = tracked[i];
    /* Gravity grows with the body, so the one follows from the other. */
    float size = lm_length(lm_world.matrices[index].x);
    float pull =
        lm_length(lm_body_get_gravity(body)) * (size * size > LM_TINY ? a->size / size : 1);
    lm_world.matrices[index] = recall(when, i, index);
    lm_world.jumps[index]++;
    lm_physics_place(index);

    float rate = a->jumps == b->jumps && when->duration > 1e-6f ? 1 / when->duration : 0;
    lm_quat turn = lm_quat_mul(rotation_of(b), lm_quat_invert(rotation_of(a)));
    lm_body_set_gravity(body,
                        lm_mul(lm_normalize(lm_v3(a->down[0], a->down[1], a->down[2])), pull));
    lm_body_set_velocity(body, lm_mul(lm_sub(b->position, a->position), rate));
    lm_body_set_spin(body, lm_mul(lm_v3(turn.x, turn.y, turn.z), (turn.w < 0 ? -2 : 2) * rate));
}

void lm_history_travel(double time)
{
    take_sample();
    passage++;
    lm_clock_jump(time);
    lm_pose_update(LM_TIMED);
    moment when;
    uint32_t age = 0;
    if (find(time, &age, &when)) {
        for (uint32_t i = 0; i < tracked_count; i++)
            if (bystander(i) != LM_NO_INDEX) rewind_body(&when, i, bystander(i));
    }
    take_sample();
}
