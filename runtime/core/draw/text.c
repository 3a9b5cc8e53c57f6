/* The exporter has looked up in Unicode all that is needed here, and stored it as each glyph's
 * flags. Text in two directions follows a short form of Unicode's algorithm: what has no direction
 * takes that of its neighbours if they agree, and otherwise the paragraph's. */
#include "text.h"

#include "../base/budget.h"

#define STAND_IN 0x25A1 /* a square */
#define DIRECTIONS (LM_GLYPH_LEFT_TO_RIGHT | LM_GLYPH_RIGHT_TO_LEFT)

/* Reads one character. Bytes that are not UTF-8 give some other, and are never read past a zero. */
static uint32_t decode(const char **text)
{
    uint32_t code = (uint8_t) * (*text)++;
    int more = code >= 0xF0 ? 3 : code >= 0xE0 ? 2 : code >= 0xC0;
    if (more) code &= 0x3Fu >> more;
    for (; more > 0 && (**text & 0xC0) == 0x80; more--) code = code << 6 | (*(*text)++ & 0x3F);
    return code;
}

static const lm_glyph_record *find(uint32_t code)
{
    for (uint32_t low = 0, high = lm_hud.glyph_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (lm_hud.glyphs[middle].code == code) return &lm_hud.glyphs[middle];
        if (lm_hud.glyphs[middle].code > code)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

static const lm_glyph_record *glyph_of(uint32_t code)
{
    static const lm_glyph_record blank = {.texture = LM_NONE};
    const lm_glyph_record *glyph = find(code);
    if (glyph) return glyph;
    lm_budget_hit(LM_BUDGET_CHARACTERS);
    glyph = find(STAND_IN);
    return glyph ? glyph : &blank;
}

static bool may_break(uint32_t before, uint32_t after)
{
    if (before & LM_GLYPH_SPACE) return true;
    return (before | after) & LM_GLYPH_WIDE && !(before & LM_GLYPH_OPENS) &&
           !(after & LM_GLYPH_CLOSES);
}

lm_line lm_text_line(const char *text, int width)
{
    lm_line line = {.start = text, .end = text}, broken = {0};
    uint32_t before = 0;
    for (int pen = 0, count = 0; *text && *text != '\n'; count++) {
        line.next = text;
        const lm_glyph_record *glyph = glyph_of(decode(&text));
        bool is_space = glyph->flags & LM_GLYPH_SPACE;
        pen += (int)glyph->advance;
        if (count > 0 && !is_space && may_break(before, glyph->flags)) broken = line;
        if (count == LM_LINE_GLYPHS || (count > 0 && !is_space && pen > width))
            return broken.start ? broken : line;
        before = glyph->flags;
        if (is_space) continue;
        line.end = text;
        line.width = pen;
    }
    line.next = *text ? text + 1 : NULL;
    line.ends_paragraph = true;
    return line;
}

bool lm_text_is_right_to_left(const char *text)
{
    while (*text && *text != '\n') {
        uint32_t code = decode(&text), direction = glyph_of(code)->flags & DIRECTIONS;
        if (direction && (code < '0' || code > '9')) return direction == LM_GLYPH_RIGHT_TO_LEFT;
    }
    return false;
}

/* Reverses the glyphs from `first` up to `end`. Reversing twice undoes their mirroring too. */
static void reverse(const lm_glyph_record **first, const lm_glyph_record **end)
{
    for (const lm_glyph_record **at = first; at < end; at++)
        if ((*at)->mirrored != (*at)->code) *at = glyph_of((*at)->mirrored);
    for (; end - first > 1; first++) {
        const lm_glyph_record *last = *--end;
        *end = *first;
        *first = last;
    }
}

uint32_t lm_text_glyphs(const lm_line *line, bool right_to_left,
                        const lm_glyph_record *glyphs[LM_LINE_GLYPHS])
{
    uint32_t count = 0, against = right_to_left ? LM_GLYPH_LEFT_TO_RIGHT : LM_GLYPH_RIGHT_TO_LEFT;
    for (const char *at = line->start; at < line->end;) glyphs[count++] = glyph_of(decode(&at));
    for (uint32_t first = 0; first < count; first++) {
        if (!(glyphs[first]->flags & against)) continue;
        uint32_t last = first;
        for (uint32_t i = first; i < count && !(glyphs[i]->flags & DIRECTIONS & ~against); i++)
            if (glyphs[i]->flags & against) last = i;
        reverse(glyphs + first, glyphs + last + 1);
        first = last;
    }
    if (right_to_left) reverse(glyphs, glyphs + count);
    return count;
}
