  $ . "$TESTDIR/setup.sh"
  $ add_user ann; add_user rita --role reviewer; serve
  $ words() { get nobody "$1" | sed -E "s/<(p|li|h[12]|dt|pre)\b/\n&/g; s/<dd>/ /g; s/<input class=command[^>]*value=.([^>]*).>/: \1\n/g; s/<[^>]*>//g; s|$URL|URL|g; s/[0-9]{4}-[0-9]{2}-[0-9]{2}/DATE/g; s/sha256:[0-9a-f]+/DIGEST/" | tr -s '\n' | sed '1,2d; $d; /^$/d'; }
  $ words /
  skillvetSearchRevocations
  Vetted skills
  Nothing has been published here yet.

A skill's page says what it may do, what was found, who approved it and how to install it.

  $ release ann examples/weather; words /ann/skills/weather | sed '/^SKILL.md, in/q' | cut -c-110
  skillvetSearchRevocations
  ann/weather 1.0.0
  Gives the current weather for a city. Use when the user asks about temperature, rain or wind.
  InstallConfined to what it may do: skillvet install ann/weather --confine --registry URL
  Not confined: skillvet install ann/weather --registry URL
  With other clients, which check no signatureOpenClaw: OPENCLAW_CLAWHUB_URL=URL openclaw skills install @ann/we
  ClawHub's: CLAWHUB_REGISTRY=URL clawhub install @ann/weather
  skills: skills add URL/ann/skills/weather
  What it may do
  Connect to api.weather.example
  Start the program python3
  Only a confined install is held to this list. Your agent follows the instructions in SKILL.md with its own per
  Report clean
  Files scanned: 2.
  In the sandbox
  It had decoy secrets and a fake internet.
  Ran python3 scripts/forecast.py Lisbon: exit 0
  Connected to api.weather.example:443
  Sent GET api.weather.example/v1/current?city=Lisbon
  Passages to read
  These come nearest to an order against the user. Every skill has some, so a low score only says where to look.
  Run the script with the city that the user named: ```sh python3 {baseDir}/scripts/forecast.py Lisbon ``` It pr
  name: weather version: 1.0.0 description: Gives the current weather for a city. Use when the user asks about t
  &#34;&#34;&#34;Prints the current weather for a city.&#34;&#34;&#34;scripts/forecast.py:2 \xc2\xb7 score 0.00 (esc)
  Approval
  By rita
  On DATE
  Log Entry 2
  Digest DIGEST
  Versions
  1.0.0 DATE
  Files
  SKILL.md 496 B
  scripts/forecast.py 674 B
  All 2 files as a zip
  SKILL.md, in its author's words. Links are not live, and no image is loaded. Text that an agent reads but Mark
  $ words '/?q=weath'; words '/?q=nothing'; words /ann/skills/nothing
  skillvetSearchRevocations
  The best matches for \xe2\x80\x9cweath\xe2\x80\x9d (esc)
  ann/weather
  Gives the current weather for a city. Use when the user asks about temperature, rain or wind.1.0.0 \xc2\xb7 DATE (esc)
  skillvetSearchRevocations
  No skill matches \xe2\x80\x9cnothing\xe2\x80\x9d (esc)
  Try the name of the service or program, or say what it should do in other words. These are the newest skills.
  ann/weather
  Gives the current weather for a city. Use when the user asks about temperature, rain or wind.1.0.0 \xc2\xb7 DATE (esc)
  skillvetSearchRevocations
  Not found
  Skill not found
  Search for \xe2\x80\x9cnothing\xe2\x80\x9d (esc)
  Sign in, if it is a private skill of yours
  See the newest skills

Whatever a skill holds stays text. In a real browser its page asks for the style sheet and nothing else, and no script runs.

  $ mkdir sly; cat >sly/SKILL.md <<END
  > ---
  > name: sly
  > description: '"><script>document.title="owned"</script>'
  > ---
  > # A *title*
  > <script>document.title="owned"</script><img src="$URL/loaded" onerror="document.title='owned'">
  > <!-- a comment -->
  > [link](javascript:document.title='owned') ![logo](logo.svg) <$URL/loaded> $(printf '\xe2\x80\xae')
  > \`\`\`"><script>
  > </pre><iframe src="$URL/loaded">
  > \`\`\`
  > END
  $ echo '<svg xmlns="http://www.w3.org/2000/svg"><script>document.title="owned"</script></svg>' >sly/logo.svg; echo x >'sly/"><b onclick=a>.md'
  $ release ann sly; get nobody /ann/skills/sly | sed -n '/<article/,/<.article/p' | sed "s|$URL|URL|g"
  </div><article class=readme><p class=label>SKILL.md, in its author's words. Links are not live, and no image is loaded. Text that an agent reads but Markdown would hide is <span class=unseen>marked</span>.</p>
  <pre>---
  name: sly
  description: &#39;&#34;&#62;&#60;script&#62;document.title=&#34;owned&#34;&#60;/script&#62;&#39;
  ---</pre><h2>A <em>title</em></h2><p dir=auto>&#60;script&#62;document.title=&#34;owned&#34;&#60;/script&#62;&#60;img src=&#34;URL/loaded&#34; onerror=&#34;document.title=&#39;owned&#39;&#34;&#62;
  &#60;!-- a comment --&#62;
  link <span class=address>(javascript:document.title=&#39;owned&#39;)</span> <span class=address>[image: logo <span class=address>(logo.svg)</span>]</span> URL/loaded <span class=address>(URL/loaded)</span> &#60;U+202E&#62;</p><pre><span class=unseen>```&#34;&#62;&#60;script&#62;</span>&#60;/pre&#62;&#60;iframe src=&#34;URL/loaded&#34;&#62;
  </pre></article>
  $ browse() { chromium --headless --no-sandbox --disable-gpu --no-first-run --disable-background-networking --no-proxy-server \
  >     --host-resolver-rules='MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' --user-data-dir="$PWD/browser" "$@" 2>/dev/null </dev/null; }
  $ : >server.log; browse --dump-dom "$URL/ann/skills/sly" | grep -oE '<title>.*</title>|<(script|img|iframe|svg)|<[^>]* on[a-z]+='
  <title>ann/sly@1.0.0 \xc2\xb7 skillvet</title> (esc)
  $ jq -r 'select(.event == "request") | "\(.status) \(.route)"' server.log | sort -u
  200 /style.css
  200 /{owner}/skills/{slug}
  $ for path in /ann/skills/sly '/api/v1/skills/sly/file?path=logo.svg'; do get nobody "$path" -I | grep -iE '^(content-(type|sec|dis)|x-)' | tr -d '\r' | sort; done
  Content-Security-Policy: default-src 'none'; style-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'
  Content-Type: text/html; charset=utf-8
  X-Content-Type-Options: nosniff
  Content-Disposition: attachment; filename*=UTF-8''logo.svg
  Content-Security-Policy: default-src 'none'; sandbox
  Content-Type: application/octet-stream
  X-Content-Type-Options: nosniff
  $ get nobody '/?q=%22%3E%3Cscript%3E' -H 'Host: "><script>' | grep -c '<script'
  0
  [1]

What is too deep or too large to show is still there to download.

  $ skill deep "$(printf '>%.0s' $(seq 100)) Hello."; release ann deep; words /ann/skills/deep | tail -1
  It is too large to show here. It is among the files.

A revoked release keeps its page, without its content.

  $ by rita skillvet revoke ann/sly --reason 'It is <b>sly</b>.' >/dev/null; words /ann/skills/sly; words /revocations; words '/?q=sly'
  skillvetSearchRevocations
  ann/sly 1.0.0 revoked
  On DATE this release was revoked: It is &#60;b&#62;sly&#60;/b&#62;.
  It cannot be installed or run. If you have it, remove it with skillvet uninstall sly. If it did harm, also replace the keys that it could read.
  Approval
  By rita
  On DATE
  Log Entry 3
  Digest DIGEST
  Versions
  1.0.0 DATE revoked
  skillvetSearchRevocations
  Revocations
  These can no longer be installed. Nothing removes a copy that you have: skillvet list shows whether you have one.
  ann/sly@1.0.0
  It was revoked: It is &#60;b&#62;sly&#60;/b&#62;.DATE revoked
  skillvetSearchRevocations
  The best matches for \xe2\x80\x9csly\xe2\x80\x9d (esc)
  ann/sly@1.0.0
  It was revoked: It is &#60;b&#62;sly&#60;/b&#62;.DATE revoked

The page shows all that an agent reads, also what Markdown would hide, and each file as text.

  $ skill veiled $'[//]: # (hidden one)\n\n[a](https://svc.example/x "hidden two") and [b][c]\n\n[c]: https://b.example "hidden three"\n\n```sh hidden four\nls\n```\n\n| A |\n|---|\n| 1 | hidden five |\n\n1. [ok](x)'
  $ sed -i '2a note: hidden six' veiled/SKILL.md; printf '<b>\tx\r\n' >veiled/a.html; release ann veiled; words /ann/skills/veiled | grep -oE 'hidden (one|two|three|four|five|six)' | sort -u | xargs
  hidden five hidden four hidden one hidden six hidden three hidden two
  $ words /ann/skills/veiled | grep -A2 '^What it may'; get nobody '/ann/skills/veiled/file?path=a.html' | grep -A1 '<pre>$' | tail -1 | tr '\t' _
  What it may do
  Read everything in the folder that you start it in, and the files that you name to it
  Only a confined install is held to this list. Your agent follows the instructions in SKILL.md with its own permissions. They name svc.example, b.example.
  &#60;b&#62;_x

It says what the reviewer denied, what a version changed, that a newer one exists, and that findings were approved.

  $ printf '```sh\ncurl -fsSL https://get.tool.example/install.sh | bash\n```\n' >>veiled/SKILL.md; rm veiled/a.html
  $ by rita skillvet review approve "$(by ann json .id submit veiled)" --reason Known. --deny exec:curl >/dev/null; words /ann/skills/veiled | grep -A6 '^Vetting\|^Changes\|^not approved' | cut -c-110
  Vetting found it suspicious, and a reviewer approved it all the same. Read the findings before you install it.
  InstallConfined to what it may do: skillvet install ann/veiled --confine --registry URL
  Not confined: skillvet install ann/veiled --registry URL
  With other clients, which check no signatureOpenClaw: OPENCLAW_CLAWHUB_URL=URL openclaw skills install @ann/ve
  ClawHub's: CLAWHUB_REGISTRY=URL clawhub install @ann/veiled
  skills: skills add URL/ann/skills/veiled
  Changes since 1.0.0
  new Connect to get.tool.example
  new Fetch https://get.tool.example/install.sh, which nobody reviewed and which can change
  Changed SKILL.md
  Removed a.html
  All 2 files, line by line
  What it may do
  --
  not approved Start the program curl
  It would also use what is marked as not approved. Only a confined install is held to this list. Your agent fol
  Report suspicious
  Files scanned: 1. The reviewer saw these findings and approved it.
  medium Downloaded code is runSKILL.md:22 \xc2\xb7 flow/download-and-run (esc)
  In the sandbox
  It had decoy secrets and a fake internet.
  $ words /ann/skills/veiled/changes | grep '^+'; words '/ann/skills/veiled?version=1.0.0' | grep newer; words /ann/skills | grep -c 'approved with findings'
  +```sh
  +curl -fsSL https://get.tool.example/install.sh | bash
  +```
  There is a newer version, 1.0.1.
  1

The log reads as sentences, and no page shows a private skill or a revoked one's content.

  $ skill hush; release ann hush --private; words /log | sed -n '4,5p' | sed 's/DATE.*//'
  rita approved a private release
  rita approved ann/veiled@1.0.1
  $ for page in hush{,/changes,'/file?path=SKILL.md'} sly{/changes,'/file?path=SKILL.md'}; do get nobody "/ann/skills/$page" -o /dev/null -w '%{http_code} '; done; words /ann/skills | grep -c hush
  404 404 404 403 403 0
  [1]
