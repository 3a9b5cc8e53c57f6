/* What one contact does to its bodies, taken as a whole and not point by point. */
#ifndef LM_PHYSICS_IMPULSES_H
#define LM_PHYSICS_IMPULSES_H

#include "contacts.h"

/* A velocity and a spin. */
typedef struct {
    lm_vec3 linear, angular;
} lm_motion;

/* Where friction acts: the middle of the points that bear, and how far they lie from it. */
typedef struct {
    lm_vec3 arm;
    float radius;
} lm_footprint;

/* An impulse, and its moment about a body's origin. */
typedef struct {
    lm_vec3 linear, angular;
} lm_wrench;

static inline lm_wrench lm_wrench_sub(lm_wrench a, lm_wrench b)
{
    return (lm_wrench){lm_sub(a.linear, b.linear), lm_sub(a.angular, b.angular)};
}

void lm_wrench_apply(const lm_wrench *wrench, lm_body *body);

lm_footprint lm_contact_footprint(const lm_contact *contact);
/* All that the contact's impulses give one of its bodies. */
lm_wrench lm_contact_wrench(const lm_contact *contact, const lm_body *body);

/* Notes how fast each point is closing. Call it before any impulse is applied. */
void lm_contact_measure(lm_contact *contact);
/* Whether it bears no load, and needs none at the speeds that its bodies now have. */
bool lm_contact_is_slack(const lm_contact *contact);
/* Gives the bodies the contact's impulses. */
void lm_contact_apply(const lm_contact *contact);
void lm_contact_clear(lm_contact *contact);
/* If the contact is a face that can hold `body` still against its other side, which does not give
 * way, does so exactly and returns true. If the body must tip, moves the load to the edge. */
bool lm_contact_hold(lm_contact *contact, lm_body *body);
/* The same for the first body, which has not been given the contact's impulses. If it fails, it
 * changes nothing. */
bool lm_contact_hold_afresh(lm_contact *contact);
/* Solves a sphere's contact exactly, from no impulse. Its other side does not give way. */
void lm_contact_roll(lm_contact *contact);
/* Adds to the bodies' `move` what takes them out of any overlap. */
void lm_contact_separate(const lm_contact *contact);

#endif
