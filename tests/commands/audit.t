  $ . "$TESTDIR/setup.sh"; add_user ann; add_user bob; add_user rita --role reviewer; add_user adam --role admin; serve
  $ skill tool; release ann tool; echo More. >>tool/SKILL.md; release ann tool; by bob skillvet install tool@1.0.1 >/dev/null; by old skillvet install tool@1.0.0 --dir old >/dev/null; rm old/tool/.skillvet/pinned

An owner yanks their own release. Installs that have it go on, and no new one gets it, by any client.

  $ by bob plain yank tool@1.0.1; by rita plain yank tool@1.0.1; by ann plain yank tool; get nobody /api/v1/skills/tool | jq -r .latestVersion.version; by ann plain yank tool@1.0.1 --reason 'It is broken.'
  skillvet: ann/tool@1.0.1 is not yours to yank; a reviewer can revoke it
  skillvet: ann/tool@1.0.1 is not yours to yank; a reviewer can revoke it
  skillvet: yank takes one version, as in tool@1.0.0 (see `skillvet yank --help`)
  1.0.1
  Yanked ann/tool@1.0.1. Installs and lock files that have it go on, and new installs do not get it.
  $ by bob plain verify skills/tool; by bob plain update; by bob plain install tool@1.0.1 --confine | head -1; by old plain update --dir old
  skills/tool: verified as ann/tool@1.0.1, approved by rita
  ann/tool@1.0.1: pinned
  Installed ann/tool@1.0.1 in skills/tool, confined, pinned to that version
  ann/tool@1.0.0: up to date
  $ by new plain install tool@1.0.1 --dir new; by new plain install tool --dir new | head -1; by new json .version search tool
  skillvet: ann/tool@1.0.1 was yanked by its owner: It is broken.
  Installed ann/tool@1.0.0 in new/tool
  1.0.0
  $ get nobody /api/v1/skills/tool | jq -r .latestVersion.version; ask nobody '/api/v1/download?slug=tool&version=1.0.1'
  1.0.0
  ann/tool@1.0.1 was yanked by its owner: It is broken. 403
  $ by ann skillvet yank tool@1.0.0 >/dev/null; by new plain search tool; get nobody /api/v1/skills/tool | jq -c .moderation; by adam plain yank tool@1.0.1 --undo; by old plain update --dir old
  ann/tool@1.0.1 was yanked by its owner: It is broken.
  null
  ann/tool@1.0.1 can be installed again.
  ann/tool@1.0.0: updated to 1.0.1

`status` leads with what the reviewer said.

  $ skill draft; id=$(by ann json .id submit draft); by rita skillvet review reject "$id" --reason $'=HYPERLINK("http://a.example");-1\nNo.' >/dev/null; by ann plain status | head -4
  ann/draft@1.0.0, rejected
    rita: =HYPERLINK("http://a.example");-1 No.
  
  ID                VERDICT     STATE              SUBMITTED   NAME

`audit` has every action, rejections too. No cell of its CSV is a formula.

  $ by rita plain audit; by adam json '[.actor, .action, .skill] | map(. // "-") | join(" ")' audit | grep -v 'user add' | sed "s/^$(id -un) /operator /"
  skillvet: that needs the role admin, and rita's is reviewer
  operator keys -
  ann submit ann/tool@1.0.0
  rita keys -
  rita approve ann/tool@1.0.0
  ann submit ann/tool@1.0.1
  rita approve ann/tool@1.0.1
  ann yank ann/tool@1.0.1
  ann yank ann/tool@1.0.0
  adam unyank ann/tool@1.0.1
  ann submit ann/draft@1.0.0
  rita reject ann/draft@1.0.0
  $ by adam plain audit --format csv | sed -n '1p; $p'; by adam skillvet audit --format csv | python3 -c 'import csv, sys; print({len(row) for row in csv.reader(sys.stdin)})'
  time,actor,action,skill,id,reason
  "DATE","rita","reject","ann/draft@1.0.0","ID","'=HYPERLINK(""http://a.example"");'-1<U+000A>No."
  {6}
  $ diff <(skillvet audit) <(by adam skillvet audit); skillvet audit --since 2999-01-01; plain audit --since yesterday
  skillvet: --since takes a day such as DATE, not 'yesterday' (see `skillvet audit --help`)
  [2]
