rollback_example = executable('rollback', 'rollback.c', dependencies: islesim_dep)
