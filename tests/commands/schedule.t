  $ . "$TESTDIR/setup.sh"; export SKILLVET_USER=ann TZ=UTC; DATA=$HOME/.local/share/skillvet
  $ grant job 'write:~/out/'
  $ masked() { sed -E "s/^(Removed )?[0-9a-f]{8}\b/\1ID/; s|'/[^ ]*/skillvet'|PROGRAM|"; }
  $ overdue() { jq -c ".next -= $2" "$DATA/schedules/$1/schedule.json" >edited; mv edited "$DATA/schedules/$1/schedule.json"; }
  $ plain schedule add job --every 1h -- sh -c 'echo ran | tee -a ~/out/count' | masked; ID=$(json .id schedule list)
  ID  ann/job@1.0.0, first due at DATE
  Something must tick, once for all schedules. Put this line in `crontab -e`:
    * * * * * PROGRAM schedule tick --detach
  Or, until the machine restarts, start a systemd timer:
    systemd-run --user --unit skillvet-tick --on-calendar minutely -p KillMode=process PROGRAM schedule tick --detach

A tick does what is due, from any folder. After downtime it catches up once.

  $ (cd /; plain schedule tick) | masked; plain schedule tick; wc -l <home/out/count
  ID  waiting  ann/job@1.0.0, every 3600 s; next at DATE; last: exit 0
  1
  $ overdue "$ID" 864000; skillvet schedule tick >/dev/null; skillvet schedule tick; plain schedule logs "$ID"
  --- DATE
  ran
  skillvet: exit 0
  --- DATE
  ran
  skillvet: exit 0

It never overlaps itself, however many tick at once. Removing it ends its run.

  $ SLOW=$(skillvet schedule add job --format json --cron '*/5 8-17 * * mon-fri' -- sleep 4567 | jq -r .id); skillvet schedule tick --detach; overdue "$SLOW" 864000
  $ for n in 1 2 3 4; do skillvet schedule tick --detach & ticks+=($!); done; wait "${ticks[@]}"; await pgrep -xf 'sleep 4567' >/dev/null
  $ overdue "$SLOW" 864000; skillvet schedule tick; pgrep -cxf 'sleep 4567'; json "select(.id == \"$SLOW\") | [.state, .runs]" schedule list
  1
  ["running",1]
  $ plain schedule remove "$SLOW" | masked; pgrep -cxf 'sleep 4567'
  Removed ID
  0
  [1]

It is for one digest, and stops for good at an update or a revocation.

  $ skill job More.; grant job 'write:~/out/'; json "select(.id == \"$ID\").state" schedule list
  stopped
  $ overdue "$ID" 3600; plain schedule tick | masked; wc -l <home/out/count
  ID  stopped  ann/job@1.0.0, every 3600 s: it was made for ann/job@1.0.0, and the install is now ann/job@1.0.1; add it again
  2
  $ skillvet schedule remove "$ID" >/dev/null; ID=$(skillvet schedule add job --format json --every 1m -- true | jq -r .id); skillvet revoke job@1.0.1 --reason Bad. >/dev/null
  $ plain schedule tick | masked; overdue "$ID" 3600; plain schedule tick
  ID  stopped  ann/job@1.0.1, every 60 s: ann/job@1.0.1 was revoked: Bad.

An update says which schedules it ends. Its review shows again what was denied last time.

  $ skill timed; echo 'echo "$TIMED_KEY"; nproc >/dev/null 2>&1; exit 1' >timed/a.sh; skillvet review approve "$(json .id submit timed)" --deny exec:nproc --allow exec:du >/dev/null; skillvet install timed >/dev/null
  $ ID=$(skillvet schedule add timed --format json --every 1h -- true | jq -r .id); touch mine; plain run timed -- sh a.sh mine; echo x | SKILLVET_PASSPHRASE=p plain secret set TIMD_KEY --skill timed | grep warning
  
  skillvet: denied exec:nproc
  skillvet: warning: env:TIMD_KEY is not approved for ann/timed, so no run will get it
  $ echo More. >>timed/SKILL.md; NEXT=$(json .id submit timed); plain review diff "$NEXT" | grep ' capability '; skillvet review approve "$NEXT" >/dev/null
  + capability exec:nproc
  - capability exec:du
  $ plain update timed --yes | grep warning | sed "s|$ID|ID|"; skillvet schedule remove "$ID" >/dev/null
  skillvet: warning: the schedule ID is for ann/timed@1.0.0, and will stop; add it again

A run that is under way is ended too.

  $ grant endless; skillvet run endless --detach -- sleep 4567 >/dev/null 2>&1; await pgrep -xf 'sleep 4567' >/dev/null; skillvet revoke endless --reason Bad. >/dev/null
  $ plain schedule tick | sed 's/: [0-9a-z]* was/: ID was/'; none_left() { ! pgrep -xf 'sleep 4567' >/dev/null; }; await none_left
  skillvet: ID was ended: ann/endless@1.0.0 was revoked: Bad.

Mistakes name their cause.

  $ grant job2; for timing in '' --every=soon --cron=daily '--cron=61 * * * *' '--cron=0 0 30 feb *'; do plain schedule add job2 ${timing:+"$timing"} -- true; done
  skillvet: schedule add needs either --every or --cron (see `skillvet schedule add --help`)
  skillvet: --every takes a time such as 90s, 15m or 2h, not 'soon' (see `skillvet schedule add --help`)
  skillvet: --cron takes five fields in quotes, such as '30 8 * * mon-fri', not 'daily' (see `skillvet schedule add --help`)
  skillvet: '61' is no minute in a cron expression (see `skillvet schedule add --help`)
  skillvet: '0 0 30 feb *' never comes (see `skillvet schedule add --help`)
  [2]
  $ plain schedule logs ../x; plain schedule remove abc
  skillvet: there is no schedule '../x'
  skillvet: there is no schedule 'abc'
  [2]

An uninstall ends a run too.

  $ grant gone exec:sleep; skillvet run gone --detach -- sleep 4568 &>/dev/null; await pgrep -xf 'sleep 4568' >/dev/null
  $ skillvet uninstall gone >/dev/null; skillvet schedule tick 2>&1 | grep -c 'was ended'; await eval "! pgrep -xf 'sleep 4568'" >/dev/null
  1
