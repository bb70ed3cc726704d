rollback_example = executable('rollback', 'rollback.c', dependencies: islesim_dep)
custom_action_example = executable('custom_action', 'custom_action.c', dependencies: islesim_dep)
