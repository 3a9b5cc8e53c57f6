// A game in C++, with a global constructor, the standard library and lambdas as callbacks.
#include <vector>

#include "liminal.h"
#include "liminal_ids.h"

static std::vector<lm_object> copies(2);

int main()
{
    lm_game game{};
    game.start = [] {
        for (lm_object &copy : copies) copy = lm_object_spawn(LM_ID_Box);
        lm_constraint_add(copies[1], LM_COPY_OBJECT, copies[0], LM_POSITION | LM_ROTATION);
    };
    game.update = [] {
        lm_transform transform = lm_object_get_transform(copies[0]);
        transform.position.z += 60 * LM_STEP;
        lm_object_set_transform(copies[0], transform);
    };
    return lm_game_run(&game);
}
