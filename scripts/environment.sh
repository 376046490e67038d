# Sourced by the other scripts, in the repository's root.

# use_environment GROUP: activates .venv, with one of pyproject.toml's dependency groups installed.
use_environment() {
    [ -e .venv/bin/pip ] || "${PYTHON:-python3}" -m venv .venv
    # shellcheck source=/dev/null
    source .venv/bin/activate
    local stamp=".venv/$1.installed"
    if ! cmp -s pyproject.toml "$stamp"; then
        pip install --quiet "pip>=25.1"
        pip install --quiet --group "$1"
        cp pyproject.toml "$stamp"
    fi
}
