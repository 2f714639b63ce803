  $ . "$TESTDIR/setup.sh"; export SKILLVET_USER=ann
  $ build=$(dirname "$(command -v skillvet)"); "$TESTDIR/../../packaging/install" "$build" "$PWD/root" /opt; export PATH=$PWD/root/opt/bin:$PATH; SHARE=root/opt/share
  $ grep -h ^ExecStart root/opt/lib/systemd/system/skillvet.service
  ExecStart=/opt/bin/skillvet serve $SKILLVET_OPTIONS
  $ skillvet --version | cut -d" " -f1
  skillvet

Each command has a man page, which groff takes without a warning.

  $ [ "$(ls $SHARE/man/man1/skillvet-* | wc -l)" = "$(skillvet --help | grep -c '^  [a-z]')" ]; groff -man -ww -z $SHARE/man/man1/*
  $ groff -man -Tascii -P-cbou $SHARE/man/man1/skillvet-review-ban.1 | grep -A1 'SYNOPSIS\|--reason'
  SYNOPSIS
         skillvet review ban [OPTIONS] OWNER
  --
         --reason TEXT
                why; the author and the audit trail see it

The shells complete commands and their options.

  $ in_bash() { bash -c '. $0/bash-completion/completions/skillvet; COMP_WORDS=(skillvet "$@"); COMP_CWORD=$#; _skillvet; echo "${COMPREPLY[@]}"' $SHARE "$@"; }
  $ in_zsh() { zsh -fc 'compadd() { shift; echo ${(M)@:#$PREFIX*}; }; words=(skillvet "$@"); CURRENT=$#words; PREFIX=$words[-1]; f() { . $1/zsh/site-functions/_skillvet; }; f $0' $SHARE "$@"; }
  $ in_fish() { fish -Nc "source $SHARE/fish/vendor_completions.d/skillvet.fish; complete -C 'skillvet $*'" | xargs; }
  $ for shell in bash zsh fish; do in_$shell ver; in_$shell review un; in_$shell run weather --wr; in_$shell secret set A --sk; done | paste -sd'|||\n'
  verify|unclaim unban|--write|--skill
  verify|unclaim unban|--write|--skill
  verify|unban unclaim|--write|--skill

The Linux archive runs wherever it is unpacked, and takes nothing but glibc from the system.

  $ project=$TESTDIR/../..; grammars=$(ls -d "$project"/{,build/}grammars/node_modules/.. 2>/dev/null | head -n 1); release=web/ann/skillvet/releases/download/v9.9.9
  $ "$project/packaging/make-linux-archive" "$build" 9.9.9 "$grammars" "$PWD/$release"; (cd $release; sha256sum skillvet* >SHA256SUMS)
  $ jq -r '.components[].purl' $release/*.cdx.json | grep -c 'pkg:deb/[a-z]*/\(libcurl4\|libvectorscan-dev\)\|pkg:npm/tree-sitter-bash@'
  3

The GitHub Action fetches it, and refuses one whose checksum is wrong.

  $ port=$(free_port); start web python3 -m http.server --bind 127.0.0.1 --directory web $port; await listening $port
  $ fetch() { GITHUB_SERVER_URL=http://127.0.0.1:$port GITHUB_ACTION_PATH=/runner/_actions/ann/skillvet/v9.9.9 "$project/tools/action-install" "$PWD/$1"; }
  $ fetch 'any where'; LD_DEBUG=libs 'any where/bin/skillvet' scan "http://127.0.0.1:$port/none.zip" 2>&1 | sed -n 's/.*calling init: //p' >loaded
  $ grep -c 'any where.*/libcurl.so' loaded; grep -v 'any where\|/ld-linux\|/lib\(c\|m\|resolv\).so' loaded
  1
  [1]
  $ echo x | tee -a $release/*.tar.gz >/dev/null; fetch other 2>/dev/null | sed "s/$(uname -m)/ARCH/"; test -e other
  skillvet-9.9.9-linux-ARCH.tar.gz: FAILED
  [1]
