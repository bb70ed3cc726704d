# shellcheck shell=bash disable=SC2154
# scripts/demo and scripts/test of the last commit each succeed in a fresh minimal Debian.

if $sample || ! git rev-parse HEAD >/dev/null 2>&1 || ! grep -qsx ID=debian /etc/os-release; then
    skip "it needs git and a Debian host, and is no part of a sample"
    exit 0
fi
need debootstrap

# The release, the mirror and any proxy are those of this machine's apt.
release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
# shellcheck disable=SC2016
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' "Codename: $release" | sed -n 1p)
[[ -n $mirror ]] || refuse "apt knows no mirror of $release. Run apt-get update, then try again."
proxy=${http_proxy:-}
eval "$(apt-config shell proxy Acquire::http::Proxy)"

# Its mounts and its processes are its own, and end with it.
apart() {
    as_root unshare --mount --propagation private --pid --fork --kill-child \
        env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME=/root ${proxy:+"http_proxy=$proxy"} "$@"
}

trap 'as_root rm -rf --one-file-system "$work"/{pristine,root}' EXIT
git archive --prefix=islesim/ -o "$work/source.tar" HEAD
quietly apart debootstrap --variant=minbase "$release" "$work/pristine" "$mirror"

# succeeds SCRIPT LOG
succeeds() {
    local root=$work/root
    as_root rm -rf --one-file-system "$root"
    as_root cp -a "$work/pristine" "$root" && as_root tar -xf "$work/source.tar" -C "$root/root" || return
    # shellcheck disable=SC2016
    apart chroot "$root" sh -ec 'mount -t proc proc /proc
        mount -t tmpfs tmpfs /dev/shm
        mount -t devpts -o newinstance devpts /dev/pts
        cd /root/islesim
        "$0"' "$1" </dev/null >"$2" 2>&1 && return
    tail -n 60 "$2"
    return 1
}

for script in test demo; do
    log=$build_folder/debian-$script.log
    check "scripts/$script succeeds in a minimal $release; see $log" succeeds "scripts/$script" "$log"
done
check "No mount is left" test -z "$(grep -F "$work" /proc/mounts)"
