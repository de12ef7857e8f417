#!/bin/sh
# On a Mac, double-click this file.
exec sh "$(dirname "$0")/installers/start" "$@"
