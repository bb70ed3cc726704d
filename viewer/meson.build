viewer_includes = include_directories('.', '../cli')
viewer_deps = [islesim_dep, cjson_dep, png_dep, zlib_dep, header_only_deps]

# Each folder adds to these. What needs neither SDL nor OpenGL is tested with no display.
viewer_core_sources = []
viewer_sources = []
viewer_shaders = []

subdir('app')
subdir('cast')
subdir('core')
subdir('design')
subdir('edit')
subdir('effects')
subdir('gl')
subdir('hud')
subdir('land')
subdir('overlays')
subdir('play')
subdir('replay')
subdir('scenery')
subdir('sound')
subdir('volumes')

viewer_core_dep = declare_dependency(
  link_with: [
    static_library('viewer_core', viewer_core_sources,
      c_args: cli_args,
      include_directories: viewer_includes,
      dependencies: viewer_deps),
    cli_support,
  ],
  include_directories: viewer_includes,
  dependencies: viewer_deps)

embedded_shaders = custom_target('shaders.c',
  input: viewer_shaders,
  output: 'shaders.c',
  command: [find_program('embed.sh'), '@INPUT@'],
  capture: true)

islesim_view = executable('islesim-view', viewer_sources, embedded_shaders,
  c_args: cli_args,
  dependencies: [viewer_core_dep, display_deps],
  install: true)
