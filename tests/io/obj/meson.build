suites += {'meshes': files('reader.c', '../../geometry/mesh.c', '../../cli/fit.c', '../../cli/program.c')}
