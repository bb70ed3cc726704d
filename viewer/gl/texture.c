#include "gl/texture.h"

static GLuint bind_new(GLint wrap, GLint shrinking) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, shrinking);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
    return texture;
}

GLuint texture_of_floats(const float *samples, int columns, int rows, int channels) {
    GLuint texture = bind_new(GL_CLAMP_TO_EDGE, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, channels == 1 ? GL_R32F : GL_RG32F, columns, rows, 0,
                 channels == 1 ? GL_RED : GL_RG, GL_FLOAT, samples);
    return texture;
}

GLuint texture_of_colours(const void *pixels, int width, int height, GLint wrap) {
    GLuint texture = bind_new(wrap, GL_LINEAR_MIPMAP_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

void texture_bind(GLuint unit, GLenum kind, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(kind, texture);
    glActiveTexture(GL_TEXTURE0);
}
