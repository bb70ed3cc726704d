suites += {'ai': files('brains.c', 'leaping.c', 'senses.c', 'steering.c', 'visits.c')}
suites += {'packs': files('herd.c', 'packs.c')}
suites += {'smell': files('smell.c', 'scent.c')}
suites += {'hearing': files('hearing.c')}
suites += {'sight': files('sight.c', 'unsensed_player.c')}
suites += {'brains': files('machines.c', 'nesting.c', 'scored.c', 'trees.c')}
suites += {'progress': files('progress.c')}
suites += {'detail': files('detail/far.c', 'detail/levels.c', 'detail/promotions.c')}
