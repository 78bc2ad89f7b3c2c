// The files by which a kit is started, and the note that explains them.

const SHELL = `#!/bin/sh
# Serves this folder. Add --lan for the whole room, or --verify to check its files.
cd "$(dirname "$0")" || exit 1
for node in ./runtime/node node; do
  if "$node" --version >/dev/null 2>&1; then exec "$node" serve.mjs "$@"; fi
done
if [ $# -eq 0 ] && command -v python3 >/dev/null; then
  echo 'Citeloop is at http://127.0.0.1:8321/'
  exec python3 -m http.server 8321 --bind 127.0.0.1
fi
echo 'This needs Node 20 or later. See README.txt.' >&2
exit 1
`;

const WINDOWS = `@echo off
rem Serves this folder. Add --lan for the whole room, or --verify to check its files.
set "NODE=node"
if exist "%~dp0runtime\\node.exe" set "NODE=%~dp0runtime\\node.exe"
"%NODE%" "%~dp0serve.mjs" %*
if errorlevel 9009 echo This needs Node 20 or later. See README.txt.
if errorlevel 1 pause
`;

const README = `Citeloop kit
============

Cited, checked answers from a small language model. Nothing here needs the internet.

On this computer
  1. Windows: double-click start.cmd. macOS: double-click start.command. Linux: sh start.sh
  2. Open http://127.0.0.1:8321/ in Chrome or Edge.

  Starting needs Node 20 or later, unless the kit has a "runtime" folder for this kind of
  computer. On macOS and Linux, Python 3 will also do, for this computer alone.

For a room
  1. Join the same network as the students, and start with:
       Windows: start.cmd --lan        macOS and Linux: sh start.sh --lan
  2. If a firewall asks, allow it.
  3. Students open the https:// address that it prints. Browsers give a page the GPU only over HTTPS.
  4. Each browser warns once that it does not know the certificate, because this computer made it.
     Choose "Advanced", and then go on to the address. To be sure that it is yours, compare the
     certificate's fingerprint with the one that was printed.

  If the network is slow, pass this folder round on a stick. In the page, each student goes to
  Models, presses "Load models from a folder", and picks it.

To check a copy
  Windows: start.cmd --verify        macOS and Linux: sh start.sh --verify

The page's "Credits and licences" gives the licence of each model.
`;

const forWindows = (text: string): string => text.replaceAll('\n', '\r\n');

export const STARTERS = {
  'start.sh': SHELL,
  'start.command': SHELL,
  'start.cmd': forWindows(WINDOWS),
  'README.txt': forWindows(README),
};
