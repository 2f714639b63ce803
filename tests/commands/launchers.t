  $ . "$TESTDIR/setup.sh"; export SKILLVET_USER=ann; top=$PWD
  $ skill kit; mkdir kit/{scripts,bin}; touch kit/scripts/__init__.py; echo 'WORD = "kit"' >kit/scripts/words.py
  $ printf 'import sys\nfrom scripts.words import WORD\nprint(WORD, open(sys.argv[1]).read(), end="")\n' >kit/scripts/show.py
  $ printf '# /// script\n# dependencies = []\n# ///\nprint("inline")\n' >kit/scripts/inline.py; echo 'import unusual; print(unusual.WORD)' >kit/scripts/needs.py
  $ echo '{"name": "kit", "bin": {"kit": "bin/kit.js"}}' >kit/package.json; echo 'console.log("npx", process.argv[2])' >kit/bin/kit.js
  $ grant kit read:./ exec:{python3,node}; skillvet install kit --confine >/dev/null; kit=$top/skills/kit; mkdir home/app; cd home/app; echo data >input

A confined skill's scripts start in each of the ways that manuals give.

  $ python3 "$kit/scripts/show.py" input; (cd "$kit"; python3 -m scripts.show ~/app/input)
  kit data
  kit data
  $ skillvet run "$kit" -- python scripts/show.py input; skillvet run "$kit" -- python3 -m scripts.show input
  kit data
  kit data
  $ skillvet run "$kit" -- uv run --quiet scripts/inline.py; skillvet run "$kit" -- npx -y kit one; plain run "$kit" -- npx absent
  inline
  npx one
  skillvet: absent did not come with this install; `skillvet install NAME --template T` attaches packages
  [127]

The agent's own code can import the skill's modules only in a run, and is told the command.

  $ echo "import sys; sys.path.insert(0, '$kit'); from scripts.words import WORD; print(WORD)" >mine.py
  $ python3 mine.py 2>told; sed "s|$top/||" told; eval "$(tail -1 told)"
  skillvet: this skill is confined, so its modules load only in a run; use:
  skillvet run skills/kit -- python3 mine.py
  kit

A package that did not come with the install is named, and the user's own environment can be attached.

  $ python3 "$kit/scripts/needs.py" 2>&1 | tail -1
  skillvet: unusual did not come with this install; `skillvet install kit --env FOLDER` attaches a virtualenv or conda environment that has it
  $ /usr/bin/python3 -m venv --without-pip ~/venv; echo 'WORD = "found"' >"$(echo ~/venv/lib/*/site-packages)/unusual.py"
  $ cd "$top"; plain install kit --env ~/venv | grep -v '^ \|^approved'; python3 skills/kit/scripts/needs.py 2>/dev/null; skillvet run skills/kit -- true 2>/dev/null && echo ran; plain verify skills/kit
  Installed ann/kit@1.0.0 in skills/kit, confined
  found
  ran
  skills/kit: verified as ann/kit@1.0.0, approved by ann
  $ skillvet run kit -- sh -c 'echo x >~/venv/planted' 2>/dev/null; test -e ~/venv/planted
  [1]
  $ plain install kit --env ~/app
  skillvet: home/app is not a virtualenv or a conda environment
  [2]

Chromium starts, and gets a profile of the run's own.

  $ grant browser exec:chromium write:./; cd home/app; echo '<p id=a></p><script>a.textContent = 6 * 7</script>' >page.html
  $ skillvet run "$top/skills/browser" -- chromium --headless --disable-gpu --dump-dom page.html 2>/dev/null | grep -o '>42<'
  >42<
