# Add these to any suite that runs the program.
program_helper = files('program.c')
