/* Breaks UTF-8 text into lines, and puts each line's glyphs in the order in which they are seen. */
#ifndef LM_TEXT_H
#define LM_TEXT_H

#include "../scene/hud.h"

#define LM_LINE_GLYPHS 160 /* a line ends here, however narrow they are */

typedef struct {
    const char *start, *end; /* without the spaces at which it was broken */
    const char *next;        /* where the next line starts, or NULL after the last */
    int width;
    bool ends_paragraph;
} lm_line;

/* The first line of `text` that is no wider than `width` pixels, or is a single glyph. */
lm_line lm_text_line(const char *text, int width);
/* Whether the paragraph at `text` is written from right to left, by its first letter. */
bool lm_text_is_right_to_left(const char *text);
/* Lists a line's glyphs from left to right, and returns how many there are. */
uint32_t lm_text_glyphs(const lm_line *line, bool right_to_left,
                        const lm_glyph_record *glyphs[LM_LINE_GLYPHS]);

#endif
