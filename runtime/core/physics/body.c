#include "body.h"

#include "../base/arena.h"
#include "../base/budget.h"
#include "../world/order.h"

#define FALL_TIME 5.0f /* seconds after which a fall gets no faster */
#define PLAYER_MASS 70.0f
#define LONGEST 1e6f /* part of a vector that can still be squared */
#define THINNEST 1e-4f
#define SPARE_REACH 6 /* slops, beyond what a body travels in one step */

lm_body_pool lm_bodies;

const char *lm_bodies_open(void)
{
    LM_ADOPT(lm_bodies);
    lm_bodies.capacity = lm_physics.body_count + lm_physics.settings->spare_bodies +
                         lm_physics.player_count + lm_physics.walker_count;
    if (!LM_TAKE(lm_bodies.items, lm_bodies.capacity) ||
        !LM_TAKE(lm_bodies.numbers, lm_world.slot_capacity))
        return LM_OUT_OF_MEMORY;
    for (lm_index i = 0; i < lm_world.slot_count; i++) {
        if (lm_collider_of(i)->body == LM_NONE) continue;
        lm_body *body = lm_body_add(i, &lm_physics.bodies[lm_collider_of(i)->body], NULL);
        if (body->record->flags & LM_BODY_STARTS_ASLEEP) body->state = LM_ASLEEP;
        if (!lm_collides(i)) body->state = LM_DORMANT;
    }
    for (uint32_t i = 0; i < lm_physics.walker_count; i++)
        lm_body_add((lm_index)lm_physics.walkers[i].object, NULL, &lm_physics.walkers[i]);
    if (lm_physics.player_count)
        lm_world.player = lm_handle_of(
            lm_body_add((lm_index)lm_physics.player->object, NULL, lm_physics.player)->object);
    /* Scenery must know from the start what follows a body. */
    lm_order_update(false);
    return NULL;
}

void lm_bodies_wake_near(const lm_box *box)
{
    LM_EACH_BODY (body) {
        if (!lm_body_is_loose(body)) continue;
        lm_box around = lm_box_grow(&body->box, 4 * body->slop);
        if (lm_boxes_meet(&around, box)) lm_body_rouse(body);
    }
}

lm_body *lm_body_add(lm_index index, const lm_body_record *record,
                     const lm_player_record *character)
{
    uint32_t number = 0;
    while (number < lm_bodies.count && lm_bodies.items[number].state != LM_VACANT) number++;
    if (number == lm_bodies.capacity) {
        lm_budget_hit(LM_BUDGET_BODIES);
        return NULL;
    }
    if (number == lm_bodies.count) lm_bodies.count++;
    lm_bodies.numbers[index] = (uint16_t)(number + 1);
    lm_world.slots[index].flags |= LM_FREE;
    lm_body *body = &lm_bodies.items[number];
    *body = (lm_body){
        .object = index,
        .state = record ? LM_AWAKE : LM_WALKING,
        .shape = record ? (uint8_t)record->shape : LM_CAPSULE,
        .record = record,
        .character = character,
        .gravity = lm_physics.settings->gravity,
        .first_scale = lm_max(lm_length(lm_matrix_lengths(&lm_world.matrices[index])), THINNEST),
    };
    lm_body_read(body);
    return body;
}

void lm_body_remove(lm_body *body)
{
    lm_bodies.numbers[body->object] = 0;
    body->state = LM_VACANT;
    lm_bodies_wake_near(&body->box);
}

lm_body *lm_body_of(lm_index index)
{
    return index != LM_NO_INDEX && lm_bodies.numbers[index]
               ? &lm_bodies.items[lm_bodies.numbers[index] - 1]
               : NULL;
}

/* From the object's origin to the body's, in the body's frame. */
static lm_vec3 offset(const lm_body *body)
{
    return body->record
               ? lm_times(body->record->center, body->scale)
               : lm_v3(0, 0, body->half.z + body->inner - body->character->feet * body->size);
}

/* Whether its object's axes are other than its own. */
static bool is_turned(const lm_body *body)
{
    const lm_quat *turn = body->character ? &body->character->turn : NULL;
    return turn && (turn->x != 0 || turn->y != 0 || turn->z != 0);
}

LM_APART static void turn_object(const lm_body *body)
{
    if (!is_turned(body)) return;
    lm_matrix *m = &lm_world.matrices[body->object];
    lm_matrix turn = lm_matrix_from_quat(lm_quat_normalize(body->character->turn));
    lm_matrix axes = lm_matrix_mul(&body->frame, &turn);
    lm_matrix_scale(&axes, body->scale);
    *m = (lm_matrix){axes.x, axes.y, axes.z, m->origin};
}

LM_APART static void shift_object(const lm_body *body)
{
    lm_world.matrices[body->object].origin = lm_matrix_point(&body->frame, lm_negate(offset(body)));
}

lm_vec3 lm_walker_head(const lm_body *body)
{
    const lm_matrix *m = &lm_world.matrices[body->object];
    lm_matrix axes = lm_matrix_from_quat(lm_quat_invert(lm_quat_normalize(body->character->turn)));
    lm_vec3 up = lm_normalize(lm_matrix_vector(m, axes.z));
    return lm_step_by(m->origin, up, offset(body).z);
}

void lm_body_read(lm_body *body) { lm_body_read_from(body, &lm_world.matrices[body->object]); }

void lm_body_read_from(lm_body *body, const lm_matrix *matrix)
{
    lm_transform transform = lm_matrix_decompose(matrix);
    body->rotation = transform.rotation;
    if (is_turned(body))
        body->rotation =
            lm_quat_mul(body->rotation, lm_quat_invert(lm_quat_normalize(body->character->turn)));
    body->scale = transform.scale;
    body->size =
        lm_clamp(lm_length(transform.scale) / body->first_scale, LM_SMALLEST_SIZE, LM_LARGEST_SIZE);
    body->frame.origin = transform.position;
    lm_body_resized(body);
    body->frame.origin = lm_matrix_point(&body->frame, offset(body));
    lm_body_moved(body);
}

LM_HOT_SOLVER void lm_body_write(lm_body *body)
{
    const lm_matrix *f = &body->frame;
    lm_vec3 k = body->scale;
    lm_world.matrices[body->object] =
        (lm_matrix){lm_mul(f->x, k.x), lm_mul(f->y, k.y), lm_mul(f->z, k.z), f->origin};
    if (!body->centred) shift_object(body);
    if (body->shape == LM_CAPSULE) turn_object(body);
}

static void size_box(lm_body *body, lm_vec3 half)
{
    float longest = lm_max(half.x, lm_max(half.y, half.z)), least = longest / 100 + THINNEST;
    half = lm_v3(lm_max(half.x, least), lm_max(half.y, least), lm_max(half.z, least));
    body->half = half;
    body->inner = lm_min(half.x, lm_min(half.y, half.z));
    body->outer = lm_length(half);

    /* A rod is given more inertia about its length than it has, or it would never settle. */
    lm_vec3 s = lm_times(half, half);
    float k = 3 * body->inverse_mass, floor = body->outer * body->outer / 10;
    body->inverse_inertia = lm_v3(k / lm_max(s.y + s.z, floor), k / lm_max(s.z + s.x, floor),
                                  k / lm_max(s.x + s.y, floor));
}

static void size_sphere(lm_body *body, lm_vec3 half)
{
    float radius = lm_max(lm_max(half.x, THINNEST), lm_max(half.y, half.z));
    float k = 2.5f * body->inverse_mass / (radius * radius);
    body->half = lm_v3(radius, radius, radius);
    body->inner = body->outer = radius;
    body->inverse_inertia = lm_v3(k, k, k);
}

static void size_capsule(lm_body *body, const lm_player_record *player)
{
    body->inner = body->outer = player->radius * body->size;
    body->half = lm_v3(0, 0, player->height * body->size - 2 * body->inner);
}

void lm_body_resized(lm_body *body)
{
    float mass = body->record ? body->record->mass : PLAYER_MASS;
    body->inverse_mass = 1 / (mass * body->size * body->size * body->size);
    if (body->shape == LM_CAPSULE)
        size_capsule(body, body->character);
    else
        (body->shape == LM_BOX ? size_box : size_sphere)(
            body, lm_times(body->record->half, lm_abs(body->scale)));
    body->slop = 0.004f * (body->inner + body->outer);
    body->centred = lm_square(offset(body)) == 0;
    lm_body_turned(body);
}

LM_HOT_SOLVER void lm_body_turned(lm_body *body)
{
    lm_matrix turn = lm_matrix_from_quat(body->rotation);
    body->frame = (lm_matrix){turn.x, turn.y, turn.z, body->frame.origin};
    lm_body_moved(body);
}

LM_APART static void box_capsule(lm_body *body)
{
    lm_vec3 down = lm_mul(body->frame.z, -body->half.z / 2);
    body->box = lm_box_grow(&(lm_box){lm_add(body->frame.origin, down), lm_abs(down)}, body->inner);
}

LM_HOT_SOLVER void lm_body_moved(lm_body *body)
{
    body->margin = -1;
    if (body->shape == LM_SPHERE) {
        body->box = (lm_box){body->frame.origin, body->half};
    } else if (body->shape == LM_BOX) {
        body->box = (lm_box){body->frame.origin, lm_half_transform(&body->frame, body->half)};
    } else {
        box_capsule(body);
    }
}

static lm_vec3 bounded(lm_vec3 v) { return lm_confine(v, lm_v3(LONGEST, LONGEST, LONGEST)); }

void lm_body_assign_velocity(lm_body *body, lm_vec3 velocity)
{
    lm_body_rouse(body);
    body->velocity = lm_limit(bounded(velocity), LM_TOP_SPEED);
}

void lm_body_assign_spin(lm_body *body, lm_vec3 spin)
{
    lm_body_rouse(body);
    if (body->shape != LM_CAPSULE) body->spin = bounded(spin);
}

void lm_body_assign_gravity(lm_body *body, lm_vec3 gravity)
{
    lm_body_rouse(body);
    body->gravity = bounded(gravity);
}

void lm_body_add_impulse(lm_body *body, lm_vec3 impulse, lm_vec3 point)
{
    impulse = bounded(impulse);
    lm_vec3 torque = lm_cross(bounded(lm_sub(point, body->frame.origin)), impulse);
    lm_body_assign_velocity(body, lm_step_by(body->velocity, impulse, body->inverse_mass));
    lm_body_assign_spin(body, lm_add(body->spin, lm_body_spin_from(body, &torque)));
}

void lm_body_fall(lm_body *body)
{
    if (lm_dot(body->velocity, body->gravity) < FALL_TIME * lm_square(body->gravity))
        body->velocity = lm_step_by(body->velocity, body->gravity, LM_STEP);
}

void lm_body_set_reach(lm_body *body)
{
    float speed = lm_length(body->velocity);
    if (body->shape == LM_BOX) speed += lm_length(body->spin) * body->outer;
    body->pace = lm_min(speed * LM_STEP, body->outer);
    body->reach = body->pace + SPARE_REACH * body->slop;
}

LM_HOT_SOLVER lm_vec3 lm_body_spin_from(const lm_body *body, const lm_vec3 *impulse)
{
    lm_vec3 k = body->inverse_inertia;
    if (k.x == k.y && k.y == k.z) return lm_mul(*impulse, k.x);
    return lm_matrix_vector(&body->frame, lm_times(lm_matrix_project(&body->frame, *impulse), k));
}

float lm_body_support(const lm_body *body, lm_vec3 direction)
{
    if (body->shape == LM_SPHERE) return body->inner;
    if (body->shape == LM_BOX)
        return lm_dot(lm_abs(lm_matrix_project(&body->frame, direction)), body->half);
    return body->inner + lm_max(-lm_dot(body->frame.z, direction), 0) * body->half.z;
}
