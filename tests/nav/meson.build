suites += {'nav': files('routes.c')}

foreach part : ['graph', 'tables', 'mesh', 'anyangle', 'import', 'leaps', 'guide']
  subdir(part)
endforeach
