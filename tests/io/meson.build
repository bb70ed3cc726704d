foreach part : ['heightmap', 'json', 'scenario', 'trace']
  subdir(part)
endforeach
