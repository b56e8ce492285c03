#!/usr/bin/env bash
# Runs a command beside a PostgreSQL server of its own, on loopback, which is removed afterwards.
set -euo pipefail
bin=$(dirname "$(command -v initdb || ls -d /usr/lib/postgresql/*/bin/initdb | tail -1)")
folder=$(mktemp -d)
owner=()
# The server refuses to run as root.
if [ "$(id -u)" = 0 ]; then
  chown nobody "$folder"
  owner=(runuser -u nobody --)
fi
server() { (cd "$folder" && "${owner[@]}" "$bin/$1" -D data "${@:2}" >/dev/null); }
trap 'server pg_ctl stop --mode immediate || true; rm -rf "$folder"' EXIT

PGPORT=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(String(s.address().port)); s.close(); })')
PGPASSWORD=$(node -p 'crypto.randomUUID()')
export PGHOST=127.0.0.1 PGPORT PGUSER=shrinkfit PGPASSWORD PGDATABASE=postgres
echo "$PGPASSWORD" >"$folder/password"
server initdb --username "$PGUSER" --pwfile password --auth scram-sha-256 --encoding UTF8 --locale C.UTF-8 --no-sync
server pg_ctl start --wait --log log --options "-h $PGHOST -p $PGPORT -k ''"
"$@"
