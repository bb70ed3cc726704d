suites += {
  'nav_guide': files('changes.c', 'crowds.c', 'finder.c', 'forgery.c', 'reach.c', 'walkable.c', 'walks.c'),
}
