#include "gl/program.h"

#include "report.h"

#include <string.h>

extern const char *const viewer_shaders[][2]; /* names and texts, up to a NULL; from embed.sh */

static const char *source_of(const char *name) {
    for (size_t i = 0; viewer_shaders[i][0]; i++)
        if (strcmp(viewer_shaders[i][0], name) == 0) return viewer_shaders[i][1];
    return "#error no such file\n";
}

static bool attach(GLuint program, GLenum kind, const char *name, quality wanted,
                   const char *defines) {
    const char *pieces[] = {"#version 330 core\n",
                            kind == GL_VERTEX_SHADER ? "#define VERTEX\n" : "#define FRAGMENT\n",
                            wanted == QUALITY_HIGH ? "#define HIGH\n" : "",
                            defines,
                            source_of("common"),
                            "#line 1\n",
                            source_of(name)};
    GLuint shader = glCreateShader(kind);
    glShaderSource(shader, COUNT_OF(pieces), pieces, NULL);
    glCompileShader(shader);
    GLint compiled;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        glAttachShader(program, shader);
    } else {
        char log[1024] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        fail(EXIT_SYSTEM_FAILED, "OpenGL cannot compile the shader '%s': %s", name, log);
    }
    glDeleteShader(shader);
    return compiled;
}

static bool link_stages(GLuint program, const char *name) {
    glLinkProgram(program);
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) return true;
    char log[1024] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    fail(EXIT_SYSTEM_FAILED, "OpenGL cannot link the shader '%s': %s", name, log);
    return false;
}

GLuint program_make(const char *name, quality wanted, const char *defines) {
    GLuint program = glCreateProgram();
    if (!attach(program, GL_VERTEX_SHADER, name, wanted, defines) ||
        !attach(program, GL_FRAGMENT_SHADER, name, wanted, defines) ||
        !link_stages(program, name)) {
        glDeleteProgram(program);
        return 0;
    }
    GLuint block = glGetUniformBlockIndex(program, "frame");
    if (block != GL_INVALID_INDEX) glUniformBlockBinding(program, block, FRAME_BLOCK);
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "sun_depths"), SHADOW_UNIT);
    glUniform1i(glGetUniformLocation(program, "shade_tops"), SHADE_UNIT);
    return program;
}
