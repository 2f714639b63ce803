  $ . "$TESTDIR/setup.sh"
  $ add_user ann; add_user rita --role reviewer; serve
  $ words() { get nobody "$1" | sed -E "s/<(p|li|h[12]|dt|pre)\b/\n&/g; s/<dd>/ /g; s/<[^>]*>//g; s|$URL|URL|g; s/[0-9]{4}-[0-9]{2}-[0-9]{2}/DATE/g; s/sha256:[0-9a-f]+/DIGEST/" | tr -s '\n' | sed '1,2d; $d; /^$/d'; }
  $ words /
  skillvetSearchRevocations
  Vetted skills
  Nothing has been published here yet.

A skill's page says what it may do, what was found, who approved it and how to install it.

  $ release ann examples/weather; words /ann/skills/weather | sed '/^SKILL.md, in/q' | cut -c-110
  skillvetSearchRevocations
  ann/weather 1.0.0
  Gives the current weather for a city. Use when the user asks about temperature, rain or wind.
  Install
  skillvet install ann/weather --registry URLWith other clients, which check no signature
  OPENCLAW_CLAWHUB_URL=URL openclaw skills install @ann/weather
  CLAWHUB_REGISTRY=URL clawhub install @ann/weather
  skills add URL/ann/skills/weather
  What it may do
  Connect to api.weather.example
  Start the program python3
  Report clean
  Files scanned: 2. Commands run in a sandbox: 1.What was run
  Ran python3 scripts/forecast.py Lisbon: exit 0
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
  SKILL.md, in its author's words. Links are not live, and no image is loaded.
  $ words '/?q=weath'; words '/?q=nothing'; words /ann/skills/nothing
  skillvetSearchRevocations
  Skills that match \xe2\x80\x9cweath\xe2\x80\x9d (esc)
  ann/weather
  Gives the current weather for a city. Use when the user asks about temperature, rain or wind.1.0.0 \xc2\xb7 DATE (esc)
  skillvetSearchRevocations
  No skill matches \xe2\x80\x9cnothing\xe2\x80\x9d (esc)
  skillvetSearchRevocations
  Not found
  Skill not found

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
  </div><article class=readme><p class=label>SKILL.md, in its author's words. Links are not live, and no image is loaded.</p>
  <h2>A <em>title</em></h2><p dir=auto>&#60;script&#62;document.title=&#34;owned&#34;&#60;/script&#62;&#60;img src=&#34;URL/loaded&#34; onerror=&#34;document.title=&#39;owned&#39;&#34;&#62;
  &#60;!-- a comment --&#62;
  link <span class=address>(javascript:document.title=&#39;owned&#39;)</span> <span class=address>[image: logo <span class=address>(logo.svg)</span>]</span> URL/loaded <span class=address>(URL/loaded)</span> &#60;U+202E&#62;</p><pre>&#60;/pre&#62;&#60;iframe src=&#34;URL/loaded&#34;&#62;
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
  ann/sly 1.0.0
  This release was revoked: It is &#60;b&#62;sly&#60;/b&#62;.
  Approval
  By rita
  On DATE
  Log Entry 3
  Digest DIGEST
  Versions
  1.0.0 DATE withdrawnIt was revoked: It is &#60;b&#62;sly&#60;/b&#62;.
  skillvetSearchRevocations
  Revocations
  These can no longer be installed. Nothing removes a copy that you have: skillvet list shows whether you have one.
  ann/sly@1.0.0
  It was revoked: It is &#60;b&#62;sly&#60;/b&#62;.
  skillvetSearchRevocations
  No skill matches \xe2\x80\x9csly\xe2\x80\x9d (esc)
