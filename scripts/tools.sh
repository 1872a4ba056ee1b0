# shellcheck shell=bash
# Sourced by the launcher and the other scripts: finds the tools that they need, or says in one sentence what is missing.

fail() {
    echo "$1" >&2
    exit 1
}

# Maven's wrapper prefers JAVA_HOME too, so what builds is what runs.
java_bin=${JAVA_HOME:+$JAVA_HOME/bin/}

need_java() {
    local version
    command -v "${java_bin}java" >/dev/null ||
        fail "Fusebox needs Java 17 or later, and ${java_bin}java was not found; install a JDK, or set JAVA_HOME to one."
    version=$("${java_bin}java" -version 2>&1)
    if ! [[ $version =~ version\ \"([0-9]+) ]] || ((BASH_REMATCH[1] < 17)); then
        fail "Fusebox needs Java 17 or later, and this is ${version%%$'\n'*}; install a newer JDK, or set JAVA_HOME to one."
    fi
}

need_build_tools() {
    need_java
    command -v "${java_bin}javac" >/dev/null ||
        fail "Building Fusebox needs a full JDK, and javac was not found; install JDK 17 or later, or set JAVA_HOME to one."
    if ! command -v node >/dev/null || ! command -v npm >/dev/null; then
        fail "Building the dashboard needs Node.js 20.19 or later with npm, and node or npm was not found; install them."
    fi
    if ! [[ $(node --version) =~ ^v([0-9]+)\.([0-9]+) ]] || ((BASH_REMATCH[1] * 1000 + BASH_REMATCH[2] < 20019)); then
        fail "Building the dashboard needs Node.js 20.19 or later, and this is $(node --version); install a newer one."
    fi
}

# Takes the process id of a control plane that is starting, and the file that its output goes to.
await_server() {
    until grep -q '^Fusebox is running' "$2"; do
        kill -0 "$1" 2>/dev/null || fail "The control plane did not start: $(<"$2")"
        sleep 0.5
    done
}

# For a fleet of up to so many agents.
build_fleet_benchmark() {
    ulimit -n $(($1 + 300)) 2>/dev/null || fail "This takes $(($1 + 300)) open files, and the limit is $(ulimit -Hn)."
    scripts/build
    echo "Building the benchmark..." >&2
    ./mvnw --batch-mode --quiet -Dquick -Dmaven.test.skip=true -Pmeasurements --projects benchmarks/fleet --also-make package >&2
}
