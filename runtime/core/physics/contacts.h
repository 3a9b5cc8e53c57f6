/* The pool of contacts. Each starts with the impulses that held it in the last step. */
#ifndef LM_PHYSICS_CONTACTS_H
#define LM_PHYSICS_CONTACTS_H

#include "touch.h"

#define LM_CONTACTS_A_BODY 8 /* on average: all bodies share one pool */
#define LM_CONTACT_POINTS 4
#define LM_FIRST_WALL LM_MAX_OBJECTS /* walls are numbered after the objects */

typedef struct {
    lm_vec3 arm; /* from the first body's origin to its surface */
    float gap;   /* negative where they overlap */
    float impulse;
    float closing; /* the speed at which the gap was closing, before the solver acted */
} lm_contact_point;

typedef struct lm_contact {
    _Alignas(16) lm_body *a;
    lm_body *b;              /* NULL if what `a` touches does not give way */
    struct lm_contact *next; /* in its list */
    lm_index other;          /* the slot, or the wall, that `a` touches */
    uint8_t count;
    bool is_scenery;
    lm_vec3 normal; /* toward `a` */
    lm_vec3 drift;  /* the velocity of scenery that moves */
    float friction, restitution;
    lm_vec3 grip; /* the impulse of friction */
    float twist;  /* and its angular impulse, about the normal */
    lm_contact_point points[LM_CONTACT_POINTS];
} lm_contact;

/* The contacts in which a body is `a`. Those with scenery may last for several steps. */
typedef struct {
    lm_contact *scenery, *pairs, *walls;
} lm_contact_lists;

extern lm_contact_lists *lm_contacts; /* by body */

static inline lm_contact_lists *lm_contact_lists_of(const lm_body *body)
{
    return &lm_contacts[lm_body_number(body)];
}

/* The list of the body's contacts with scenery. */
static inline lm_contact *lm_contacts_of(const lm_body *body)
{
    return lm_contact_lists_of(body)->scenery;
}

const char *lm_contacts_open(void);
uint32_t lm_contacts_capacity(void);

/* To find one of a body's lists afresh, call these in turn: begin, add for each touch, and end. */
void lm_contacts_begin(lm_contact **list);
/* `friction` and `restitution` are those of `other`. NULL if the pool is full of contacts that
 * matter more. */
lm_contact *lm_contacts_add(lm_body *body, lm_index other, lm_touch *touch, float friction,
                            float restitution);
void lm_contacts_end(void);
/* Gives all of a body's contacts back to the pool. */
void lm_contacts_release(lm_body *body);

/* The least gap of any point. */
static inline float lm_contact_gap(const lm_contact *contact)
{
    float gap = contact->points[0].gap;
    for (int i = 1; i < contact->count; i++) gap = lm_min(gap, contact->points[i].gap);
    return gap;
}

/* The impulse along the normal. */
static inline float lm_contact_load(const lm_contact *contact)
{
    float load = contact->points[0].impulse;
    for (int i = 1; i < contact->count; i++) load += contact->points[i].impulse;
    return load;
}

/* The speed at which the fastest point was closing, or 0. */
static inline float lm_contact_closing(const lm_contact *contact)
{
    float closing = 0;
    for (int i = 0; i < contact->count; i++) closing = lm_max(closing, contact->points[i].closing);
    return closing;
}

/* Whether its impulses stop a blow, which is over in one step, and not just a weight. */
static inline bool lm_contact_is_blow(const lm_contact *contact)
{
    float excess = lm_contact_closing(contact) / 2 - contact->a->slop * (1 / LM_STEP);
    return excess > 0 && excess * excess >= LM_STEP * LM_STEP * lm_square(contact->a->gravity);
}

static inline float lm_contact_slop(const lm_contact *contact)
{
    return contact->b ? lm_min(contact->a->slop, contact->b->slop) : contact->a->slop;
}

#endif
