/* Shader programs. Each stage begins with gl/shaders/common.glsl, so all share one light and haze.
 */
#ifndef VIEW_GL_PROGRAM_H
#define VIEW_GL_PROGRAM_H

#include "core/show.h"

#include <epoxy/gl.h>

enum {
    FRAME_BLOCK = 0, /* the binding of common.glsl's uniforms */
    SHADE_UNIT = 6,  /* the texture unit of the terrain's shade */
    SHADOW_UNIT = 7  /* the texture unit of the sun's depths */
};

/* From the file NAME.glsl among the viewer's shaders, which holds both stages under `#ifdef VERTEX`
 * and `#ifdef FRAGMENT`. HIGH is defined at high quality, and `defines` holds further whole lines.
 * 0 after a printed error. */
GLuint program_make(const char *name, quality wanted, const char *defines);

#endif
