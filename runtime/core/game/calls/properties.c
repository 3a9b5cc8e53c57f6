/* The calls that read custom properties. */
#include <string.h>

#include "calls.h"

static const lm_property_record *find_property(lm_object object, const char *name)
{
    lm_index index = lm_index_of(object);
    if (index == LM_NO_INDEX || !name) return NULL;
    lm_range range = lm_record_of(index)->properties;
    const lm_property_record *properties = lm_scene.properties + range.first;
    for (uint32_t i = 0; i < range.count; i++)
        if (strcmp(lm_scene.text + properties[i].name, name) == 0) return &properties[i];
    return NULL;
}

int32_t lm_property_get_int(lm_object object, const char *name, int32_t fallback)
{
    const lm_property_record *property = find_property(object, name);
    if (!property || property->type > LM_PROPERTY_FLOAT) return fallback;
    return property->type == LM_PROPERTY_INT ? property->integer : (int32_t)property->vector.x;
}

float lm_property_get_float(lm_object object, const char *name, float fallback)
{
    const lm_property_record *property = find_property(object, name);
    if (!property || property->type > LM_PROPERTY_FLOAT) return fallback;
    return property->type == LM_PROPERTY_INT ? (float)property->integer : property->vector.x;
}

lm_vec3 lm_property_get_vec3(lm_object object, const char *name, lm_vec3 fallback)
{
    const lm_property_record *property = find_property(object, name);
    return property && property->type == LM_PROPERTY_VEC3 ? property->vector : fallback;
}

const char *lm_property_get_text(lm_object object, const char *name, const char *fallback)
{
    const lm_property_record *property = find_property(object, name);
    if (!property || property->type != LM_PROPERTY_TEXT) return fallback;
    return lm_scene.text + property->integer;
}
