/* Everything that physics moves: spheres, boxes, and characters' capsules. */
#ifndef LM_PHYSICS_BODY_H
#define LM_PHYSICS_BODY_H

#include "../world/portal.h"
#include "collider.h"
#include "geometry.h"

#define LM_SMALLEST_SIZE (1.0f / 16)
#define LM_LARGEST_SIZE 16.0f
#define LM_TOP_SPEED 1000.0f

/* A dormant body is hidden or follows its keys, and so is out of play. A character is
 * LM_WALKING while it is in play. */
enum lm_body_state { LM_VACANT, LM_DORMANT, LM_ASLEEP, LM_AWAKE, LM_WALKING };

/* Fields that one phase of a step reads lie together, since the console's cache lines are short. */
typedef struct {
    _Alignas(16) lm_index object;
    uint8_t state, shape;
    uint8_t rest;                 /* steps for which it has hardly moved */
    bool pressed;                 /* scenery is deep inside it */
    bool keyed;                   /* keyframes say when it is simulated */
    bool centred;                 /* its origin is its object's */
    const lm_body_record *record; /* NULL for a character */
    const lm_portal *mouth;
    float pace;   /* how far any part of it is about to go in this step, up to `outer` */
    float reach;  /* how far beyond its shape it looks for contacts in this step */
    float margin; /* how far it can go before its contacts with scenery must be found afresh */
    float inner, outer; /* the radii of spheres just inside and outside it */
    float slop;         /* overlap that is left alone */
    lm_vec3 gravity, velocity, spin;
    lm_box box; /* round the shape */
    float inverse_mass;
    lm_vec3 inverse_inertia;
    lm_vec3 move, turn; /* what the solver has decided for this step */
    lm_matrix frame;    /* a rotation, with the origin at the centre, or at the player's eye */
    lm_vec3 half;       /* of a box. A capsule's axis runs half.z down from its origin */
    lm_quat rotation;
    lm_vec3 scale;                     /* its object's */
    float size;                        /* 1 as the scene starts */
    float first_scale;                 /* the length of `scale` then */
    const lm_player_record *character; /* NULL unless it is the player or a walker */
} lm_body;

typedef struct {
    lm_body *items;
    uint32_t count, capacity; /* none from `count` on has been used */
    uint16_t *numbers;        /* by slot: one more than its body's number, or 0 */
} lm_body_pool;

extern lm_body_pool lm_bodies;

#define LM_EACH_BODY(body)                                                                         \
    for (lm_body *body = lm_bodies.items; body < lm_bodies.items + lm_bodies.count; body++)

static inline uint32_t lm_body_number(const lm_body *body)
{
    return (uint32_t)(body - lm_bodies.items);
}

/* Gives the scene's bodies and its player theirs, once the objects stand in their first pose. */
const char *lm_bodies_open(void);
void lm_bodies_wake_near(const lm_box *box);

/* Gives the object a rigid body or a character's, by the record that is not NULL. NULL if there is
 * no room. */
lm_body *lm_body_add(lm_index index, const lm_body_record *record,
                     const lm_player_record *character);
void lm_body_remove(lm_body *body);
/* NULL if the object has none, or if `index` is LM_NO_INDEX. */
lm_body *lm_body_of(lm_index index);

/* Takes its place, rotation and size from its object. */
void lm_body_read(lm_body *body);
/* Likewise, as if its object had this world matrix. */
void lm_body_read_from(lm_body *body, const lm_matrix *matrix);
/* Where a walker's origin would be by its object, which a view of another time may have moved. */
lm_vec3 lm_walker_head(const lm_body *body);
/* Puts its object where it is. */
void lm_body_write(lm_body *body);
/* Call these after changing `scale` and `size`, `rotation`, and the origin. Each does the next. */
void lm_body_resized(lm_body *body);
void lm_body_turned(lm_body *body);
void lm_body_moved(lm_body *body);

/* These wake the body, and take any vector: one that is too long to compute with is cut down. */
void lm_body_assign_velocity(lm_body *body, lm_vec3 velocity);
void lm_body_assign_spin(lm_body *body, lm_vec3 spin);
void lm_body_assign_gravity(lm_body *body, lm_vec3 gravity);
void lm_body_add_impulse(lm_body *body, lm_vec3 impulse, lm_vec3 point);

/* Adds one step of gravity, unless the body is already falling at its top speed. */
void lm_body_fall(lm_body *body);
/* Sets `pace` and `reach` from its velocity and spin. */
void lm_body_set_reach(lm_body *body);
/* How far its shape extends from its origin along a unit vector. */
float lm_body_support(const lm_body *body, lm_vec3 direction);

/* The change of spin that an angular impulse makes. */
lm_vec3 lm_body_spin_from(const lm_body *body, const lm_vec3 *impulse);

static inline bool lm_body_is_loose(const lm_body *body)
{
    return body->state == LM_ASLEEP || body->state == LM_AWAKE;
}

static inline void lm_body_rouse(lm_body *body)
{
    if (body->state == LM_ASLEEP) body->state = LM_AWAKE;
    body->rest = 0;
}

/* The lower end of a capsule's axis. */
static inline lm_vec3 lm_capsule_base(const lm_body *body)
{
    return lm_step_by(body->frame.origin, body->frame.z, -body->half.z);
}

#endif
