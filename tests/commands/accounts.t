  $ . "$TESTDIR/setup.sh"; export SKILLVET_USER=operator
  $ add_user ann; add_user rita --role reviewer; add_user raj --role reviewer; add_user adam --role admin; serve

A removed user's name is not given to someone else by accident, since their private skills go with it.

  $ skill diary; release ann diary --private; skillvet user remove ann >/dev/null; plain user add ann
  skillvet: ann was a user, and still has skills or a key here; choose another name, or pass --force if it is the same person
  [2]
  $ add_user ann --force; by ann json .name info diary
  diary

A ban takes a reviewer's powers, the one to lift it too. Only an admin bans an admin.

  $ skill his; by raj skillvet submit his >/dev/null; by rita skillvet review ban raj --reason Careless. --yes &>/dev/null; skill next; NEXT=$(by ann json .id submit next)
  $ by raj plain review unban raj; by raj plain review reject "$NEXT" --reason Spite.
  skillvet: raj is banned from this registry
  skillvet: raj is banned from this registry
  [2]
  $ by rita plain review ban adam --reason Spite. --yes
  skillvet: only an admin can ban an admin
  [2]

Where on a submitter's machine a skill was stays there.

  $ skill secret-project/tool; skillvet review approve "$(json .id import "$PWD/secret-project/tool" | head -1)" >/dev/null
  $ release ann "$PWD/secret-project/tool"; for owner in operator ann; do by nobody skillvet info $owner/tool; by nobody json . info $owner/tool; done | grep -c secret-project
  0
  [1]
