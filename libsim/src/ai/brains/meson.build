sim_sources += files('foresight.c', 'frames.c', 'grounds.c', 'nodes.c', 'nodes_machine.c',
  'nodes_scored.c', 'nodes_tree.c', 'think.c', 'wishes.c')
