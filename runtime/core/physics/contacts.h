/* This step's contacts. Each starts with the impulses that held it in the last step. */
#ifndef LM_PHYSICS_CONTACTS_H
#define LM_PHYSICS_CONTACTS_H

#include "touch.h"

#define LM_CONTACTS_A_BODY 6
#define LM_CONTACT_POINTS 4
#define LM_FIRST_WALL LM_MAX_OBJECTS /* walls are numbered after the objects */

typedef struct lm_contact {
    lm_body *a, *b;          /* `b` is NULL if it does not give way */
    struct lm_contact *next; /* of those with the same `a` */
    lm_index other;          /* the slot, or the wall, that `a` touches */
    uint8_t count;
    bool is_scenery;
    lm_vec3 normal; /* toward `a` */
    lm_vec3 drift;  /* the velocity of scenery that moves */
    float friction, restitution;
    lm_touch_point points[LM_CONTACT_POINTS];
    float impulses[LM_CONTACT_POINTS], twist;
    lm_vec3 grip; /* the impulse of friction */
} lm_contact;

const char *lm_contacts_open(void);
/* Finds the contacts of every body that is awake, and wakes the bodies that they run into. */
void lm_contacts_find(void);
/* The list of the contacts in which the body is `a`. */
lm_contact *lm_contacts_of(const lm_body *body);

#endif
