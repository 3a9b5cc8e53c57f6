/* Whether any part of a body is in an object's volume: the box round its mesh, turned with it. */
#ifndef LM_PHYSICS_VOLUME_H
#define LM_PHYSICS_VOLUME_H

#include "body.h"

/* A body, with the portal that it is partly through. What is through is in the room beyond, and not
 * behind the portal. */
typedef struct {
    const lm_body *body;
    const lm_portal *portal; /* NULL if it is whole */
    lm_plane plane;          /* the portal's */
    bool is_joined;
    lm_matrix back; /* if it is joined, brings the room beyond here */
} lm_visitor;

void lm_visitor_locate(lm_visitor *visitor, const lm_body *body);
/* The object must have a tree. */
bool lm_volume_holds(lm_index object, const lm_visitor *visitor);

#endif
