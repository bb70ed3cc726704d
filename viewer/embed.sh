#!/bin/sh
# Usage: embed.sh SHADER...
# Prints C that holds the shaders, so that the installed viewer needs no data folder.
set -eu
echo 'const char *const viewer_shaders[][2] = {'
for file; do
    echo "{\"$(basename "$file" .glsl)\","
    sed -e 's/[\\"]/\\&/g' -e 's/.*/"&\\n"/' "$file"
    echo '},'
done
echo '{0, 0}};'
