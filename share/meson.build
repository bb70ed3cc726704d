# What is installed beside the programs. scripts/reference writes the schema and the man pages'
# lists of options, so that a build runs none of its own programs and can be a cross build.
programs = ['islesim']
programs += has_viewer ? 'islesim-view' : []
programs += get_option('bench') ? 'islesim-bench' : []

doc_folder = get_option('datadir') / 'doc' / 'islesim'
foreach program : programs
  configure_file(input: 'man' / program + '.1.in', output: program + '.1',
    configuration: {
      'VERSION': meson.project_version(),
      'DATA': get_option('prefix') / data_folder,
      'DOCS': get_option('prefix') / doc_folder,
    },
    install_dir: get_option('mandir') / 'man1')
  install_data('islesim.bash', rename: program,
    install_dir: get_option('datadir') / 'bash-completion' / 'completions')
endforeach

install_data('scenario.schema.json', install_dir: data_folder)
install_data('../LICENSE', '../README.md', install_dir: doc_folder)
install_subdir('../docs', install_dir: doc_folder)
install_subdir('../examples', install_dir: doc_folder, exclude_files: 'meson.build')
install_subdir('../scenarios', install_dir: data_folder, exclude_files: ['embed.sh', 'meson.build'])

key_table = executable('key_table', 'generate/key_table.c',
  c_args: cli_args,
  include_directories: include_directories('../cli'),
  link_with: cli_support,
  dependencies: islesim_private_dep,
  build_by_default: false)
