suites += {'import': files('import.c', 'cut.c', 'audit.c', 'drawings.c') + floorplans}
