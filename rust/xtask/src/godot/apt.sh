# Lets apt fetch from other Debian suites into a folder of its own, with no root.
# Each script here runs after this one.
set -euo pipefail

apt_in() {
    local state=$1
    shift
    apt-get -q -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o "Dir::State::Lists=$state/lists" -o "Dir::State::Status=$state/status" -o "Dir::Cache=$state" \
        -o Debug::NoLocking=1 -o "APT::Sandbox::User=$(id -un)" "$@" >&2
}

# After the folder, each argument is a kind of source and a suite, such as "deb forky".
use_sources() {
    local state=$1 mirror source
    shift
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | sed -n '\#/debian/$#p' | sed -n 1p)
    [[ $mirror ]] || { echo "apt lists no Debian mirror" >&2; exit 1; }
    mkdir -p "$state"/{lists,archives}/partial
    : >"$state/status"
    for source in "$@"; do
        echo "${source% *} [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror ${source#* } main"
    done >"$state/sources.list"
    apt_in "$state" update
}
