#include "app/screen.h"

#include "core/list.h"
#include "report.h"

#include <SDL.h>
#include <epoxy/gl.h>
#include <png.h>

struct screen {
    SDL_Window *window;
    SDL_GLContext context;
    GLuint target;
    int width, height; /* pixels */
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

exit_status screen_open_hidden(int width, int height, int samples, screen **out) {
    screen *self = *out = allocate(1, sizeof *self);
    *self = (screen){.width = width, .height = height};
    if (SDL_VideoInit("offscreen") == 0) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
        self->window =
            SDL_CreateWindow("islesim", 0, 0, 16, 16, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    }
    if (self->window) self->context = SDL_GL_CreateContext(self->window);
    if (!self->context) return fail(EXIT_SYSTEM_FAILED, "no OpenGL 3.3: %s", SDL_GetError());
    self->target = bind_new_target(self, samples > 1 ? samples : 0);
    return EXIT_DONE;
}

void screen_close(screen *self) {
    if (!self) return;
    if (self->context) SDL_GL_DeleteContext(self->context);
    if (self->window) SDL_DestroyWindow(self->window);
    SDL_VideoQuit();
    free(self);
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
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGB};
    bool written = png_image_write_to_file(&image, path, 0, pixels, -3 * width, NULL);
    free(pixels);
    return written ? EXIT_DONE : fail_on_file(path, "write");
}
