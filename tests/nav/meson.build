suites += {'nav': files('routes.c', 'waymarkers.c')}

foreach part : ['graph', 'tables', 'mesh', 'anyangle', 'import', 'leaps', 'guide']
  subdir(part)
endforeach
