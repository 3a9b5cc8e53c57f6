/* The desktop's window, or with none, a picture of the console's size. */
#include <SDL.h>
#include <SDL_opengl.h>
#include <stdio.h>

#include "../core/backend.h"
#include "material.h"
#include "render.h"

#define FIRST_ZOOM 3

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
    if (!windowless) {
        if (SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0)
            return "There is no display to play on. `liminal64 simulate` needs none.";
        SDL_SetWindowMinimumSize(window, LM_SCREEN_WIDTH, LM_SCREEN_HEIGHT);
        SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
        SDL_GL_SetSwapInterval(1);
    }
    return NULL;
}

const char *lm_backend_open_level(void)
{
    SDL_SetWindowTitle(window, title());
    return lm_gl_materials_open(&lm_scene.materials);
}

void lm_backend_close_level(void) { lm_gl_materials_close(); }

void lm_backend_close(void)
{
    if (context) SDL_GL_DeleteContext(context);
    SDL_VideoQuit();
    SDL_Quit();
}

uint32_t lm_backend_draw(const lm_plan *plan, void (*overlay)(void), const char *caption)
{
    uint64_t start = lm_backend_microseconds();
    int width, height;
    SDL_GL_GetDrawableSize(window, &width, &height);
    int zoom = SDL_max(1, SDL_min(width / LM_SCREEN_WIDTH, height / LM_SCREEN_HEIGHT));
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    lm_gl_render(plan, (width - LM_SCREEN_WIDTH * zoom) / 2, (height - LM_SCREEN_HEIGHT * zoom) / 2,
                 zoom);
    if (overlay) overlay();
    uint32_t busy = (uint32_t)(lm_backend_microseconds() - start);
    SDL_SetWindowTitle(window, caption ? caption : title());
    SDL_GL_SwapWindow(window);
    return busy;
}

lm_frame_cost lm_backend_measure(const lm_plan *plan, void (*overlay)(void), const char *caption)
{
    (void)caption; /* it belongs in the window's title */
    PFNGLBEGINQUERYPROC begin;
    PFNGLENDQUERYPROC end;
    PFNGLGETQUERYOBJECTUIVPROC result;
    *(void **)&begin = SDL_GL_GetProcAddress("glBeginQuery");
    *(void **)&end = SDL_GL_GetProcAddress("glEndQuery");
    *(void **)&result = SDL_GL_GetProcAddress("glGetQueryObjectuiv");

    GLuint drawn, query = 1;
    begin(GL_SAMPLES_PASSED, query);
    lm_gl_render(plan, 0, 0, 1);
    end(GL_SAMPLES_PASSED);
    result(query, GL_QUERY_RESULT, &drawn);
    if (overlay) overlay();
    return (lm_frame_cost){.pixels =
                               drawn + (1u + plan->clears) * LM_SCREEN_WIDTH * LM_SCREEN_HEIGHT};
}

void lm_backend_read_row(int y, uint8_t rgb[LM_SCREEN_WIDTH][3])
{
    glReadPixels(0, LM_SCREEN_HEIGHT - 1 - y, LM_SCREEN_WIDTH, 1, GL_RGB, GL_UNSIGNED_BYTE, rgb);
}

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
