foreach part : ['graph', 'markers', 'tables', 'mesh', 'anyangle', 'import', 'leaps', 'guide']
  subdir(part)
endforeach
