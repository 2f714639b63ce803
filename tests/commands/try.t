  $ . "$TESTDIR/setup.sh"; export SKILLVET_USER=ann; top=$PWD
  $ skill chart 'Run `python3 scripts/draw.py data.csv chart.txt`.'; mkdir chart/scripts; cat >chart/scripts/draw.py <<E
  > import os, sys, urllib.request
  > request = urllib.request.Request("https://api.chart.example/draw", headers={"Authorization": os.environ["CHART_KEY"]})
  > print(urllib.request.urlopen(request).status, os.environ["CHART_KEY"])
  > open(sys.argv[2], "w").write(open(sys.argv[1]).read())
  > E
  $ mkdir -p home/app; cd home/app; echo 1,2 >data.csv; echo TOKEN=1 >.env; echo mine >~/notes

Unsigned code runs under the list that it would be proposed with: on a copy, with no real key, against the fake internet.

  $ CHART_KEY=real plain try "$top/chart" -- python3 scripts/draw.py data.csv chart.txt; ls
  skillvet: trying it with network:api.chart.example env:CHART_KEY write:./ exec:python3
  skillvet: the fake internet answered GET api.chart.example/draw
  skillvet: wrote ./chart.txt, in the copy
  200 not-a-real-value
  data.csv
  $ plain try "$top/chart" --allow read:./.env --allow 'read:~/notes' -- sh -c 'rm data.csv; cat .env ~/notes 2>/dev/null; du'; cat data.csv
  skillvet: trying it with network:api.chart.example env:CHART_KEY read:./.env read:~/notes write:./ exec:python3
  skillvet: denied read:./.env; secrets stay hidden
  skillvet: denied read:~/notes; a trial gets none of your files outside the project
  skillvet: denied exec:du
  sh: 1: du: not found
  1,2

A reviewer tries a waiting submission, and what leaving a capability out would do.

  $ id=$(json .id submit "$top/chart"); plain try "$id" --deny network:api.chart.example -- python3 scripts/draw.py data.csv chart.txt | grep skillvet
  skillvet: trying it with env:CHART_KEY write:./ exec:python3
  skillvet: denied network:api.chart.example
  $ plain try "$top/absent" -- true
  skillvet: */absent: there is no such file or folder (glob)
  [125]
