/* Textures, row by row from the first. Making one disturbs unit 0, which is the active one. */
#ifndef VIEW_GL_TEXTURE_H
#define VIEW_GL_TEXTURE_H

#include <epoxy/gl.h>

/* With 1 or 2 floats to a sample, and clamped at its edges. */
GLuint texture_of_floats(const float *samples, int columns, int rows, int channels);
/* From red, green, blue and alpha bytes, with mipmaps. */
GLuint texture_of_colours(const void *pixels, int width, int height, GLint wrap);
void texture_bind(GLuint unit, GLenum kind, GLuint texture);

#endif
