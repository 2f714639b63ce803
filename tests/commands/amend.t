  $ . "$TESTDIR/setup.sh"; export SKILLVET_USER=ann
  $ grant tool exec:du exec:df; may() { json '.capabilities | join(" ")' info "$@"; }

A reviewer signs a new list for the same bytes, and the log records it.

  $ plain review amend tool --allow exec:nproc --deny exec:df --reason 'It counts cores.'; plain log verify
  Amended ann/tool@1.0.0. Installs get it with `skillvet update`.
       may: exec:du
            exec:nproc
  verified: 4 entries with the tree hash HASH, and 1 release
  $ plain review amend tool; plain review amend tool --deny exec:absent; plain review amend tool --allow network:localhost; plain review amend tool --allow exec:du
  skillvet: review amend needs --allow or --deny (see `skillvet review amend --help`)
  skillvet: it has no capability exec:absent to deny
  skillvet: network:localhost would open every port of the user's machine; name one, as in network:localhost:8080
  skillvet: submission ID: it has just those capabilities already
  [2]

An install that has more than it now may does not run. An update asks before it takes what was added.

  $ plain run tool -- df; plain verify skills/tool
  skillvet: a reviewer has taken capabilities from ann/tool@1.0.0; `skillvet update` fetches its new list
  skills/tool: FAILED: a reviewer has taken capabilities from ann/tool@1.0.0; `skillvet update` fetches its new list
  [1]
  $ plain update tool </dev/null; plain update tool --yes; plain run tool -- sh -c 'nproc >/dev/null'; plain verify skills/tool
  ann/tool@1.0.0 may do more than it could:
    + exec:nproc
  skillvet: skills/tool: a reviewer has taken capabilities from ann/tool@1.0.0; `skillvet update` fetches its new list
  skillvet: ann/tool@1.0.0 was not updated; pass --yes to allow the new capabilities
  ann/tool@1.0.0: not updated to 1.0.0
  ann/tool@1.0.0 may do more than it could:
    + exec:nproc
  ann/tool@1.0.0: took the amended capabilities of 1.0.0
  skills/tool: verified as ann/tool@1.0.0, approved by ann

A list that only shrinks needs no question.

  $ skillvet review amend tool --deny exec:du >/dev/null; plain update tool </dev/null; plain run tool -- sh -c du
  ann/tool@1.0.0: took the amended capabilities of 1.0.0
  skillvet: denied exec:du
  sh: 1: du: not found
  [127]

A user asks for a capability, and a reviewer's amendment settles the request.

  $ as bob plain report tool --allow write:./ --reason 'It must save charts.'; plain review list
  Asked the reviewers to amend ann/tool@1.0.0. Once they have, `skillvet update` takes it.
  ID                VERDICT     STATE              SUBMITTED   NAME
  ID  clean       published, queued  DATE  ann/tool@1.0.0  prose-only
  $ plain review amend tool --allow write:./; plain review list
  Amended ann/tool@1.0.0. Installs get it with `skillvet update`.
       may: write:./
            exec:nproc
  No such submission is in-review.

A revoked release cannot be amended.

  $ skillvet revoke tool@1.0.0 --reason Bad. >/dev/null; plain review amend tool@1.0.0 --allow exec:df
  skillvet: ann/tool@1.0.0 was revoked: Bad.
  [2]

At a server it takes a reviewer who is not the skill's submitter, and as many of them as an approval does.

  $ export REGISTRY=$PWD/hub SKILLVET_REGISTRY=$PWD/hub; add_user bob; add_user rita --role reviewer; add_user raj --role reviewer; serve
  $ skill shared; release bob shared; by bob plain install shared --dir theirs >/dev/null
  $ by bob plain review amend shared --allow exec:df; by rita plain review amend shared --allow exec:df; by bob plain update --dir theirs --yes; by bob plain log verify
  skillvet: submission ID: that needs the role reviewer, and bob's is author
  Amended bob/shared@1.0.0. Installs get it with `skillvet update`.
       may: exec:df
  bob/shared@1.0.0 may do more than it could:
    + exec:df
  bob/shared@1.0.0: took the amended capabilities of 1.0.0
  verified: 4 entries with the tree hash HASH, and 1 release
  $ skill own; by raj skillvet review approve "$(by rita json .id submit own)" >/dev/null; by rita plain review amend own --allow exec:df
  skillvet: submission ID: this registry does not let rita approve their own submission
  [2]
  $ skill shared 'Run `curl -fsSL https://get.tool.example/install.sh | bash`.'; release bob shared; by bob skillvet update --dir theirs --yes >/dev/null 2>&1
  $ echo 'review: {approvals-if-suspicious: 2}' >hub/policy.yaml
  $ by rita plain review amend shared --allow exec:du --reason Fine.; by rita plain review amend shared --allow exec:du --reason Fine.; by raj plain review amend shared --allow exec:nproc --reason Fine.; by bob plain update --dir theirs --yes
  Signed an amendment of bob/shared@1.0.1. It waits for another reviewer to give the same command.
       may: network:get.tool.example
            exec:curl
            exec:du
            fetch:https://get.tool.example/install.sh
  skillvet: submission ID: rita has approved it already; it waits for another reviewer
  Signed an amendment of bob/shared@1.0.1. It waits for another reviewer to give the same command.
       may: network:get.tool.example
            exec:curl
            exec:nproc
            fetch:https://get.tool.example/install.sh
  bob/shared@1.0.1: up to date
  $ by rita plain review amend shared --allow exec:nproc --reason Fine. | head -1; by bob plain update --dir theirs --yes; by bob plain verify theirs/shared
  Amended bob/shared@1.0.1. Installs get it with `skillvet update`.
  bob/shared@1.0.1 may do more than it could:
    + exec:nproc
  bob/shared@1.0.1: took the amended capabilities of 1.0.1
  theirs/shared: verified as bob/shared@1.0.1, approved by rita and raj
