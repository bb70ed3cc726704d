foreach part : ['heightmap', 'json', 'obj', 'scenario', 'trace']
  subdir(part)
endforeach
