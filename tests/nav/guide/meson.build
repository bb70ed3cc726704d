suites += {
  'nav_guide': files('changes.c', 'crowds.c', 'finder.c', 'reach.c', 'walkable.c', 'walks.c'),
}
