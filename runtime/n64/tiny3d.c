/* What the scene file takes for granted about Tiny3D. n64.mk checks that it is new enough. */
#include <t3d/t3d.h>

#include "../core/scene/format.h"

static_assert(T3D_VERTEX_CACHE_SIZE == LM_CACHE_VERTICES,
              "This Tiny3D loads another number of vertices than batches are cut for. Install "
              "commit 7f5773f of Tiny3D, or a newer Liminal64.");
