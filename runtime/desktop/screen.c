/* The desktop's window, or with none, a picture of the console's size. */
#include <SDL.h>
#include <stdio.h>

#include "../core/backend.h"
#include "../gl/api.h"
#include "../gl/render.h"

#define FIRST_ZOOM 3

/* OpenGL 2.1 can count the pixels that it writes, which ES 2 cannot. */
enum { GL_QUERY_RESULT = 0x8866, GL_SAMPLES_PASSED = 0x8914 };
#define QUERY_FUNCTIONS(X)                                                                         \
    X(void, BeginQuery, GLenum, GLuint)                                                            \
    X(void, EndQuery, GLenum)                                                                      \
    X(void, GetQueryObjectuiv, GLuint, GLenum, GLuint *)

lm_gl_functions lm_gl;
static struct {
    QUERY_FUNCTIONS(LM_GL_POINTER)
} queries;

static SDL_Window *window;
static SDL_GLContext context;

static const char *title(void) { return lm_scene.text + lm_scene.settings->title; }

static bool open_window(const char *driver, int zoom, Uint32 flags)
{
    if (SDL_VideoInit(driver) != 0) return false;
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    window =
        SDL_CreateWindow("", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, LM_SCREEN_WIDTH * zoom,
                         LM_SCREEN_HEIGHT * zoom, SDL_WINDOW_OPENGL | flags);
    context = window ? SDL_GL_CreateContext(window) : NULL;
    return context != NULL;
}

static bool load_functions(void)
{
    bool found = true;
#define LOAD(table, name)                                                                          \
    found &= (*(void **)&table.name = SDL_GL_GetProcAddress("gl" #name)) != NULL;
#define LOAD_SHARED(result, name, ...) LOAD(lm_gl, name)
#define LOAD_QUERY(result, name, ...) LOAD(queries, name)
    LM_GL_FUNCTIONS(LOAD_SHARED)
    QUERY_FUNCTIONS(LOAD_QUERY)
    return found;
}

const char *lm_backend_open(bool windowless)
{
    static char message[200];
    SDL_SetMainReady();
    bool opened = windowless
                      ? open_window("offscreen", 1, 0) || open_window(NULL, 1, SDL_WINDOW_HIDDEN)
                      : open_window(NULL, FIRST_ZOOM, SDL_WINDOW_RESIZABLE);
    if (!opened) {
        snprintf(message, sizeof message, "OpenGL could not be started: %s.", SDL_GetError());
        return message;
    }
    if (!load_functions()) return "The graphics driver lacks OpenGL 2.1.";
    if (!windowless) {
        if (SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0)
            return "There is no display to play on. `liminal64 simulate` needs none.";
        SDL_SetWindowMinimumSize(window, LM_SCREEN_WIDTH, LM_SCREEN_HEIGHT);
        SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
        SDL_GL_SetSwapInterval(1);
        SDL_SetRelativeMouseMode(SDL_TRUE);
    }
    return NULL;
}

const char *lm_backend_open_level(void)
{
    SDL_SetWindowTitle(window, title());
    return lm_gl_open();
}

void lm_backend_close_level(void) { lm_gl_close(); }

void lm_backend_close(void)
{
    if (context) SDL_GL_DeleteContext(context);
    SDL_VideoQuit();
    SDL_Quit();
}

/* A window's title has one line. */
static void set_title(const char *text)
{
    char line[1024];
    SDL_strlcpy(line, text, sizeof line);
    for (char *end = line; (end = SDL_strchr(end, '\n'));) *end = '|';
    SDL_SetWindowTitle(window, line);
}

uint32_t lm_backend_draw(const lm_plan *plan, void (*overlay)(void), const char *caption)
{
    uint64_t start = lm_backend_microseconds();
    int width, height;
    SDL_GL_GetDrawableSize(window, &width, &height);
    int zoom = SDL_max(1, SDL_min(width / LM_SCREEN_WIDTH, height / LM_SCREEN_HEIGHT));
    lm_gl.ClearColor(0, 0, 0, 1);
    lm_gl.Clear(GL_COLOR_BUFFER_BIT);
    lm_gl_render(plan, (width - LM_SCREEN_WIDTH * zoom) / 2, (height - LM_SCREEN_HEIGHT * zoom) / 2,
                 zoom);
    if (overlay) overlay();
    uint32_t busy = (uint32_t)(lm_backend_microseconds() - start);
    set_title(caption ? caption : title());
    SDL_GL_SwapWindow(window);
    return busy;
}

lm_frame_cost lm_backend_measure(const lm_plan *plan, void (*overlay)(void), const char *caption)
{
    (void)caption; /* it belongs in the window's title */
    GLuint drawn, query = 1;
    queries.BeginQuery(GL_SAMPLES_PASSED, query);
    lm_gl_render(plan, 0, 0, 1);
    queries.EndQuery(GL_SAMPLES_PASSED);
    queries.GetQueryObjectuiv(query, GL_QUERY_RESULT, &drawn);
    if (overlay) overlay();
    return (lm_frame_cost){.pixels =
                               drawn + (1u + plan->clears) * LM_SCREEN_WIDTH * LM_SCREEN_HEIGHT};
}

void lm_backend_read_row(int y, uint8_t rgb[LM_SCREEN_WIDTH][3]) { lm_gl_read_row(y, rgb); }

uint64_t lm_backend_microseconds(void)
{
    return (uint64_t)((double)SDL_GetPerformanceCounter() * 1e6 /
                      (double)SDL_GetPerformanceFrequency());
}

void lm_backend_rest(void) { SDL_Delay(1); }

void lm_backend_alert(const char *message)
{
    SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Liminal64", message, window);
}
