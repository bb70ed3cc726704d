floorplans = files('floorplans.c')
suites += {'anyangle': files('search.c') + floorplans}
