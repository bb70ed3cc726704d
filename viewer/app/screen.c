#include "app/screen.h"

#include "output.h"
#include "progress.h"
#include "report.h"

#include <SDL.h>
#include <epoxy/gl.h>
#include <png.h>

enum { SAMPLES = 4, LEAST_WIDTH = 320, LEAST_HEIGHT = 200 };

struct screen {
    SDL_Window *window;
    SDL_GLContext context;
    quality chosen;
    GLuint target;                   /* 0 in a window */
    int width, height;               /* of the target, in pixels */
    double shortest_frame, shown_at; /* s */
};

static void attach_storage(GLenum attachment, GLenum format, const screen *self, int samples) {
    GLuint storage;
    glGenRenderbuffers(1, &storage);
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, self->width, self->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
}

/* It is freed with the context. */
static GLuint bind_new_target(const screen *self, int samples) {
    GLuint target;
    glGenFramebuffers(1, &target);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    attach_storage(GL_COLOR_ATTACHMENT0, GL_RGBA8, self, samples);
    attach_storage(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, self, samples);
    return target;
}

static void close_window(screen *self) {
    if (self->context) SDL_GL_DeleteContext(self->context);
    if (self->window) SDL_DestroyWindow(self->window);
    self->context = NULL;
    self->window = NULL;
}

/* Hidden, and in place of any earlier one. */
static bool open_window(screen *self, const screen_request *asked, int samples) {
    close_window(self);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, samples > 0);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, samples);
    self->window = SDL_CreateWindow(
        "islesim", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
        asked->windowed ? asked->width : 16, asked->windowed ? asked->height : 16,
        SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (self->window) self->context = SDL_GL_CreateContext(self->window);
    return self->context;
}

/* With no display, SDL falls back on a driver whose windows nobody sees. */
static exit_status start_video(bool windowed) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    if (!windowed) SDL_SetHintWithPriority("SDL_VIDEODRIVER", "offscreen", SDL_HINT_OVERRIDE);
    bool started = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    if (!windowed)
        return started
                   ? EXIT_DONE
                   : fail(EXIT_SYSTEM_FAILED, "cannot draw without a window: %s", SDL_GetError());
    const char *driver = started ? SDL_GetCurrentVideoDriver() : "dummy";
    if (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0 &&
        strcmp(driver, "evdev") != 0)
        return EXIT_DONE;
    return fail(EXIT_SYSTEM_FAILED, "there is no display to open a window on; check DISPLAY or "
                                    "WAYLAND_DISPLAY, or save a picture with --screenshot");
}

const char *screen_renderer(void) {
    const char *name = (const char *)glGetString(GL_RENDERER);
    return name ? name : "";
}

static bool renders_in_software(void) {
    static const char *const marks[] = {"llvmpipe", "softpipe", "SwiftShader", "Software",
                                        "Basic Render"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (strstr(screen_renderer(), marks[i])) return true;
    return false;
}

static exit_status fail_for_opengl(void) {
    return fail(EXIT_SYSTEM_FAILED,
                "there is no OpenGL 3.3 (%s); Mesa's drivers supply it, in software if need be",
                SDL_GetError());
}

static exit_status make_target(screen *self, const screen_request *asked) {
    self->width = asked->width;
    self->height = asked->height;
    self->target = bind_new_target(self, self->chosen == QUALITY_HIGH ? SAMPLES : 0);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return EXIT_DONE;
    return fail(EXIT_SYSTEM_FAILED, "OpenGL has no room for a picture of %d by %d; lower --size",
                self->width, self->height);
}

static exit_status show_window(screen *self, const screen_request *asked) {
    /* A window's samples are fixed before its context can say what draws it. */
    if (self->chosen == QUALITY_HIGH && !open_window(self, asked, SAMPLES) &&
        !open_window(self, asked, 0))
        return fail_for_opengl();
    /* Even with vertical sync, a window that is out of sight waits for nothing. */
    self->shortest_frame = SDL_GL_SetSwapInterval(1) == 0 ? 1.0 / 500 : 1.0 / 60;
    SDL_SetWindowMinimumSize(self->window, LEAST_WIDTH, LEAST_HEIGHT);
    SDL_ShowWindow(self->window);
    SDL_StopTextInput(); /* or an input method would take the letters */
    if (asked->fullscreen) screen_toggle_fullscreen(self);
    return EXIT_DONE;
}

exit_status screen_open(const screen_request *asked, screen **out) {
    screen *self = *out = allocate(1, sizeof *self);
    TRY(start_video(asked->windowed));
    if (!open_window(self, asked, 0)) return fail_for_opengl();
    self->chosen = asked->wanted;
    if (asked->automatic) self->chosen = renders_in_software() ? QUALITY_LOW : QUALITY_HIGH;
    return asked->windowed ? show_window(self, asked) : make_target(self, asked);
}

void screen_close(screen *self) {
    if (!self) return;
    close_window(self);
    SDL_Quit();
    free(self);
}

quality screen_quality(const screen *self) {
    return self->chosen;
}

screen_size screen_measure(const screen *self) {
    screen_size size = {self->width, self->height, 1};
    if (self->target) return size;
    int units;
    SDL_GetWindowSize(self->window, &units, NULL);
    SDL_GL_GetDrawableSize(self->window, &size.width, &size.height);
    size.width = SDL_max(size.width, 1);
    size.height = SDL_max(size.height, 1);
    size.density = (float)size.width / (float)SDL_max(units, 1);
    return size;
}

void screen_finish_frame(screen *self) {
    if (!self->target) SDL_GL_SwapWindow(self->window);
    glFinish(); /* a driver that queued frames would put them between the mouse and the eye */
    double early = self->shown_at + self->shortest_frame - clock_seconds();
    if (early > 0) SDL_Delay((Uint32)(early * 1000));
    self->shown_at = clock_seconds();
}

void screen_capture_mouse(bool captured) {
    if (captured != (bool)SDL_GetRelativeMouseMode()) SDL_SetRelativeMouseMode((SDL_bool)captured);
}

void screen_toggle_fullscreen(screen *self) {
    bool full = SDL_GetWindowFlags(self->window) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(self->window, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

/* The rows come from the bottom up. */
static exit_status write_png(const char *path, const uint8_t *pixels, int width, int height) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGB};
    output_file file;
    TRY(output_open(&file, path));
    if (png_image_write_to_stdio(&image, file.stream, 0, pixels, -3 * width, NULL) ||
        ferror(file.stream))
        return output_commit(&file);
    output_discard(&file);
    return fail(EXIT_SYSTEM_FAILED, "%s: cannot write: %s", path, image.message);
}

exit_status screen_save(screen *self, const char *path) {
    int width = self->width, height = self->height;
    GLuint resolved = bind_new_target(self, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, self->target);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved);
    uint8_t *pixels = allocate((size_t)width * (size_t)height, 3);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    glBindFramebuffer(GL_FRAMEBUFFER, self->target);
    exit_status status = write_png(path, pixels, width, height);
    free(pixels);
    return status;
}
