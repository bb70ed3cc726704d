#!/bin/sh
# Writes the C source that compiles the library's files into libislesim.
# Usage: embed.sh OUTPUT.c FILE.json...
set -eu

output=$1
shift
{
    echo '#include "io/scenario/library.h"'
    index=0
    for file in "$@"; do
        bytes=$(od -An -v -tu1 "$file")
        echo "static const uint8_t file_${index}[] = {"
        echo "$bytes" | sed 's/[0-9][0-9]*/&,/g'
        echo '};'
        index=$((index + 1))
    done
    echo 'const sim_library_file sim_library_files[] = {'
    index=0
    for file in "$@"; do
        echo "    {\"(built in) library/${file##*/}\", {file_$index, sizeof file_$index}},"
        index=$((index + 1))
    done
    echo '    {0},'
    echo '};'
} >"$output"
