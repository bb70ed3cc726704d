viewer_sources += files('gpu_mesh.c', 'program.c', 'renderer.c')
viewer_shaders += files('shaders/common.glsl', 'shaders/plain.glsl')
