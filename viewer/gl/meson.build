viewer_sources += files('gpu_mesh.c', 'lighting.c', 'program.c', 'renderer.c', 'texture.c')
viewer_shaders += files('shaders/common.glsl', 'shaders/plain.glsl')
