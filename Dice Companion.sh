#!/bin/sh
# On Linux, double-click this file, or right-click it and choose "Run as a Program".
start="$(cd "$(dirname "$0")" && pwd)/installers/start"

# Some file managers give it no terminal in which to ask and to show progress.
if [ ! -t 0 ]; then
  for terminal in "gnome-terminal --" "ptyxis --" "konsole -e" "xfce4-terminal -x" "x-terminal-emulator -e" "xterm -e"; do
    # shellcheck disable=SC2086 # a program and its flag
    [ -n "$DISPLAY$WAYLAND_DISPLAY" ] && command -v "${terminal% *}" >/dev/null && exec $terminal sh "$start" "$@"
  done
fi
exec sh "$start" "$@"
