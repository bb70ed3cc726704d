foreach part : ['heightmap', 'json', 'obj', 'scenario', 'trace', 'why']
  subdir(part)
endforeach
