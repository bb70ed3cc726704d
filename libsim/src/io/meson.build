foreach part : ['heightmap', 'json', 'obj', 'scenario', 'shot', 'trace', 'why']
  subdir(part)
endforeach
