example_programs = []
foreach name : ['step', 'custom_action', 'collide_and_path', 'host_game', 'rollback']
  example_programs += executable(name, name + '.c', dependencies: islesim_dep)
endforeach
