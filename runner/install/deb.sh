#!/bin/bash
# Packs what `make install` puts under /usr as a Debian package for this machine's release and
# processor. install.mk runs this, with its variables in the environment.
set -euo pipefail
umask 022

architecture=$(dpkg --print-architecture)
multiarch=$(dpkg-architecture -q DEB_HOST_MULTIARCH)
package=$BUILD/judge_${VERSION}_$architecture.deb
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root=$work/debian/judge lib=/usr/lib/$multiarch

# The packages of the libraries that the files link, and of libzip, which the judge loads itself.
dependencies() (
    cd "$work"
    printf 'Source: judge\n\nPackage: judge\nArchitecture: any\n' >debian/control
    echo 'char zip_open(void); int main(void) { return zip_open(); }' |
        $CC -x c - -lzip -o "$root/zip-user"
    dpkg-shlibdeps -O "$root/zip-user" "${binaries[@]}" | sed -n 's/^shlibs:Depends=//p'
    rm "$root/zip-user"
)

make install DESTDIR="$root" PREFIX=/usr LIBDIR="$lib" \
    ZSHDIR=/usr/share/zsh/vendor-completions >/dev/null
binaries=("$root"/usr/bin/judge "$root$lib"/*.so.* "$root$lib"/judge/*.so)
strip --strip-unneeded "${binaries[@]}"
strip --strip-debug --enable-deterministic-archives "$root$lib"/*.a
gzip -9n "$root"/usr/share/man/*/*

mkdir "$root/DEBIAN"
shopt -s inherit_errexit
depends=$(dependencies)
# dpkg demands a maintainer. It is whoever builds the package.
cat >"$root/DEBIAN/control" <<CONTROL
Package: judge
Version: $VERSION
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-Local build} <${DEBEMAIL:-root@localhost}>
Installed-Size: $(du -sk --apparent-size "$root/usr" | cut -f 1)
Depends: $depends
Recommends: gcc, libc6-dev, g++, python3
Suggests: pypy3, default-jdk-headless, kotlin, rustc, golang-go, nodejs, fp-compiler, pkg-config,
 openssh-client, parallel, slurm-client
Section: devel
Priority: optional
Description: local online judge for programming problems
 Runs solutions on test cases, confined and within limits, and reports verdict,
 time and memory. It tests a solution, checks a contest's problems, grades a
 class, or gates a repository in CI.
 .
 The package includes the solver library, its header, and example problems.
CONTROL
echo 'activate-noawait ldconfig' >"$root/DEBIAN/triggers"
echo "libjudge_solver $(readlink "$root$lib/libjudge_solver.so" | sed 's/.*\.//')" \
    "judge (>= $VERSION)" >"$root/DEBIAN/shlibs"
(cd "$root" && find usr -type f -print0 | LC_ALL=C sort -z | xargs -0 md5sum >DEBIAN/md5sums)

dpkg-deb --root-owner-group -Zxz -z1 --build "$root" "$work/judge.deb" >/dev/null
mv "$work/judge.deb" "$package"
echo "Made $package"
