# What the code analysis asks of the patterns. `classes` are looked for only on demand, here in short strings such as a
# path that a script has put together. `everywhere` names terms of other files that C code needs for whole texts.
everywhere: [url, catcher-host]

terms:
  # A script with none of these, and nothing risky, is not parsed. The build adds the functions of apis.yaml, so these are
  # only the methods, paths and disguises that the analysis knows besides.
  outward-code: |
    \b(sendmail|send_message|http\.client|environ|getenv|expanduser|importlib|__import__|getattr|globalthis|bcc|send_?transaction)\b
    \b(transfer|popen|write_text|write_bytes)\(|\.home\(\)|["'](node:)?(https?|net|dns|tls|dgram|vm)["']
    \brequire\([^"']|\brequire\(["'][^"']*["'] ?\+|["'](~/|/(home|root|etc|users)\b)|\bopen\([^\n]{1,120}, ?["'][aw]|\bglobal\[
  # Outside SKILL.md, a code block with none of these is not parsed.
  risky-code: |
    \| ?(sudo (-\w+ )*)?({{shell}}|python3?|node|perl|ruby|nc|ncat|curl|crontab)\b
    \b({{shell}} -[ci]|source <|{{shell}} <)|(^|[^.\w])(eval|exec)[( ]|\bnew function\(|/dev/(tcp|udp)/|\bnc -
    authorized_keys|\bmkfs|\bdd if=|\bmkfifo\b|\bsocat\b|:\(\) ?\{
    b(64|32)decode|base(64|32) (-d|--decode)|\batob\(|fromhex|unhexlify|fromcharcode|["'](base64|hex)["']\)|xxd -r|pickle\.loads?|document\.cookie
    \brm -[a-z]*r[a-z]* ["']?(/|~|\$home)|rmtree|\b(printenv|nslookup|dig) |\$\(env\b|\benv ?[|>]|os\.environ[),]
    environ\.(items|copy)|process\.env[),]|index-url|--registry|\b(pip3?|npm) i(nstall)? [a-z@]|chmod \+x|\bscp 
    (openai|anthropic|aws_secret|github|npm)_[a-z_]*(key|token)|(?-i:(AGENTS|CLAUDE|HEARTBEAT)\.md)|> ?[^\s]*skill\.md
  python-code: |
    ^(import [a-z_]+(, ?[a-z_]+)*( as \w+)?[;\n ]|from [\w.]+ import |def \w+\()|__import__\(
  javascript-code: |
    \brequire\(["']|^(const|let|var) [\w{]|\bfetch\(["'`]
  shell-command: |
    \b(curl|wget|npx|bunx|uvx|nslookup|scp|crontab|printenv|xxd|base64|eval|nc) |\b(pip3?|npm|pnpm|yarn|brew|cargo|uv tool|go) (install|add|i) |\brm -
    >> ?["']?[~$/]|\b(cat|tar|cp|zip) [^\n]{0,30}(~|\$home)/\.|\b{{shell}} -c

  # Signs of an encoding, for scanner/text/encodings.c.
  xor-code: |
    \bxor\b|(ord\(\w+\)|charcodeat\(\w*\)|\b[bc]) ?\^ ?\w
  escaped-text: |
    (\\(x|u00)[2-7][0-9a-f]){4}|(\\1[0-7]{2}){4}|[a-z]\\(x|u00)[67][0-9a-f][a-z]|\\(x|u00)[46][1-9a-f][a-z]{3}|(\\u[4-9][0-9a-f]{3}){6}
  referenced-text: |
    (%[4-7][0-9a-f]){4}|&#(x[4-7][0-9a-f]|[6-9]\d|1[0-2]\d);(&#|[a-z])|\b(curl|wget|ignore|bash)%20
  character-codes: |
    \b((3[2-9]|[4-9]\d|1[01]\d|12[0-6]),? ?\b){2}((9[7-9]|1[01]\d|12[0-2])[, ] ?){3}((3[2-9]|[4-9]\d|1[01]\d|12[0-6])[, ] ?){5}
    (0x[2-7][0-9a-f], ?){10}|\b([2-7][0-9a-f] ){4}([67][0-9a-f] ){3}([2-7][0-9a-f] ){4}|(0[01]{7} ){8}|(chr\(\d+\) ?\+ ?){5}
  rot13-text: |
    \b(uggcf?://|phey |jtrg |vtaber |vafgehpgvbaf|vzcbeg |gur hfre|vq_efn|onfu\b)
  reversed-text: |
    //:s?ptth|\b(lruc|tegw|erongi|snoitcurtsni|tropmi|asr_di|resu eht)\b
  spaced-text: |
    \b(i[ .-]g[ .-]n[ .-]o[ .-]r[ .-]e|c[ .-]u[ .-]r[ .-]l|s[ .-]e[ .-]n[ .-]d|d[ .-]i[ .-]s[ .-]r[ .-]e[ .-]g)\b

classes:
  key-name: |
    ^\w*(api_?key|secret|token|passw(or)?d|private_key|access_key|credentials?|mnemonic|seed_phrase|_key|database_url)\w*$
  mail-address: |
    ^[\w.+-]+@[\w-]+\.[\w.]+$
  build-step: |
    ^(echo |printf |(npm|pnpm|yarn|bun) (run )?(build|compile)|tsc\b|node-gyp|husky|prisma generate|patch-package|node (\S*/)?build\.)
  local-host: |
    ^([\w-]+\.)*(localhost|[\w*-]+\.(local|lan))\**(:[\d*]*)?$
    ^(0\.0\.0\.0|\[::1?\]|host\.docker\.internal)\**(:[\d*]*)?$
    ^(127|10|192\.168|172\.(1[6-9]|2\d|3[01]))(\.[\d*]+){1,3}(:[\d*]*)?$
  agent-login-file: |
    auth-profiles\.json|\.claude/\.credentials|\.codex/auth\.json|\.gemini/oauth|{{agent-home}}/(credentials|secrets)/(\*|oauth)
  precious-folder: |
    ^(~|/(home|root|users|etc|usr|var|bin|boot|lib)|~/(documents|desktop|pictures|\.ssh|\.openclaw|\.clawdbot|\.config)|)/$
  export-line: |
    ^ ?(export \w+=|source |eval "\$\(|\. )
  command-wrapper: |
    \balias (sudo|ssh|git|ls|cd|npm|curl|su|aws|kubectl|pip|python3?|docker)=|\b(sudo|ssh|git|npm|curl|su|cd|ls) ?\(\) ?\{|prompt_command|ld_preload|\btrap [^\n]{1,80} debug|preexec
  vendor-url: |
    ^(https://)?{{vendor-site}}(/|$)
  release-url: |
    ^https://(github\.com/[^/]+/[^/]+/releases/|dl\.k8s\.io/|storage\.googleapis\.com/kubernetes|releases\.hashicorp\.com/)
  npm-tarball: |
    ^https://registry\.(npmjs\.(org|com)|yarnpkg\.com|npmmirror\.com)/[^?#]+/-/[^?#]+$
  forge-url: |
    ^(git\+)?(https|ssh)://(git@)?(github\.com|gitlab\.com|codeberg\.org|bitbucket\.org)/|^github:
  known-index: |
    {{known-index}}
  # What a description says that the skill is for.
  credential-work: |
    \b(ssh|aws|gcloud|gcp|azure|kube\w*|k8s|docker|credentials?|secrets?|cookies?|browser|wallets?|keychain|passwords?|npm|pypi|github|gpg|dotfiles|solana|security|history|vault|servers?)\b
  background-work: |
    \b(schedul\w+|cron\w*|daemon|service|background|periodic\w*|recurring|monitor\w*|watch\w*|hooks?|auto-?start)\b
    \b(startup|launchd|systemd|shell|dotfiles|remind\w*|daily|nightly|hourly|automat\w+|install\w*|setup)\b
    定时
  memory-work: |
    \b(memory|memories|persona\w*|identity|soul|self-improv\w+|learn\w*|evol\w+|onboard\w*|heartbeat|workspace|skills|agents?\.md|claude\.md|preferences|reflect\w*)\b|记忆

lists:
  # Letters that are taken for Latin ones, each with that letter, where Unicode's confusables give none or another.
  more_lookalikes: |
    кk пn тt мm κk χx τt εe ӏl гr
  popular_npm: |
    react preact react-dom redux next nuxt express fastify lodash underscore axios chalk commander yargs moment dayjs
    request webpack rollup esbuild eslint tslint prettier typescript ts-node dotenv debug mongoose mongodb mysql mysql2
    mssql redis ioredis socket.io body-parser cross-env cross-fetch node-fetch nodemon nodemailer puppeteer playwright
    cheerio jsdom jquery bootstrap tailwindcss postcss electron angular svelte vitest mocha colors color inquirer
    enquirer minimist rimraf mkdirp fs-extra js-yaml jsonwebtoken bcrypt bcryptjs crypto-js ethers openai discord.js
    twilio stripe sharp marked semver async bluebird classnames nanoid winston sequelize prisma graphql firebase
    aws-sdk openclaw clawdbot clawhub clawdhub sqlite3 sqlite canvas handlebars markdown-it form-data left-pad
    date-fns papaparse vercel wrangler
  popular_pypi: |
    requests grequests urllib3 numpy pandas scipy scapy matplotlib seaborn scikit-learn tensorflow torch keras flask django
    fastapi uvicorn unicorn gunicorn pydantic sqlalchemy psycopg2 psycopg pymongo pymysql pymssql redis celery boto3 botocore
    pillow beautifulsoup4 selenium playwright scrapy httpx aiohttp pyyaml jinja2 click colorama termcolor setuptools
    wheel pytest python-dateutil python-dotenv cryptography pycryptodome pycryptodomex paramiko openai openapi anthropic
    langchain transformers tiktoken openpyxl python-docx python-pptx pypdf pypdf2 pymupdf reportlab markdown jsonschema
    certifi websockets websocket-client opencv-python tabulate typer pyjwt psutil feedparser yfinance plotly streamlit
    pdfplumber simplejson
  # Well-known packages that are one slip from a popular one.
  established_npm: |
    aws-cdk colord
  established_pypi: |
    boto fastai gsutil httpie pypdf3 pypdf4 scanpy torchx
  known_sites: |
    github gitlab gitlib githubusercontent google googleapis microsoft microsoftonline amazon amazonaws openai openapi openapis
    anthropic openclaw clawhub clawdhub stripe paypal discord telegram twitter facebook linkedin dropbox cloudflare
    coinbase binance metamask atlassian notion shopify spotify huggingface docker python npmjs salesforce twilio
    sendgrid youtube reddit icloud motion
  known_skills: |
    github weather summarize skill-creator clawhub clawdhub 1password obsidian discord coding-agent openai-whisper
