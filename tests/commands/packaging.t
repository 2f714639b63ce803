  $ . "$TESTDIR/setup.sh"; export SKILLVET_USER=ann
  $ "$TESTDIR/../../packaging/install" "$(dirname "$(command -v skillvet)")" "$PWD/root" /opt; export PATH=$PWD/root/opt/bin:$PATH; SHARE=root/opt/share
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
