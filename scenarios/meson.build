# A shell script does the embedding, so that a cross build needs no native compiler.
library_source = custom_target('library',
  input: files(
    'library/species.json', 'library/brains.json', 'library/weapons.json', 'library/models.json',
    'library/figures.json', 'library/materials.json', 'library/wasp.json',
    'library/zombie.json'),
  output: 'library.c',
  command: [find_program('sh', native: true), files('embed.sh'), '@OUTPUT@', '@INPUT@'])
